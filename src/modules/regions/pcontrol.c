#include "modules/regions/pcontrol.h"

#include "common/log.h"
#include "include/pvarium.h"
#include "modules/regions/regions.h"

#include <errno.h>
#include <sys/param.h>
#include <sys/uio.h>
#include <unistd.h>

enum {
    LONGEST_NAME = 255
};

int pcontrol_meaning = PCONTROL_SWITCH;

bool pcontrol_marks_regions(void)
{
    return pvarium_load(&pcontrol_meaning) == PCONTROL_REGIONS;
}

/* Through the kernel, since a library in the program may still call MPI_Pcontrol(1) with no name.
 */
static bool copy_name(char *given, char name[LONGEST_NAME + 1])
{
    size_t page = (size_t)getpagesize(), first = MIN(page - (uintptr_t)given % page, LONGEST_NAME);
    const struct iovec from[] = {{given, first}, {given + first, LONGEST_NAME - first}};
    if (process_vm_readv(getpid(), &(struct iovec){name, LONGEST_NAME}, 1, from, 2, 0) > 0)
        return (unsigned char)name[0] >= ' ';
    if (errno != EFAULT)
        strncpy(name, given, LONGEST_NAME);
    return errno != EFAULT;
}

void pcontrol_mark_region(int level, va_list arguments)
{
    if (!pcontrol_marks_regions() || (level != 1 && level != -1))
        return;
    char name[LONGEST_NAME + 1] = "";
    if (copy_name(va_arg(arguments, char *), name))
        (level == 1 ? region_begin : region_end)(name);
    else
        LOG_FIRST_TIME("MPI_Pcontrol(%d) came without the name of a region", level);
}

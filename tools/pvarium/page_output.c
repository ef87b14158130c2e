#include "pvarium/page_output.h"

#include "common/memory.h"
#include "common/older_dumps.h"
#include "common/outfile.h"
#include "common/value.h"
#include "pvarium/command.h"
#include "views/report/page.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void page_output_check(const char *path)
{
    if (value_is_blank(path))
        command_fail(EXIT_USAGE, "the page needs a name");
    if (strcmp(path, "-") != 0 && older_dump_lies_at(path))
        command_fail(EXIT_USAGE,
                     "the page would replace the dump %.1000s: --html takes the name of the page",
                     path);
}

void page_output_write(json_t *data, const char *path)
{
    char *page = NULL;
    size_t size = 0;
    FILE *stream = memory_require(open_memstream(&page, &size));
    page_print(data, stream);
    memory_check(!ferror(stream) && fclose(stream) == 0);
    int error = outfile_write(path, page, size);
    if (error)
        command_fail(EXIT_FAILURE, "cannot write %.1000s: %s", path, strerror(error));
    free(page);
}

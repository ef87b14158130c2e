#include "common/build_id.h"

#include "common/text.h"

#include <sys/stat.h>

void build_id_print(const unsigned char *bytes, size_t size, char id[BUILD_ID_SIZE])
{
    struct text text = {id, BUILD_ID_SIZE, 0};
    id[0] = '\0';
    for (size_t i = 0; i < size && text_fits(&text); i++)
        text_append(&text, "%02x", bytes[i]);
}

void build_id_from_file(const char *path, char id[BUILD_ID_SIZE])
{
    struct stat status;
    id[0] = '\0';
    if (stat(path, &status) == 0)
        text_append(&(struct text){id, BUILD_ID_SIZE, 0}, "%lld@%lld.%ld",
                    (long long)status.st_size, (long long)status.st_mtime, status.st_mtim.tv_nsec);
}

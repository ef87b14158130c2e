/* copy_record DIRECTORY RANKS: makes a job of so many ranks from the record of rank 0. */
#include "common/hash.h"
#include "common/value.h"
#include "record/copy.h"
#include "record/run_files.h"
#include "record/sample.h"

#include <err.h>
#include <fcntl.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    int ranks;
    if (argc != 3 || !value_parse_int(argv[2], &ranks))
        errx(2, "usage: copy_record DIRECTORY RANKS");
    static struct record_copy copy;
    struct sample sample;
    struct process own = process_identity();
    int directory = open(argv[1], O_RDONLY),
        fd = openat(directory, RUN_DIR_RANK_PREFIX "0", O_RDONLY);
    if (record_copy_file(&copy, fd, &own) || !sample_decode(buffer_bytes(&copy.sample), &sample))
        errx(EXIT_FAILURE, "cannot read the record");
    sample.job.ranks = ranks;
    struct buffer *file = &copy.memory;
    size_t offset = file->size;
    sample_put(file, &sample);
    struct record_head *head = (struct record_head *)file->data;
    head->samples[head->samples_taken % 2] =
        (struct sample_place){offset, file->size - offset,
                              hash_add(HASH_START, file->data + offset, file->size - offset)};
    head->ranks = ranks;
    for (head->rank = 0; head->rank < ranks; head->rank++) {
        char name[RUN_DIR_NAME_SIZE];
        run_dir_name_file(RUN_DIR_RANK_PREFIX, head->rank, name);
        if (run_dir_write(directory, name, buffer_bytes(file)) != 0)
            errx(EXIT_FAILURE, "cannot write %s", name);
    }
    return EXIT_SUCCESS;
}

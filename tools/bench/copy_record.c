/* copy_record DIRECTORY RANKS: makes a job of so many ranks from the record of rank 0. */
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
    struct buffer larger = {0};
    sample_put(&larger, &sample);
    copy.sample = larger;
    struct bytes file = record_copy_freeze(&copy);
    struct record_head *head = (struct record_head *)copy.memory.data;
    head->process = own, head->process.space = 0; /* it is alive for as long as it is fresh */
    head->ranks = ranks;
    for (head->rank = 0; head->rank < ranks; head->rank++) {
        char name[RUN_DIR_NAME_SIZE];
        run_dir_name_file(RUN_DIR_RANK_PREFIX, head->rank, name);
        if (run_dir_write(directory, name, file) != 0)
            errx(EXIT_FAILURE, "cannot write %s", name);
    }
    return EXIT_SUCCESS;
}

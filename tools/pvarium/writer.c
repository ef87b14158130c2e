/* pvarium-writer: the library runs it at the end of a job, so that no JSON is made in the
 * application's process. It reads the merged profile on standard input. It is also each host's
 * watcher. */
#include "profile/dump/writer.h"
#include "common/log.h"
#include "common/streams.h"
#include "common/value.h"
#include "modules/transport/outside/display.h"
#include "modules/transport/outside/section.h"
#include "profile/dump/connections.h"
#include "pvarium/command.h"
#include "pvarium/lookups.h"
#include "pvarium/watch.h"
#include "views/delivery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void read_profile(struct profile *profile, const char *loss)
{
    struct buffer encoded = {0};
    int error = buffer_read(&encoded, STDIN_FILENO);
    if (error || !profile_merge(profile, buffer_bytes(&encoded)))
        command_fail(EXIT_FAILURE, "%s: %s", loss,
                     error ? strerror(error)
                           : "the figures are lost, or are of another version of pvarium");
    buffer_clear(&encoded);
}

/* In one write, so that it does not mix with the output of the ranks. */
static void print_map(struct profile *profile, int most_hosts)
{
    json_t *connections = connections_section(profile);
    struct connmap map;
    if (!connections_read(connections, &map, &(struct text){0}))
        command_fail(EXIT_FAILURE, "cannot print the connection map");
    char *text = NULL;
    size_t size;
    FILE *stream = memory_require(open_memstream(&text, &size));
    memory_check(display_map(&map, most_hosts, stream) && !ferror(stream) && fclose(stream) == 0);
    streams_write(STDERR_FILENO, text, size);
    free(text);
    connmap_clear(&map);
    json_decref(connections);
}

/* FILE [REPLACES-BEFORE [quiet]] */
static struct delivery parse_delivery(int count, char **words)
{
    struct delivery delivery = {.path = count > 0 ? words[0] : NULL, .is_quiet = count > 2};
    if (count < 1 || (count > 1 && !value_parse_double(words[1], &delivery.replaces_before)))
        command_fail(EXIT_USAGE, "usage: pvarium-writer dump FILE <PROFILE");
    return delivery;
}

int main(int argc, char **argv)
{
    static struct profile profile = {.lookups = &local_lookups};
    if (argc == 3 && strcmp(argv[1], "map") == 0) {
        read_profile(&profile, "no display of the map");
        print_map(&profile, command_parse_count("HOSTS", argv[2], DISPLAY_LARGEST_MOST_HOSTS));
        return EXIT_SUCCESS;
    }
    if (argc > 5 && strcmp(argv[1], "watch") == 0) {
        watch(&(struct rescue){argv[2], argv[3], strcmp(argv[4], "one-host") != 0,
                               parse_delivery(argc - 5, argv + 5), "", 0});
        return EXIT_SUCCESS;
    }
    struct delivery delivery =
        parse_delivery(argc > 1 && strcmp(argv[1], "dump") == 0 ? argc - 2 : 0, argv + 2);
    read_profile(&profile, "no dump");
    /* The job waits for this process, so the dump is not freed. */
    static json_t *dump;
    dump = dump_from_profile(&profile, NULL);
    profile_clear(&profile);
    return deliver(dump, delivery) ? EXIT_SUCCESS : EXIT_FAILURE;
}

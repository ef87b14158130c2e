/* The connection map in the dump, the summary and the report. */
#include "common/memory.h"
#include "modules/transport/outside/display.h"
#include "modules/transport/outside/findings.h"
#include "modules/transport/outside/metrics.h"
#include "modules/transport/outside/oddities.h"
#include "modules/transport/outside/section.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "profile/dump/pvars.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_SUMMARY_LINES = 24,
    MOST_HOST_NAMES = 8
};

static void write_keys(struct profile *profile, json_t *dump)
{
    json_object_set_new(dump, "connections", connections_section(profile));
}

static void print_method(const char *label, const json_t *method)
{
    if (strcmp(json_string_at(method, "evidence"), "none") == 0)
        log_message("%-9s %s", label, json_string_at(method, "method"));
    else
        log_message("%-9s %s (%s, %s)", label, json_string_at(method, "method"),
                    json_string_at(method, "kind"), json_string_at(method, "evidence"));
}

static void warn_of_tcp(const struct connmap *map)
{
    int first = 0, count = 0;
    for (int host = 0; host < map->host_count; host++)
        if (connmap_find_tcp_within(map, host) && count++ == 0)
            first = host;
    char others[48] = "";
    if (count > 1)
        snprintf(others, sizeof others, " and %d more", count - 1);
    if (count > 0)
        log_message("%-9s ranks of one host talk over TCP, on host %d [%s]%s", "warning:", first,
                    map->rows[first].name, others);
}

static void warn_of_exceptions(const struct connmap *map, size_t exceptions)
{
    struct oddities odd;
    memory_check(oddities_find(map, &odd));
    if (odd.count > 0)
        log_message("%-9s %zu exception%s to those methods, %s host %d [%s]: see pvarium map",
                    "warning:", exceptions, text_plural(exceptions),
                    odd.count == 1 ? "on" : "above all on", odd.hosts->host, odd.hosts->row->name);
    free(odd.hosts);
}

static void summarize(const struct dump *dump)
{
    const json_t *connections = json_object_get(dump->root, "connections");
    print_method("on-host:", json_object_get(connections, "on_host"));
    print_method("off-host:", json_object_get(connections, "off_host"));
    if (dump->map.host_count == 0)
        return;
    warn_of_tcp(&dump->map);
    warn_of_exceptions(&dump->map, json_array_size(json_object_get(connections, "exceptions")));
}

static void name_odd_hosts(const struct connmap *map, json_t *section)
{
    struct oddities odd;
    memory_check(oddities_find(map, &odd));
    char line[PHRASE_SIZE];
    struct text text = TEXT_IN(line);
    for (int i = 0; i < odd.count && i < MOST_HOST_NAMES; i++)
        text_append(&text, "%s %d is %s", i > 0 ? "," : "Host", odd.hosts[i].host,
                    odd.hosts[i].row->name);
    text_append(&text, ".");
    if (odd.count > 0)
        section_add_note(section, phrase_from(&text));
    free(odd.hosts);
}

static void section_of_connections(const struct dump *dump, json_t *digest)
{
    if (dump->map.host_count == 0)
        return;
    json_t *section = digest_add_section(digest, "Connections", "", NULL);
    if (method_in_words(dump->map.on_host))
        section_add_note(section, phrase("Ranks of one host talk through %s.",
                                         method_in_words(dump->map.on_host)));
    if (method_in_words(dump->map.off_host))
        section_add_note(section, phrase("Hosts talk to each other through %s.",
                                         method_in_words(dump->map.off_host)));
    char *summary = NULL;
    size_t size = 0;
    FILE *stream = memory_require(open_memstream(&summary, &size));
    memory_check(display_summary(&dump->map, stream) && fclose(stream) == 0);
    char *rest = summary;
    strsep(&rest, "\n"); /* its own heading */
    section_add_note(section, phrase("layer:    %s", dump->map.layer));
    for (int count = 0; *rest && count < MOST_SUMMARY_LINES; count++) {
        const char *line = strsep(&rest, "\n");
        section_add_note(section, phrase("%s", line + (count < 2 ? strspn(line, " ") : 0)));
    }
    if (*rest)
        section_add_note(section, phrase("pvarium map shows the rest."));
    free(summary);
    name_odd_hosts(&dump->map, section);
    if (dump_remark_on_map(dump->root))
        section_add_note(section, phrase("note:     %s", dump_remark_on_map(dump->root)));
}

static const struct report_part report[] = {{find_tcp_within_hosts, FINDING_OF_MACHINE, false},
                                            {find_odd_hosts, FINDING_OF_MACHINE, false},
                                            {section_of_connections, SECTION_OF_MACHINE, false},
                                            {0}};

const struct module_view transport_view = {.write = write_keys,
                                           .summarize = summarize,
                                           .report = report,
                                           .add_metrics = add_transport_metrics};

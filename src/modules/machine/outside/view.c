/* What the ranks got of their machines, in the report. */
#include "common/array.h"
#include "modules/machine/outside/cpus.h"
#include "modules/machine/outside/findings.h"
#include "profile/dump/member.h"
#include "profile/dump/module_view.h"
#include "views/report/figures.h"

static void add_network(const struct dump *dump, const char *label, const char *prefix,
                        json_t *section)
{
    char sent[64], received[64];
    text_append(&TEXT_IN(sent), "%s_bytes_sent", prefix);
    text_append(&TEXT_IN(received), "%s_bytes_received", prefix);
    if (figure_named(dump, sent) + figure_named(dump, received) > 0)
        section_add_note(section,
                         phrase("The hosts' %s sent %s and received %s, for all their processes.",
                                label, human_bytes(figure_named(dump, sent)).text,
                                human_bytes(figure_named(dump, received)).text));
}

static void section_of_machine(const struct dump *dump, json_t *digest)
{
    static const struct {
        const char *pvar, *label;
    } figures[] = {{"cpu_time", "CPU time"},
                   {"run_queue_time", "waiting for a CPU"},
                   {"involuntary_switches", "involuntary switches"},
                   {"peak_memory", "peak memory"}};
    json_t *section = digest_add_section(digest, "Machine", "lrrrrr", SPREAD_HEADS);
    ARRAY_FOR_EACH(figure, figures, ARRAY_LENGTH(figures))
        figure_add_spread(dump, figure->label, dump_own_pvar(dump, figure->pvar), section);
    add_network(dump, "network interfaces", "network", section);
    add_network(dump, "InfiniBand ports", "infiniband", section);
    if (json_object_get(dump->root, "snapshot") && dump_own_pvar(dump, "run_queue_time"))
        section_add_note(
            section,
            phrase("Waiting for a CPU and the network are as of a recent barrier or allreduce."));
}

/* clang-format off */
static const struct member binding[] = {
    MUST("host", TEXT), MUST("cpus", RANKS), MAY("ranks", RANKS), MAY("rank_count", AMOUNT),
    MAY("ranks_on_cpus", AMOUNT), MAY("cores", AMOUNT), MAY("ranks_on_cores", AMOUNT),
    MAY("host_cores", AMOUNT), {0}};
static const struct member shape[] = {{"cpus", OBJECTS, false, binding}, {0}};
/* clang-format on */

static const struct report_part report[] = {{find_shared_cores, FINDING_OF_CPUS, false},
                                            {section_of_machine, SECTION_OF_MACHINE, false},
                                            {0}};

const struct module_view machine_view = {.write = cpus_write, .shape = shape, .report = report};

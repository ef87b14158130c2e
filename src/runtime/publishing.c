#include "runtime/publishing.h"

#include "common/log.h"
#include "mpit/api/pmpi_variables.h"
#include "mpit/api/variables.h"
#include "mpit/registry/environment.h"
#include "mpit/registry/labels.h"
#include "mpit/registry/registry.h"
#include "runtime/modules.h"
#include "runtime/recorder/sampler.h"
#include "runtime/shortage.h"
#include "runtime/variables.h"

static void visit_built_ins(void (*visit)(const struct pvarium_table *table))
{
    visit(&job_table);
    visit(&mpit_table);
    for (const struct named_module *each = modules; each->name; each++)
        for (int i = 0; i < ARRAY_LENGTH(each->module->tables) && each->module->tables[i]; i++)
            visit(each->module->tables[i]);
}

/* Only memory can be the cause, which is this rank's own matter. */
static void report_lack(const char *error)
{
    LOG_FIRST_TIME("cannot publish %s", error);
}

static void publish_built_in(const struct pvarium_table *table)
{
    char error[512];
    if (registry_publish(table, &TEXT_IN(error)) != PVARIUM_OK)
        report_lack(error);
}

static void publish_built_ins(void)
{
    visit_built_ins(publish_built_in);
    char error[512];
    for (const struct named_module *each = modules; each->name; each++)
        if (each->module->publish && each->module->publish(&TEXT_IN(error)) != PVARIUM_OK)
            report_lack(error);
}

/* Before any library's, which can then neither take their names nor change their indices. */
static void publish_built_ins_once(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, publish_built_ins);
}

void publishing_prepare(void)
{
    publish_built_ins_once();
    mpit_follow_environment();
    visit_built_ins(environment_load_table);
    if (!shortage_has_struck())
        environment_report_typos();
    pmpi_note_environment();
}

static bool has_reserved_provider(const struct pvarium_table *table)
{
    return !table_fault(table) &&
           (provider_is_own(table->provider) || provider_is_pmpi(table->provider));
}

/* Does not touch MPI, which the process may never load. */
int publishing_publish(const struct pvarium_table *table, char *error, size_t error_size)
{
    publish_built_ins_once();
    char logged[512];
    struct text why = error ? (struct text){.data = error, .size = error_size} : TEXT_IN(logged);
    enum pvarium_status status = PVARIUM_INVALID;
    if (has_reserved_provider(table))
        text_append(&why, "the table: its provider cannot be %s", table->provider);
    else
        status = registry_publish(table, &why);

    if (status == PVARIUM_OK) {
        environment_load_table(table);
        sampler_note_publication();
    } else if (!error) {
        log_once_per_job("cannot publish %s", logged);
    }
    return (int)status;
}

void publishing_withdraw(const struct pvarium_table *table)
{
    if (!registry_provider_of(table))
        return;
    sampler_note_withdrawal(table);
    registry_withdraw(table);
}

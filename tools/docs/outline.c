/* Prints as JSON what MPI_T says beyond `pvarium list`: pvarium's categories with the names of
 * their members, and the events if this MPI has the functions for them. */
#include "common/memory.h"
#include "mpit/client/catalog.h"
#include "profile/dump/json_values.h"

enum {
    TEXT_SIZE = 8192,
    MOST_MEMBERS = 4096
};

static void require(int status)
{
    if (status == MPI_SUCCESS)
        return;
    log_message("MPI_T has failed with error %d. Is the library preloaded?", status);
    exit(EXIT_FAILURE);
}

static json_t *name_members(enum variable_kind kind, int category, int count)
{
    int indices[MOST_MEMBERS];
    require((kind == VARIABLE_PVAR ? PMPI_T_category_get_pvars
                                   : PMPI_T_category_get_cvars)(category, MOST_MEMBERS, indices));
    json_t *names = json_array();
    for (int i = 0; i < count && i < MOST_MEMBERS; i++) {
        struct described variable;
        memory_check(catalog_describe(kind, indices[i], &variable));
        json_array_append_new(names, json_string(variable.variable.name));
        described_clear(&variable);
    }
    return names;
}

/* Each comes before its children. */
static void add_categories(json_t *categories, int index, const char *parent)
{
    char name[TEXT_SIZE], description[TEXT_SIZE];
    int cvars, pvars, count, children[MOST_MEMBERS];
    require(PMPI_T_category_get_info(index, name, &(int){TEXT_SIZE}, description, &(int){TEXT_SIZE},
                                     &cvars, &pvars, &count));
    json_array_append_new(categories,
                          json_pack("{s:s, s:s?, s:s, s:o, s:o}", "name", name, "parent", parent,
                                    "description", description, "pvars",
                                    name_members(VARIABLE_PVAR, index, pvars), "cvars",
                                    name_members(VARIABLE_CVAR, index, cvars)));
    require(PMPI_T_category_get_categories(index, MOST_MEMBERS, children));
    for (int i = 0; i < count && i < MOST_MEMBERS; i++)
        add_categories(categories, children[i], name);
}

#if MPI_VERSION >= 4
static json_t *describe_event(int index)
{
    char name[TEXT_SIZE], description[TEXT_SIZE];
    MPI_Datatype types[MOST_MEMBERS];
    MPI_T_enum names;
    int count = MOST_MEMBERS;
    require(PMPI_T_event_get_info(index, name, &(int){TEXT_SIZE}, NULL, types, NULL, &count, &names,
                                  NULL, description, &(int){TEXT_SIZE}, NULL));
    json_t *elements = json_array();
    for (int i = 0; i < count && i < MOST_MEMBERS; i++) {
        char element[TEXT_SIZE];
        const struct datatype *type = DATATYPE_FIND(types[i]);
        require(PMPI_T_enum_get_item(names, i, &(int){0}, element, &(int){TEXT_SIZE}));
        json_array_append_new(elements, json_pack("{s:s, s:s}", "name", element, "type",
                                                  type ? type->name : "unknown"));
    }
    return json_pack("{s:s, s:s, s:o}", "name", name, "description", description, "elements",
                     elements);
}
#endif

static json_t *describe_events(void)
{
#if MPI_VERSION >= 4
    int count;
    require(PMPI_T_event_get_num(&count));
    json_t *events = json_array();
    for (int index = 0; index < count; index++)
        json_array_append_new(events, describe_event(index));
    return events;
#else
    return json_null();
#endif
}

int main(void)
{
    int root;
    require(PMPI_T_init_thread(MPI_THREAD_SINGLE, &(int){0}));
    require(PMPI_T_category_get_index("pvarium", &root));
    json_t *categories = json_array();
    add_categories(categories, root, NULL);
    json_t *outline = memory_require(
        json_pack("{s:o, s:o}", "categories", categories, "events", describe_events()));
    bool is_written = json_print(outline, stdout);
    json_decref(outline);
    PMPI_T_finalize();
    return is_written ? EXIT_SUCCESS : EXIT_FAILURE;
}

#include "views/report/page.h"

#include "common/memory.h"
#include "profile/dump/json_values.h"
#include "profile/dump/module_view.h"
#include "views/report/charts.h"
#include "views/report/digest.h"
#include "views/report/figures.h"
#include "views/report/report.h"
#include "views/report/settings.h"

/* The build makes these from the files in page/. */
static const unsigned char html[] = {
#include "page_html.inc"
};
static const unsigned char style[] = {
#include "page_style.inc"
};
static const unsigned char script[] = {
#include "page_script.inc"
};

static json_t *variable_row(const json_t *variable, const char *kind, const char *detail,
                            struct words value)
{
    return json_pack("[o,o,o,o,o]", phrase("%s", json_string_at(variable, "name")),
                     phrase("%s", value.text),
                     phrase("%s %s", json_string_at(variable, detail), kind),
                     phrase("%s", json_string_at(variable, "provider")),
                     phrase("%s", json_string_at(variable, "description")));
}

static json_t *list_variables(const struct dump *dump)
{
    json_t *rows = json_array();
    size_t index;
    const json_t *variable;
    json_array_foreach(dump->pvars, index, variable)
        json_array_append_new(
            rows, variable_row(variable, "pvar", "class", figure_describe(dump, variable)));
    json_array_foreach(dump->cvars, index, variable)
        json_array_append_new(
            rows, variable_row(variable, "cvar", "scope", setting_describe(dump, variable)));
    return rows;
}

json_t *page_data_of(const struct dump *dump, bool shows_all)
{
    json_t *data = report_digest(dump, shows_all), *sections = json_object_get(data, "sections");
    for (size_t i = json_array_size(sections); i-- > 0;)
        if (text_has_item(SECTION_SIZES "," SECTION_TIMELINE,
                          json_string_at(json_array_get(sections, i), "title")))
            json_array_remove(sections, i);
    const char *program =
        json_string_value(json_array_get(json_object_get(dump->job, "command"), 0));
    json_object_set_new(data, "title",
                        phrase("%s on %d rank%s", program ? basename(program) : "A job",
                               dump->ranks, text_plural((size_t)dump->ranks)));
    json_object_set(data, "split", json_object_get(data, "time"));
    json_object_del(data, "time");
    if (dump->region)
        return data;
    for (const struct module_view *const *module = module_views; *module; module++)
        if ((*module)->add_charts)
            (*module)->add_charts(dump, data);
    json_object_set_new(data, "traffic", chart_of_traffic(dump));
    json_object_set_new(data, "methods", chart_of_methods(dump));
    json_object_set_new(data, "time", chart_of_time(dump));
    json_object_set_new(data, "timeDistribution", chart_of_time_distribution(dump));
    json_object_set_new(data, "sizes", chart_of_sizes(dump));
    json_object_set_new(data, "variables", list_variables(dump));
    return data;
}

/* Only a < can end a script element, and JSON has one only within strings. */
static int write_without_tags(const char *bytes, size_t size, void *out)
{
    for (size_t i = 0; i < size; i++)
        if (bytes[i] == '<')
            fputs("\\u003c", out);
        else
            fputc(bytes[i], out);
    return 0;
}

/* Returns what follows the marker. */
static const char *print_up_to(const char *marker, const char *rest, FILE *out)
{
    const char *place = strstr(rest, marker);
    fwrite(rest, 1, (size_t)(place - rest), out);
    return place + strlen(marker);
}

void page_print(json_t *data, FILE *out)
{
    const char *rest = print_up_to("/* style */", (const char *)html, out);
    fputs((const char *)style, out);
    rest = print_up_to("/* data */", rest, out);
    memory_check(json_dump_callback(data, write_without_tags, out,
                                    JSON_COMPACT | JSON_ENSURE_ASCII | JSON_REAL_PRECISION(6)) ==
                 0);
    json_decref(data);
    rest = print_up_to("/* script */", rest, out);
    fputs((const char *)script, out);
    fputs(rest, out);
}

#include "views/report/terminal.h"

#include "common/array.h"
#include "common/memory.h"
#include "profile/dump/json_values.h"

#include <limits.h>
#include <locale.h>
#include <sys/param.h>
#include <wchar.h>

enum {
    WIDTH = 80,
    INDENT = 2,
    GAP = 2,
    BAR_WIDTH = 60,
    MOST_COLUMNS = 8
};

struct line {
    int bytes, width;
};

static struct line first_character(const char *text)
{
    int bytes = 1;
    while (((unsigned char)text[bytes] & 0xc0) == 0x80)
        bytes++;
    wchar_t wide;
    int width = mbtowc(&wide, text, (size_t)bytes) > 0 ? wcwidth(wide) : -1;
    return (struct line){bytes, width < 0 ? 2 : width};
}

/* As much as fits, if possible up to a blank or just past a separator. */
static struct line first_line(const char *text, int room)
{
    struct line line = {0}, at_blank = {0}, at_separator = {0};
    while (text[line.bytes]) {
        if (text[line.bytes] == ' ')
            at_blank = line;
        struct line character = first_character(text + line.bytes);
        if (line.width + character.width > room && line.bytes > 0)
            return at_blank.width > room / 3       ? at_blank
                   : at_separator.width > room / 3 ? at_separator
                                                   : line;
        line.bytes += character.bytes;
        line.width += character.width;
        if (strchr(",;/_", text[line.bytes - 1]))
            at_separator = line;
    }
    return line;
}

static char *disarmed(const json_t *string)
{
    char *text = memory_require(strdup(json_string_value(string)));
    text_disarm(text);
    return text;
}

static const char *past(const char *text, struct line line)
{
    return text + line.bytes + strspn(text + line.bytes, " ");
}

/* The lines after the first are indented by `hang` more than the lead is wide. */
static void print_paragraph(const char *lead, int hang, const json_t *string, FILE *out)
{
    char *text = disarmed(string);
    int indent = (int)strlen(lead);
    for (const char *rest = text; *rest; lead = "") {
        int margin = rest == text ? indent : indent + hang;
        struct line line = first_line(rest, WIDTH - margin);
        fprintf(out, "%*s%.*s\n", margin, lead, line.bytes, rest);
        rest = past(rest, line);
    }
    free(text);
}

static void know_utf8(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
}

/* The parts end where their sums do, so the bar has its width whatever is rounded. */
static void print_bar(const json_t *time, FILE *out)
{
    static const struct {
        const char *key, *label;
        char sign;
    } parts[] = {{"useful", "useful", '#'},
                 {"polling", "polling", ':'},
                 {"waiting", "waiting", '.'},
                 {"transfer", "transfer", '='},
                 {"mpi", "in MPI", '.'}};
    double whole = 0, sum = 0;
    ARRAY_FOR_EACH(part, parts, ARRAY_LENGTH(parts))
        whole += json_number_at(time, part->key);
    if (!(whole > 0))
        return;
    char bar[BAR_WIDTH + 1] = "", legend[WIDTH * 2];
    struct text text = TEXT_IN(legend);
    ARRAY_FOR_EACH(part, parts, ARRAY_LENGTH(parts)) {
        double seconds = json_number_at(time, part->key);
        sum += seconds;
        for (size_t at = strlen(bar); at < BAR_WIDTH && (double)at + 0.5 <= BAR_WIDTH * sum / whole;
             at++)
            bar[at] = part->sign;
        if (json_object_get(time, part->key) && (part->sign != ':' || seconds >= whole / 1000))
            text_append(&text, "  %c %s %.1f%%", part->sign, part->label, 100 * seconds / whole);
    }
    fprintf(out, "  [%s]\n%s\n", bar, legend);
}

void terminal_print_finding(const char *lead, const json_t *finding, FILE *out)
{
    know_utf8();
    print_paragraph(lead, 0, json_object_get(finding, "title"), out);
    char dash[32], advice[32];
    snprintf(dash, sizeof dash, "%*s- ", (int)strlen(lead), "");
    snprintf(advice, sizeof advice, "%*sTry: ", (int)strlen(lead), "");
    if (json_object_get(finding, "stake"))
        print_paragraph(dash, 0, json_object_get(finding, "stake"), out);
    size_t place;
    const json_t *line;
    json_array_foreach(json_object_get(finding, "evidence"), place, line)
        print_paragraph(dash, 0, line, out);
    print_paragraph(advice, 0, json_object_get(finding, "advice"), out);
}

static void print_answer(const json_t *digest, FILE *out)
{
    print_paragraph("", 0, json_object_get(digest, "verdict"), out);
    print_bar(json_object_get(digest, "time"), out);
    const json_t *findings = json_object_get(digest, "findings"), *finding;
    fputs(json_array_size(findings) > 0 ? "\nFindings\n" : "\n", out);
    size_t index;
    json_array_foreach(findings, index, finding) {
        char number[32];
        snprintf(number, sizeof number, "  %zu. ", index + 1);
        terminal_print_finding(number, finding, out);
        fputc('\n', out);
    }
}

struct layout {
    const char *align;
    int count, widths[MOST_COLUMNS];
};

static void widen_for(struct layout *layout, const json_t *row)
{
    size_t column;
    const json_t *cell;
    json_array_foreach(row, column, cell) {
        if ((int)column == layout->count)
            break;
        char *text = disarmed(cell);
        int width = first_line(text, INT_MAX / 2).width;
        layout->widths[column] = MAX(layout->widths[column], MIN(width, WIDTH));
        free(text);
    }
}

/* The widest columns give way, and their cells wrap. */
static struct layout lay_out(const json_t *section)
{
    struct layout layout = {.align = json_string_at(section, "align")};
    layout.count = (int)strcspn(layout.align, "d");
    size_t index;
    const json_t *row;
    widen_for(&layout, json_object_get(section, "heads"));
    json_array_foreach(json_object_get(section, "rows"), index, row)
        widen_for(&layout, row);
    int total = INDENT + GAP * (layout.count - 1);
    for (int column = 0; column < layout.count; column++)
        total += layout.widths[column];
    for (; total > WIDTH; total--) {
        int widest = 0;
        for (int column = 1; column < layout.count; column++)
            widest = layout.widths[column] >= layout.widths[widest] ? column : widest;
        layout.widths[widest]--;
    }
    return layout;
}

/* Returns whether any cell goes on. Blanks are held back, so that no line ends in one. */
static bool print_line_of_row(const struct layout *layout, const char **rests, FILE *out)
{
    bool goes_on = false;
    for (int column = 0, blanks = INDENT; column < layout->count; column++) {
        struct line line = first_line(rests[column], layout->widths[column]);
        int padding = MAX(layout->widths[column] - line.width, 0);
        bool is_right = layout->align[column] == 'r';
        blanks += is_right ? padding : 0;
        if (line.bytes > 0) {
            fprintf(out, "%*s%.*s", blanks, "", line.bytes, rests[column]);
            blanks = 0;
        }
        blanks += GAP + (is_right ? 0 : padding);
        rests[column] = past(rests[column], line);
        goes_on |= *rests[column] != '\0';
    }
    fputc('\n', out);
    return goes_on;
}

static void print_row(const struct layout *layout, const json_t *row, FILE *out)
{
    char *cells[MOST_COLUMNS];
    const char *rests[MOST_COLUMNS];
    int count = layout->count;
    for (int column = 0; column < count; column++)
        rests[column] = cells[column] = disarmed(json_array_get(row, (size_t)column));
    while (print_line_of_row(layout, rests, out))
        continue;
    for (int column = 0; column < count; column++)
        free(cells[column]);
}

static void print_sections(const json_t *digest, FILE *out)
{
    size_t index, place;
    const json_t *section, *item;
    json_array_foreach(json_object_get(digest, "sections"), index, section) {
        fprintf(out, "%s%s\n", index > 0 ? "\n" : "", json_string_at(section, "title"));
        const json_t *heads = json_object_get(section, "heads");
        const json_t *rows = json_object_get(section, "rows");
        struct layout layout = lay_out(section);
        if (json_array_size(heads) > 0 && json_array_size(rows) > 0)
            print_row(&layout, heads, out);
        json_array_foreach(rows, place, item) {
            print_row(&layout, item, out);
            if (layout.align[layout.count])
                print_paragraph("    ", 2, json_array_get(item, (size_t)layout.count), out);
        }
        json_array_foreach(json_object_get(section, "notes"), place, item)
            print_paragraph("  ", (int)MIN(strspn(json_string_value(item), " "), 8) * 2, item, out);
    }
}

void terminal_print_report(const json_t *digest, FILE *out)
{
    know_utf8();
    print_answer(digest, out);
    print_sections(digest, out);
}

void terminal_print_sections(const json_t *digest, FILE *out)
{
    know_utf8();
    print_sections(digest, out);
}

#include "modules/collectives/rules.h"

#include "common/array.h"
#include "common/value.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>
#include <unistd.h>

#define BLANKS " \t"

enum {
    LARGEST_FILE = 1 << 17,
    FIELDS = 5
};

static bool parse_count(const char *word, const char **end, int64_t *count)
{
    errno = 0;
    *count = strtoll(word, (char **)end, 10);
    return *word >= '0' && *word <= '9' && errno == 0;
}

static bool parse_bounds(const char *word, const char *what, struct bounds *bounds,
                         struct text *error)
{
    const char *end = "";
    *bounds = (struct bounds){0, INT64_MAX};
    bool is_sound = strcmp(word, "*") == 0 || parse_count(word, &end, &bounds->least);
    if (is_sound && *word != '*' && *end == '\0')
        bounds->most = bounds->least;
    else if (is_sound && *end == '-' && *++end != '\0')
        is_sound = parse_count(end, &end, &bounds->most);
    if (is_sound && *end == '\0' && bounds->least <= bounds->most)
        return true;
    text_append(error, "the %s must be like 8, 8-15, 8- or *, not '%.40s'", what, word);
    return false;
}

static bool parse_collective(const char *word, struct rule *rule, struct text *error)
{
    const char *name = word + (strncasecmp(word, "MPI_", 4) == 0 ? 4 : 0);
    for (rule->collective = 0; rule->collective < COLLECTIVES; rule->collective++)
        if (value_is_word(name, collective_names[rule->collective].name))
            return true;
    text_append(error, "'%.40s' is no blocking collective", word);
    return false;
}

static bool parse_algorithm(const char *word, struct rule *rule, struct text *error)
{
    const struct collective_names *collective = &collective_names[rule->collective];
    char legal[128];
    struct text list = TEXT_IN(legal);
    for (rule->algorithm = 0; rule->algorithm < ALGORITHMS; rule->algorithm++) {
        if (!(collective->algorithms >> rule->algorithm & 1))
            continue;
        if (value_is_word(word, algorithm_names[rule->algorithm]))
            return true;
        text_append(&list, "%s%s", list.length > 0 ? ", " : "", algorithm_names[rule->algorithm]);
    }
    text_append(error, "%s has no algorithm '%.40s', but %s", collective->name, word, legal);
    return false;
}

static bool parse_line(char *line, struct rules *rules, struct text *error)
{
    char *words[FIELDS], *rest;
    int count = 0;
    line[strcspn(line, "#")] = '\0';
    for (char *word = strtok_r(line, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest))
        if (count++ < FIELDS)
            words[count - 1] = word;
    if (count == 0)
        return true;
    if (count != FIELDS) {
        text_append(error,
                    "a rule has 5 fields, not %d: collective, ranks, nodes, bytes and algorithm",
                    count);
        return false;
    }
    if (rules->count == MOST_RULES) {
        text_append(error, "there may be at most %d rules", MOST_RULES);
        return false;
    }
    struct rule *rule = &rules->items[rules->count++];
    return parse_collective(words[0], rule, error) &&
           parse_bounds(words[1], "ranks", &rule->ranks, error) &&
           parse_bounds(words[2], "nodes", &rule->nodes, error) &&
           parse_bounds(words[3], "bytes", &rule->bytes, error) &&
           parse_algorithm(words[4], rule, error);
}

/* Rules are ASCII. So whatever an editor adds can go: a byte order mark, the zeros of UTF-16, a
 * no-break space or another end of lines. */
static void tidy(char *text, size_t size)
{
    char *next = text, previous = '\0';
    ARRAY_FOR_EACH(byte, text, size) {
        if (*byte == '\0' || (*byte == '\n' && previous == '\r'))
            continue;
        previous = *byte;
        *next++ = (char)(*byte == '\r' ? '\n' : (unsigned char)*byte >= 0x80 ? ' ' : *byte);
    }
    *next = '\0';
}

/* Returns an errno value. A pipe must not hold up the job. */
static int load(const char *path, char text[LARGEST_FILE + 1])
{
    int fd = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (fd < 0)
        return errno;
    size_t size = 0;
    ssize_t got = 1;
    while (size <= LARGEST_FILE && (got = read(fd, text + size, LARGEST_FILE + 1 - size)) > 0)
        size += (size_t)got;
    int failure = got < 0 ? errno : size > LARGEST_FILE ? EFBIG : 0;
    close(fd);
    tidy(text, failure ? 0 : size);
    return failure;
}

bool rules_read(const char *path, struct rules *rules, struct text *error)
{
    char *text = malloc(LARGEST_FILE + 1), *rest = text, reason[256];
    int failure = text ? load(path, text) : ENOMEM, number = 0;
    bool is_sound = failure == 0;
    rules->count = 0;
    while (is_sound && rest) {
        number++;
        is_sound = parse_line(strsep(&rest, "\n"), rules, &TEXT_IN(reason));
    }
    free(text);
    if (failure != 0)
        text_append(error, "cannot read %.200s: %s", path, strerror(failure));
    else if (!is_sound)
        text_append(error, "%.200s, line %d: %s", path, number, reason);
    rules->count = is_sound ? rules->count : 0;
    return is_sound;
}

static void print_bounds(struct bounds bounds, int width, struct text *line)
{
    char word[48];
    struct text text = TEXT_IN(word);
    text_append(&text, "%" PRId64, bounds.least);
    if (bounds.most != bounds.least)
        text_append(&text, bounds.most == INT64_MAX ? "-" : "-%" PRId64, bounds.most);
    text_append(line, "%-*s ", width, bounds.least == 0 && bounds.most == INT64_MAX ? "*" : word);
}

void rule_print(const struct rule *rule, struct text *line)
{
    text_append(line, "%-13s ", collective_names[rule->collective].name);
    print_bounds(rule->ranks, 8, line);
    print_bounds(rule->nodes, 8, line);
    print_bounds(rule->bytes, 22, line);
    text_append(line, "%s", algorithm_names[rule->algorithm]);
}

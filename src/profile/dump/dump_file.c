#include "profile/dump/dump_file.h"

#include "common/memory.h"
#include "common/schema.h"
#include "profile/dump/json_values.h"

#include <errno.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

enum {
    MOST_GIBIBYTES = 8,
    CHUNK_SIZE = 1 << 16
};
static const size_t most_bytes = (size_t)MOST_GIBIBYTES << 30;

/* It keeps what it has read, so that even a pipe can be parsed twice. */
struct source {
    gzFile file;
    bool is_damaged; /* in its compression */
    char *kept;
    size_t capacity, length, position;
    int failure; /* an errno value */
};

static void read_more(struct source *source)
{
    if (source->length + CHUNK_SIZE > source->capacity) {
        source->capacity = 2 * source->length + CHUNK_SIZE;
        source->kept = memory_require(realloc(source->kept, source->capacity));
    }
    int count = gzread(source->file, source->kept + source->length, CHUNK_SIZE), error;
    source->length += (size_t)MAX(count, 0);
    gzerror(source->file, &error);
    source->is_damaged = error != Z_OK && error != Z_ERRNO;
    if (error != Z_OK)
        source->failure = error == Z_ERRNO ? errno : EINVAL;
    else if (source->length > most_bytes)
        source->failure = EFBIG;
}

static size_t feed(void *buffer, size_t room, void *context)
{
    struct source *source = context;
    if (source->position == source->length && !source->failure)
        read_more(source);
    size_t size = MIN(room, source->length - source->position);
    memcpy(buffer, source->kept + source->position, size);
    source->position += size;
    return size;
}

static json_t *parse(struct source *source, size_t flags, json_error_t *fault)
{
    /* Windows editors put one before UTF-8. */
    size_t mark = strlen(BYTE_ORDER_MARK);
    bool is_marked = source->length >= mark && memcmp(source->kept, BYTE_ORDER_MARK, mark) == 0;
    source->position = is_marked ? mark : 0;
    return json_load_callback(feed, source, JSON_REJECT_DUPLICATES | JSON_ALLOW_NUL | flags, fault);
}

static void explain(const struct source *source, const json_error_t *fault, struct text *error)
{
    if (source->failure == EFBIG) {
        text_append(error, "larger than the %d GiB that a dump may have", MOST_GIBIBYTES);
        return;
    }
    if (source->failure) {
        text_append(error, "%s",
                    source->is_damaged ? "its compression is damaged or cut short"
                                       : strerror(source->failure));
        return;
    }
    text_append(error, "line %d, column %d: ", fault->line, fault->column);
    enum json_error_code code = json_error_code(fault);
    bool is_cut = code == json_error_premature_end_of_input ||
                  (gzeof(source->file) && (size_t)fault->position >= source->length);
    if (source->length == 0)
        text_append(error, "the file is empty");
    else if (code == json_error_stack_overflow)
        text_append(error, "nested beyond the depth of 2048 that a dump may have");
    else
        text_append(error, "not valid JSON in UTF-8%s: %s", is_cut ? ", perhaps cut short" : "",
                    fault->text);
}

static bool check_schema(const json_t *dump, struct text *error)
{
    const char *schema = json_string_at(dump, "schema");
    if (strcmp(schema, DUMP_SCHEMA) == 0)
        return true;
    if (text_begins_with(schema, DUMP_SCHEMA_FAMILY))
        text_append(error, "its schema is %.40s, and this pvarium reads " DUMP_SCHEMA, schema);
    else
        text_append(error, "not a pvarium dump: it lacks \"schema\": \"" DUMP_SCHEMA "\"");
    return false;
}

static bool has(const char *start, const char *end, const char *text)
{
    return memmem(start, (size_t)(end - start), text, strlen(text)) != NULL;
}

/* Most of a small job's dump is the MPI library's cvars, and parsing them takes most of the time.
 * Those that are equal on all ranks are cut out, if they stand as pvarium writes them. No string
 * holds a newline, so this cannot cut into one. */
static void drop_equal_cvars(struct source *source)
{
    static const char opening[] = "\n  \"cvars\": [", first[] = "\n    {\n", last[] = "\n    },";
    while (!gzeof(source->file) && !source->failure)
        read_more(source);
    char *end = source->kept + source->length,
         *next = memmem(source->kept, source->length, opening, strlen(opening));
    if (!next)
        return;
    char *kept = next += strlen(opening), *after,
         *list_end = memmem(next, (size_t)(end - next), "\n  ]", strlen("\n  ]"));
    while (list_end && has(next, MIN(next + strlen(first), list_end), first) &&
           (after = memmem(next, (size_t)(list_end - next), last, strlen(last)))) {
        after += strlen(last);
        if (has(next, after, "\"differs\"") || has(next, after, "\"PVARIUM_"))
            kept = (char *)memmove(kept, next, (size_t)(after - next)) + (after - next);
        next = after;
    }
    memmove(kept, next, (size_t)(end - next));
    source->length -= (size_t)(next - kept);
}

json_t *dump_file_parse(int fd, bool is_brief, struct text *error)
{
    struct source source = {.file = gzdopen(dup(fd), "r")};
    if (!source.file) {
        text_append(error, "%s", strerror(errno));
        return NULL;
    }
    struct stat file;
    json_error_t fault = {0};
    json_t *dump = NULL;
    if (fstat(fd, &file) == 0 && (size_t)file.st_size > most_bytes) {
        source.failure = EFBIG;
    } else {
        read_more(&source);
        if (is_brief)
            drop_equal_cvars(&source);
        dump = parse(&source, 0, &fault);
    }
    /* Formatters that keep numbers as doubles write the largest ones as integers from 2^63 on. */
    if (!dump && json_error_code(&fault) == json_error_numeric_overflow)
        dump = parse(&source, JSON_DECODE_INT_AS_REAL, &fault);
    if (!dump || source.failure)
        explain(&source, &fault, error);
    free(source.kept);
    gzclose(source.file);
    if (dump && !source.failure && check_schema(dump, error))
        return dump;
    json_decref(dump);
    return NULL;
}

bool dump_file_is_compressed(const char *path)
{
    return strrchr(path, '.') && strcmp(strrchr(path, '.'), ".gz") == 0;
}

char *dump_file_content(const json_t *dump, const char *path, size_t *size)
{
    char *text = json_to_text(dump, size);
    if (!dump_file_is_compressed(path))
        return text;
    /* The job waits for this, so it is the quickest level. */
    int memory = memfd_create("pvarium-dump", MFD_CLOEXEC);
    gzFile file = memory_require(gzdopen(dup(memory), "w1"));
    memory_check(gzfwrite(text, 1, *size, file) == *size && gzclose(file) == Z_OK);
    *size = (size_t)lseek(memory, 0, SEEK_END);
    text = memory_require(realloc(text, *size));
    memory_check(pread(memory, text, *size, 0) == (ssize_t)*size);
    close(memory);
    return text;
}

#include "profile/dump/frames.h"

#include "profile/dump/json_values.h"
#include "profile/profile.h"

#include <limits.h>

const struct member frame_members[] = {FRAME_MEMBERS, {0}};

static json_t *frame_from(struct source_frame source)
{
    json_t *frame = json_object();
    json_set_text(frame, "caller", source.function);
    if (!source.file)
        return frame;
    char directory[PATH_MAX];
    const char *name = basename(source.file);
    text_append(&TEXT_IN(directory), "%.*s", (int)(name - source.file) - (name > source.file + 1),
                source.file);
    json_set_text(frame, "file", name);
    if (*directory)
        json_set_text(frame, "directory", directory);
    json_object_set_new(frame, "line", json_integer(source.line));
    return frame;
}

static void add_code(const struct profile *profile, struct code_address code, json_t *frames)
{
    struct source_frame sources[MOST_SOURCE_FRAMES];
    int count = profile->lookups ? profile->lookups->find_source(code, sources) : 0;
    char bare[PATH_MAX];
    text_append(&TEXT_IN(bare), *code.path ? "%s+%#x" : "(generated code)", basename(code.path),
                code.address);
    for (int i = 0; i < count || i == 0; i++) {
        struct source_frame source = i < count ? sources[i] : (struct source_frame){0};
        source.function = source.function ? source.function : bare;
        json_t *frame = frame_from(source);
        if (i == 0) {
            json_set_text(frame, "object", code.path);
            json_object_set_new(frame, "offset", json_integer(code.address));
        }
        json_array_append_new(frames, frame);
    }
}

static void describe_frames(const struct profile *profile, struct bytes encoded, json_t *object)
{
    json_t *frames = json_array();
    for (struct cursor cursor = cursor_over(encoded); cursor_has_more(&cursor);) {
        bool is_script = cursor_number(&cursor);
        const char *path = cursor_string(&cursor), *name = cursor_string(&cursor);
        uint32_t position = (uint32_t)cursor_number(&cursor);
        if (is_script)
            json_array_append_new(frames, frame_from((struct source_frame){name, path, position}));
        else
            add_code(profile, (struct code_address){path, name, position}, frames);
    }
    json_object_update(object, json_array_get(frames, 0));
    json_array_remove(frames, 0);
    if (json_array_size(frames) > 0)
        json_object_set(object, "stack", frames);
    json_decref(frames);
}

bool frames_describe_comm(const struct profile *profile, struct bytes comm, json_t *object)
{
    struct cursor cursor = cursor_over(comm);
    const char *name = cursor_string(&cursor);
    int size = cursor_below(&cursor, INT_MAX);
    const char *function = cursor_string(&cursor);
    if (size == 0)
        return false;
    json_t *maker = json_object();
    describe_frames(profile, cursor_bytes(&cursor), maker);
    char label[PATH_MAX];
    struct text text = TEXT_IN(label);
    text_append(&text, "%s", *name ? name : *function ? function : "unnamed");
    if (json_object_size(maker) > 0) {
        text_append(&text, " at ");
        frame_print_place(maker, &text);
    }
    if (!*name)
        text_append(&text, ", %d rank%s", size, text_plural((size_t)size));
    json_set_text(object, "name", label);
    json_object_set_new(object, "size", json_integer(size));
    if (json_object_size(maker) > 0)
        json_object_set(object, "made_at", maker);
    json_decref(maker);
    return true;
}

void frames_describe_site(const struct profile *profile, struct bytes site, json_t *object)
{
    struct cursor cursor = cursor_over(site);
    describe_frames(profile, cursor_bytes(&cursor), object);
    json_t *comm = json_object();
    if (frames_describe_comm(profile, cursor_bytes(&cursor), comm)) {
        json_object_set(object, "communicator", json_object_get(comm, "name"));
        json_object_set(object, "communicator_size", json_object_get(comm, "size"));
    }
    json_decref(comm);
}

void frame_print_place(const json_t *frame, struct text *text)
{
    if (json_object_get(frame, "file"))
        text_append(text, "%s:%.0f", json_string_at(frame, "file"), json_number_at(frame, "line"));
    else if (*json_string_at(frame, "object"))
        text_append(text, "%s+%#llx", basename(json_string_at(frame, "object")),
                    (unsigned long long)json_integer_at(frame, "offset"));
    else
        text_append(text, "%s", json_string_at(frame, "caller"));
}

static void print_frame(const json_t *frame, struct text *text)
{
    char place[PATH_MAX];
    frame_print_place(frame, &TEXT_IN(place));
    const char *caller = json_string_at(frame, "caller");
    text_append(text, strcmp(caller, place) == 0 ? "%s" : "%s (%s)", caller, place);
}

void frames_print(const json_t *site, struct text *text)
{
    print_frame(site, text);
    size_t index;
    const json_t *frame;
    json_array_foreach(json_object_get(site, "stack"), index, frame) {
        text_append(text, " < ");
        print_frame(frame, text);
    }
}

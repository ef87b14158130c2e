#include "pvarium/debug_info.h"

#include "common/arena.h"
#include "common/array.h"
#include "common/build_id.h"
#include "common/keymap.h"
#include "common/memory.h"
#include "common/text.h"

#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <sys/stat.h>

/* Of the C++ library, whose header is not for C. */
char *demangle(const char *name, char *buffer, size_t *size, int *status) __asm__("__cxa_demangle");

struct object {
    const char *path, *build;
    Dwfl_Module *module; /* NULL if the file is gone or another */
    struct keymap *places;
};

struct place {
    int count;
    struct source_frame frames[MOST_SOURCE_FRAMES];
};

static struct {
    struct arena arena;
    struct object *objects;
    int count;
} known;

static bool is_build(Dwfl_Module *module, struct code_address code)
{
    const unsigned char *bytes;
    char id[BUILD_ID_SIZE];
    int size = dwfl_module_build_id(module, &bytes, &(GElf_Addr){0});
    if (size > 0)
        build_id_print(bytes, (size_t)size, id);
    else
        build_id_from_file(code.path, id);
    return strcmp(id, code.build) == 0;
}

static Dwfl_Module *open_module(struct code_address code)
{
    static const Dwfl_Callbacks callbacks = {.find_elf = dwfl_build_id_find_elf,
                                             .find_debuginfo = dwfl_standard_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    unsetenv("DEBUGINFOD_URLS");
    struct stat status;
    Dwfl *session =
        stat(code.path, &status) == 0 && S_ISREG(status.st_mode) ? dwfl_begin(&callbacks) : NULL;
    Dwfl_Module *module =
        session ? dwfl_report_elf(session, code.path, code.path, -1, 0, true) : NULL;
    if (module && dwfl_report_end(session, NULL, NULL) == 0 && is_build(module, code))
        return module;
    dwfl_end(session);
    return NULL;
}

static const struct object *object_of(struct code_address code)
{
    ARRAY_FOR_EACH(object, known.objects, known.count)
        if (strcmp(object->path, code.path) == 0 && strcmp(object->build, code.build) == 0)
            return object;
    struct object *object = ARENA_APPEND(&known.arena, known.objects, known.count);
    *object = (struct object){arena_copy_string(&known.arena, code.path),
                              arena_copy_string(&known.arena, code.build), open_module(code),
                              arena_take(&known.arena, sizeof *object->places)};
    return object;
}

/* They would fill a report's line. */
static void cut_parameters(char *name)
{
    char *end = strrchr(name, ')');
    for (int depth = 0; end && end > name; end--) {
        depth += (*end == ')') - (*end == '(');
        if (depth == 0) {
            *end = '\0';
            return;
        }
    }
}

/* Without what a compiler adds to the names of its copies, such as ".constprop.0". */
static const char *readable(const char *symbol)
{
    if (!symbol)
        return NULL;
    char *plain = memory_require(strndup(symbol, strcspn(symbol, ".@"))),
         *cxx = text_begins_with(plain, "_Z") ? demangle(plain, NULL, NULL, &(int){0}) : NULL;
    if (cxx)
        cut_parameters(cxx);
    const char *name = arena_copy_string(&known.arena, cxx ? cxx : *plain ? plain : symbol);
    free(plain);
    free(cxx);
    return name;
}

static const char *name_of(Dwarf_Die *function, const char *symbol)
{
    Dwarf_Attribute attribute;
    const char *linkage =
        dwarf_formstring(dwarf_attr_integrate(function, DW_AT_linkage_name, &attribute));
    if (!linkage && dwarf_tag(function) == DW_TAG_subprogram)
        linkage = symbol;
    return readable(linkage && (text_begins_with(linkage, "_Z") || !dwarf_diename(function))
                        ? linkage
                        : dwarf_diename(function));
}

static Dwarf_Word number_of(Dwarf_Die *die, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(die, name, &attribute), &number);
    return number;
}

/* Not by the index of addresses, which Clang leaves out. */
static Dwarf_Die *find_unit(Dwfl_Module *module, Dwarf_Addr *address)
{
    Dwarf_Addr bias;
    for (Dwarf_Die *unit = NULL; (unit = dwfl_module_nextcu(module, unit, &bias));) {
        if (dwarf_haspc(unit, *address - bias) > 0) {
            *address -= bias;
            return unit;
        }
    }
    return NULL;
}

/* Adds the functions below `parent` that hold the address, the innermost first. libdw's own search
 * does not go into Fortran's modules, nor to a function within another. `at` is the place in the
 * next function. */
static bool add_frames(Dwarf_Die *parent, Dwarf_Addr address, const char *symbol,
                       struct source_frame *at, struct place *place)
{
    Dwarf_Die die, unit;
    for (int status = dwarf_child(parent, &die); status == 0;
         status = dwarf_siblingof(&die, &die)) {
        int tag = dwarf_tag(&die);
        bool is_function = tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine;
        bool is_within =
            dwarf_haschildren(&die) > 0 && add_frames(&die, address, symbol, at, place);
        if (!is_within && !(is_function && dwarf_haspc(&die, address) > 0))
            continue;
        if (!is_function || !at->file || place->count == MOST_SOURCE_FRAMES)
            return true;
        at->function = name_of(&die, symbol);
        place->frames[place->count++] = *at;
        Dwarf_Files *files;
        /* A Fortran program is called by a main that the compiler has made up. */
        bool is_inlined =
            tag == DW_TAG_inlined_subroutine &&
            !dwarf_hasattr_integrate(&die, DW_AT_main_subprogram) &&
            dwarf_getsrcfiles(dwarf_diecu(&die, &unit, NULL, NULL), &files, NULL) == 0;
        at->file =
            is_inlined ? dwarf_filesrc(files, number_of(&die, DW_AT_call_file), NULL, NULL) : NULL;
        at->line = (uint32_t)number_of(&die, DW_AT_call_line);
        return true;
    }
    return false;
}

/* The C++ binding is in a header, and so is inlined into the application. */
static void drop_bindings(struct place *place)
{
    while (place->count > 1 && place->frames->function &&
           text_begins_with(place->frames->function, "MPI::"))
        memmove(place->frames, place->frames + 1, (size_t)--place->count * sizeof *place->frames);
}

static void look_up(Dwfl_Module *module, Dwarf_Addr address, struct place *place)
{
    GElf_Sym extent;
    GElf_Off offset;
    const char *symbol = dwfl_module_addrinfo(module, address, &offset, &extent, NULL, NULL, NULL);
    /* In a stripped file, the nearest symbol may be another function's. */
    symbol = symbol && offset < extent.st_size ? symbol : NULL;
    Dwarf_Die *unit = find_unit(module, &address);
    Dwarf_Line *line = unit ? dwarf_getsrc_die(unit, address) : NULL;
    int number = 0;
    dwarf_lineno(line, &number);
    struct source_frame at = {NULL, number > 0 ? dwarf_linesrc(line, NULL, NULL) : NULL,
                              (uint32_t)number};
    if (at.file)
        add_frames(unit, address, symbol, &at, place);
    if (place->count == 0)
        place->frames[place->count++] = (struct source_frame){readable(symbol), at.file, at.line};
    drop_bindings(place);
}

int debug_info_find_source(struct code_address code, struct source_frame frames[MOST_SOURCE_FRAMES])
{
    const struct object *object = object_of(code);
    if (!object->module)
        return 0;
    struct place *place = keymap_find(object->places, code.address);
    if (!place) {
        place = arena_take(&known.arena, sizeof *place);
        look_up(object->module, code.address, place);
        memory_check(keymap_put(object->places, code.address, place));
    }
    memcpy(frames, place->frames, sizeof place->frames);
    return place->count;
}

/* What is known of each return address that has been seen. All of it is thread-safe. */
#ifndef PVARIUM_MODULES_SITES_CODE_H
#define PVARIUM_MODULES_SITES_CODE_H

#include "common/elf.h"
#include "record/heap.h"

enum code_role {
    CODE_OF_APPLICATION,
    CODE_OF_BINDING, /* or of a profiler, of the MPI library or of pvarium */
    CODE_OF_MPI4PY
};

/* How to get from a frame to its caller's. Zeroed is unknown. */
struct step {
    uint32_t size;
    uint8_t has_frame_pointer;   /* and then the size may vary */
    uint8_t saved_frame_pointer; /* so many words below the frame's top, or 0 if it is untouched */
    uint16_t is_last;
};

struct code_item {
    struct item_head head;
    uint64_t address, unused;
    _Atomic unsigned long long unloads; /* as they stood when the rest was found out */
    _Atomic(struct step) step;
    _Atomic uint32_t role;
    _Atomic uint32_t frame; /* the frame_item of this address without a caller, or ITEM_REST */
};

/* How many libraries had been unloaded at the latest dlopen. */
extern HIDDEN _Atomic unsigned long long code_unloads;

struct code_item *code_examine(const void *address, const char *function);

/* `function` is the MPI function that was called. NULL if there is no room. */
ALWAYS_INLINE struct code_item *code_at(const void *address, const char *function)
{
    struct code_item *code = heap_find(ITEM_CODE, (const uint64_t[]){(uintptr_t)address, 0});
    return code && code->unloads == code_unloads ? code : code_examine(address, function);
}

/* A new library may lie where an unloaded one did. */
void code_note_load(const struct elf_object *object);

#endif

/* Call sites and communicators as the dump names them. */
#ifndef PVARIUM_PROFILE_DUMP_FRAMES_H
#define PVARIUM_PROFILE_DUMP_FRAMES_H

#include "common/cursor.h"
#include "common/text.h"
#include "profile/dump/member.h"

#include <jansson.h>

struct profile;

/* These add the keys for what item_put_site and item_put_comm have encoded. The second gives "name"
 * and "size", and returns false for no communicator. */
void frames_describe_site(const struct profile *profile, struct bytes site, json_t *object);
bool frames_describe_comm(const struct profile *profile, struct bytes comm, json_t *object);

/* "cg.c:18", or else "libx.so+0x1a2b". */
void frame_print_place(const json_t *frame, struct text *text);

/* "solve (cg.c:18)", and its callers after a "<" each. */
void frames_print(const json_t *site, struct text *text);

/* clang-format off */
#define FRAME_MEMBERS MAY("caller", TEXT), MAY("file", TEXT), MAY("directory", TEXT), \
    MAY("line", AMOUNT), MAY("object", TEXT), MAY("offset", AMOUNT)
extern const struct member frame_members[];
#define SITE_MEMBERS FRAME_MEMBERS, {"stack", OBJECTS, false, frame_members}, \
    MAY("communicator", TEXT), MAY("communicator_size", AMOUNT)
/* clang-format on */

#endif

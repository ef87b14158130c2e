#include "modules/transport/observers/ucx_lanes.h"

#include "common/array.h"
#include "modules/transport/observers/kinds.h"

#include <stdio.h>
#include <string.h>

void ucx_lanes_add(struct ucx_lanes *lanes, const char *transport, const char *device)
{
    if (lanes->count == UCX_MOST_LANES)
        return;
    char *lane = lanes->lanes[lanes->count];
    snprintf(lane, UCX_LANE_SIZE, "%s;%s", transport, device);
    text_disarm(lane);
    for (int i = 0; i < lanes->count; i++)
        if (strcmp(lanes->lanes[i], lane) == 0)
            return;
    lanes->count++;
}

static bool has_role(const char *line, const char *role)
{
    size_t length = strlen(role);
    const char *line_end = strchrnul(line, '\n');
    for (const char *found = line; (found = strstr(found + 1, role)) && found < line_end;)
        if (found[-1] == ' ' && strchr(" #\n", found[length]))
            return true;
    return false;
}

/* "lane[0]:  2:sysv/memory.0 md[2] -> md[2]/sysv/sysdev[255] am am_bw#0"; ".0" is a path number. */
static bool add_line(struct ucx_lanes *lanes, const char *line)
{
    char transport[32], device[64];
    if (sscanf(line, "lane[%*[0-9]]: %*[0-9]:%31[a-z0-9_]/%63s", transport, device) != 2)
        return false;
    char *path_number = strrchr(device, '.');
    if (path_number)
        *path_number = '\0';
    ucx_lanes_add(lanes, transport, device);
    return true;
}

void ucx_lanes_parse(struct ucx_lanes *lanes, const char *info)
{
    /* The roles that carry messages. Small ones take the "am" lane, which every endpoint has. */
    static const char *const roles[] = {"am", "tag_offload", "am_bw", "rma_bw"};
    for (int i = 0; i < ARRAY_LENGTH(roles); i++) {
        bool understood = true;
        for (const char *line = info; understood && (line = strstr(line, "lane[")); line++)
            understood = !has_role(line, roles[i]) || add_line(lanes, line);
        if (!understood || lanes->count == 0) {
            lanes->count = 0;
            return;
        }
    }
}

struct method ucx_lanes_method(const struct ucx_lanes *lanes, char name[UCX_METHOD_NAME_SIZE])
{
    if (lanes->count == 0)
        return (struct method){.name = method_unknown.name};
    struct text text = {.data = name, .size = UCX_METHOD_NAME_SIZE};
    for (int i = 0; i < lanes->count; i++)
        text_append(&text, "%s%s", i == 0 ? "ucx=" : ",", lanes->lanes[i]);
    return (struct method){
        .name = name, .kind = kind_of_ucx_lane(lanes->lanes[0]), .evidence = "observed"};
}

bool ucx_lanes_have_tcp(const struct ucx_lanes *lanes)
{
    for (int i = 0; i < lanes->count; i++)
        if (text_begins_with(lanes->lanes[i], "tcp;"))
            return true;
    return false;
}

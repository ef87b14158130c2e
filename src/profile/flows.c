#include "profile/flows.h"

const struct traffic_flow traffic_flows[FLOWS] = {
    {"messages", "peer_messages_sent", "peer_bytes_sent"},
    {"puts", "peer_puts", "peer_bytes_put"},
    {"gets", "peer_gets", "peer_bytes_got"}};

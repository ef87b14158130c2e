/* Compiles only if our declarations of libfabric's ABI agree with its own headers. */
#include "modules/transport/observers/ofi_api.h"

#include <rdma/fi_atomic.h>
#include <rdma/fi_cm.h>
#include <rdma/fi_tagged.h>

#define SAME_PLACE(ours, our_member, theirs, their_member)                                         \
    _Static_assert(offsetof(struct ours, our_member) == offsetof(struct theirs, their_member),     \
                   #their_member)
#define TABLE(place, member) SAME_PLACE(ofi_object, tables[place], fid_ep, member)
#define SLOT(slot, table, member) SAME_PLACE(ofi_table, slots[slot], table, member)

_Static_assert((int)OFI_CLASS_SCALABLE_ENDPOINT == FI_CLASS_SEP, "class");
_Static_assert((int)OFI_CLASS_ADDRESS_VECTOR == FI_CLASS_AV, "class");
TABLE(OFI_FID, fid.ops);
TABLE(OFI_OPS, ops);
TABLE(OFI_CM, cm);
TABLE(OFI_MSG, msg);
TABLE(OFI_RMA, rma);
TABLE(OFI_TAGGED, tagged);
TABLE(OFI_ATOMIC, atomic);
SLOT(OFI_FID_CLOSE, fi_ops, close);
SLOT(OFI_FID_BIND, fi_ops, bind);
SLOT(OFI_FID_CONTROL, fi_ops, control);
SLOT(OFI_FABRIC_DOMAIN, fi_ops_fabric, domain);
SLOT(OFI_DOMAIN_AV_OPEN, fi_ops_domain, av_open);
SLOT(OFI_DOMAIN_ENDPOINT, fi_ops_domain, endpoint);
SLOT(OFI_DOMAIN_SCALABLE_ENDPOINT, fi_ops_domain, scalable_ep);
SLOT(OFI_AV_LOOKUP, fi_ops_av, lookup);
SLOT(OFI_ENDPOINT_TX_CONTEXT, fi_ops_ep, tx_ctx);
SLOT(OFI_CM_GETNAME, fi_ops_cm, getname);
SAME_PLACE(ofi_info, domain, fi_info, domain_attr);
SAME_PLACE(ofi_info, fabric, fi_info, fabric_attr);
SAME_PLACE(ofi_av_attributes, rx_context_bits, fi_av_attr, rx_ctx_bits);
SAME_PLACE(ofi_message, peer, fi_msg, addr);
SAME_PLACE(ofi_message, peer, fi_msg_rma, addr);
SAME_PLACE(ofi_message, peer, fi_msg_tagged, addr);
SAME_PLACE(ofi_message, peer, fi_msg_atomic, addr);

int main(void)
{
    return 0;
}

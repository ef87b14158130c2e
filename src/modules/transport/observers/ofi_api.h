/* The part of libfabric's stable ABI that we use, declared here so that neither its headers nor its
 * library are needed. Each object points to tables of functions, which only grow. */
#ifndef PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_API_H
#define PVARIUM_MODULES_TRANSPORT_OBSERVERS_OFI_API_H

#include <stddef.h>
#include <stdint.h>

typedef void ofi_function(void);

enum {
    OFI_CLASS_SCALABLE_ENDPOINT = 4,
    OFI_CLASS_ADDRESS_VECTOR = 11,
    OFI_MOST_SLOTS = 31,
    OFI_LONGEST_NAME = 256
};

/* The tables of an object, in order. Only an endpoint has those after OFI_OPS. */
enum ofi_table_place {
    OFI_FID,
    OFI_OPS,
    OFI_CM,
    OFI_MSG,
    OFI_RMA,
    OFI_TAGGED,
    OFI_ATOMIC,
    OFI_TABLES
};

/* Places of functions in the tables. Those of the sends are in ofi_sends.def. */
enum {
    OFI_FID_CLOSE = 0,
    OFI_FID_BIND = 1,
    OFI_FID_CONTROL = 2,
    OFI_FABRIC_DOMAIN = 0,
    OFI_DOMAIN_AV_OPEN = 0,
    OFI_DOMAIN_ENDPOINT = 2,
    OFI_DOMAIN_SCALABLE_ENDPOINT = 3,
    OFI_AV_LOOKUP = 4,
    OFI_ENDPOINT_TX_CONTEXT = 3,
    OFI_CM_GETNAME = 1
};

struct ofi_table {
    size_t size; /* in bytes, which ends most tables early */
    ofi_function *slots[OFI_MOST_SLOTS];
};

struct ofi_object {
    size_t class;
    void *context;
    const struct ofi_table *tables[OFI_TABLES];
};

struct ofi_info {
    void *next;
    uint64_t caps, mode;
    uint32_t address_format;
    size_t source_size, destination_size;
    void *source, *destination, *handle, *tx, *rx, *endpoint;
    struct {
        void *domain;
        const char *name;
    } * domain;
    struct {
        void *fabric;
        const char *name, *provider;
    } * fabric;
};

struct ofi_av_attributes {
    int type;
    int rx_context_bits;
};

/* How the argument of each sendmsg, writemsg and the like begins. */
struct ofi_message {
    const void *vector, *descriptors;
    size_t count;
    uint64_t peer;
};

#endif

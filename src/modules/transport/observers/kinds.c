#include "modules/transport/observers/kinds.h"

#include "common/text.h"

/* The last row of a list is empty. */
struct kind {
    const char *kind, *names;
};

/* What follows a semicolon is a device, or a utility provider on top. */
static const char *look_up(const char *name, const struct kind *kinds)
{
    for (; kinds->kind; kinds++)
        if (text_lists(kinds->names, name, strcspn(name, ";")))
            return kinds->kind;
    return "unknown";
}

const char *kind_of_ucx_lane(const char *lane)
{
    static const struct kind kinds[] = {
        {"self", "self"},
        {"shared-memory", "sysv,posix,cma,knem,xpmem"},
        {"tcp", "tcp"},
        {"rdma", "rc_verbs,rc_mlx5,dc_mlx5,ud_verbs,ud_mlx5,gga_mlx5,srd"},
        {0}};
    return look_up(lane, kinds);
}

/* psm3, ucx, mlx and lnx are left out: each may run over TCP as well as over RDMA. */
const char *kind_of_ofi_provider(const char *provider)
{
    static const struct kind kinds[] = {{"shared-memory", "shm,sm2"},
                                        {"tcp", "tcp,net,sockets"},
                                        {"rdma", "verbs,psm,psm2,opx,cxi,efa,gni"},
                                        {0}};
    return look_up(provider, kinds);
}

/* So are uct and ofi. */
const char *kind_of_btl(const char *btl)
{
    static const struct kind kinds[] = {{"self", "self"},
                                        {"shared-memory", "sm,smcuda,vader"},
                                        {"tcp", "tcp"},
                                        {"rdma", "openib,ugni"},
                                        {0}};
    return look_up(btl, kinds);
}

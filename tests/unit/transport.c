/* The parts of the observers that need no MPI. */
#include "common/array.h"
#include "modules/transport/channels.h"
#include "modules/transport/observers/kinds.h"
#include "modules/transport/observers/ofi_hook.h"
#include "modules/transport/observers/ucx_lanes.h"
#include "mpi/quirks.h"
#include "unit.h"

static void check_lanes(const char *info, const char *name, const char *kind, bool has_tcp)
{
    struct ucx_lanes lanes = {0};
    char buffer[UCX_METHOD_NAME_SIZE];
    ucx_lanes_parse(&lanes, info);
    const struct method *method = channels_intern(ucx_lanes_method(&lanes, buffer));
    assert_string_equal(method->name, name);
    assert_string_equal(method->kind, kind);
    assert_int_equal(ucx_lanes_have_tcp(&lanes), has_tcp);
}

TEST(lanes_name_the_method)
{
    check_lanes("#   lane[0]:  2:sysv/memory.0 md[2]   -> md[2]/sysv/sysdev[255] am am_bw#0\n"
                "#   lane[1]:  3:posix/memory.0 md[3]  -> md[3]/posix/sysdev[255]\n"
                "#   lane[2]:  4:cma/memory.0 md[4]    -> md[4]/cma/sysdev[255] rma_bw#0\n",
                "ucx=sysv;memory,cma;memory", "shared-memory", false);
    check_lanes("# lane[0]: 1:tcp/eth0.100.0 md[1] -> md[1]/tcp rma_bw#0 wireup\n"
                "# lane[1]: 5:rc_mlx5/mlx5_0:1.0 md[4] -> md[4]/ib rma_bw#1 am",
                "ucx=rc_mlx5;mlx5_0:1,tcp;eth0.100", "rdma", true);
    check_lanes("# lane[0]: 1:novel/dev.0 md[1] am\n", "ucx=novel;dev", "unknown", false);
}

TEST(unexpected_lane_text_gives_unknown)
{
    static const char *const texts[] = {"", "lane[", "lane[0]: cm tcp am\n",
                                        "lane[0]: 1:tcp/eth0.0 rma_bw#0\n",
                                        "lane[0]: 1:tcp/eth0.0 am\nlane[1]: ??? rma_bw#0\n"};
    for (int i = 0; i < ARRAY_LENGTH(texts); i++)
        check_lanes(texts[i], "unknown", "unknown", false);
}

TEST(only_whole_names_have_a_kind)
{
    assert_string_equal(kind_of_ucx_lane("dc_mlx5;mlx5_0:1"), "rdma");
    assert_string_equal(kind_of_ucx_lane("srd;rdmap0s6:1"), "rdma");
    assert_string_equal(kind_of_ucx_lane("tcp2;eth0"), "unknown");
    static const char *const fabrics[] = {"verbs;ofi_rxm", "psm2", "opx", "cxi", "efa"};
    for (int i = 0; i < ARRAY_LENGTH(fabrics); i++)
        assert_string_equal(kind_of_ofi_provider(fabrics[i]), "rdma");
    assert_string_equal(kind_of_ofi_provider("tcp;ofi_rxm"), "tcp");
    assert_string_equal(kind_of_ofi_provider("psm3"), "unknown");
    assert_string_equal(kind_of_ofi_provider(""), "unknown");
    assert_string_equal(kind_of_btl("vader"), "shared-memory");
    assert_string_equal(kind_of_btl("s"), "unknown");
}

TEST(only_known_versions_have_their_log_read)
{
    assert_true(pmpi_quirks_of("Open MPI 4.1.4").logs_choice_of_btl);
    assert_true(pmpi_quirks_of("Open MPI 5.0.11").logs_choice_of_btl);
    assert_false(pmpi_quirks_of("Open MPI 6.0.0").logs_choice_of_btl);
    assert_false(pmpi_quirks_of("Open MPI 3.1.6").logs_choice_of_btl);
}

TEST(sends_count_once_and_only_while_listening)
{
    const struct method *way = channels_intern((struct method){"way", "tcp", "observed", 0, NULL});
    uint64_t address = channel_address_of("peer", 4);
    assert_int_equal(channel_address_of("peer\0\0", 7), address);
    struct channel *channel = channel_open(address, way);
    channel_note_send(channel);
    assert_null(channel_sent_by(address));

    channels_set_listening(true);
    for (int i = 0; i < 3; i++) {
        channel_note_send(channel);
        channel_note_send(NULL);
    }
    assert_ptr_equal(channel_sent_by(address), way);
    assert_int_equal(channels_count_sent(), 2);
    channels_forget_sends();
    assert_null(channel_sent_by(address));
    assert_int_equal(channels_count_sent(), 0);
}

static void ours(void)
{
}

static const struct ofi_patch patches[] = {{OFI_OPS, 0, ours}, {OFI_OPS, 2, ours}, {0}};

static struct ofi_table table_of(int slots)
{
    return (struct ofi_table){sizeof(size_t) + slots * sizeof(void *), {abort, abort, abort}};
}

TEST(a_hook_leaves_the_providers_table_as_it_is)
{
    const struct ofi_table table = table_of(2);
    struct ofi_object first = {.tables[OFI_OPS] = &table}, second = first;
    ofi_hook_install(&first, patches, NULL);
    ofi_hook_install(&first, patches, &first);
    ofi_hook_install(&second, patches, &first);
    assert_ptr_equal(first.tables[OFI_OPS], second.tables[OFI_OPS]);
    assert_ptr_equal(ofi_hook_of(&first, OFI_OPS)->owner, &first);
    assert_ptr_equal(OFI_ORIGINAL(ofi_hook_of(&first, OFI_OPS), 0, ours), abort);
    assert_ptr_equal(ofi_function_of(&first, OFI_OPS, 0), ours);
    assert_ptr_equal(ofi_function_of(&first, OFI_OPS, 1), abort);
    assert_null(ofi_function_of(&first, OFI_OPS, 2));
    ofi_hook_remove(&first, patches);
    assert_ptr_equal(first.tables[OFI_OPS], &table);
}

TEST(an_unexpected_table_is_not_hooked)
{
    const struct ofi_table tables[] = {{0}, table_of(OFI_MOST_SLOTS + 1)};
    for (int i = 0; i <= ARRAY_LENGTH(tables); i++) {
        const struct ofi_table *table = i < ARRAY_LENGTH(tables) ? &tables[i] : NULL;
        struct ofi_object object = {.tables[OFI_OPS] = table};
        ofi_hook_install(&object, patches, NULL);
        assert_ptr_equal(object.tables[OFI_OPS], table);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lanes_name_the_method),
        cmocka_unit_test(unexpected_lane_text_gives_unknown),
        cmocka_unit_test(only_whole_names_have_a_kind),
        cmocka_unit_test(only_known_versions_have_their_log_read),
        cmocka_unit_test(sends_count_once_and_only_while_listening),
        cmocka_unit_test(a_hook_leaves_the_providers_table_as_it_is),
        cmocka_unit_test(an_unexpected_table_is_not_hooked),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

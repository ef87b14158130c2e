#include "profile/dump/efficiency_key.h"

#include "profile/dump/json_values.h"

const struct member efficiency_members[] = {MUST("parallel", AMOUNT),
                                            MUST("load_balance", AMOUNT),
                                            MUST("communication", AMOUNT),
                                            MAY("seconds", AMOUNT),
                                            {0}};

void efficiency_key_set(json_t *object, struct useful_time time)
{
    struct efficiency efficiency = efficiency_of(time);
    if (useful_time_is_known(time))
        json_object_set_new(object, "efficiency",
                            json_pack("{s:o, s:o, s:o, s:o}", "parallel",
                                      json_from_double(efficiency.parallel), "load_balance",
                                      json_from_double(efficiency.load_balance), "communication",
                                      json_from_double(efficiency.communication), "seconds",
                                      json_from_double(time.run_time)));
}

struct efficiency efficiency_key_read(const json_t *value)
{
    return (struct efficiency){MIN(json_number_at(value, "parallel"), 1),
                               MIN(json_number_at(value, "load_balance"), 1),
                               MIN(json_number_at(value, "communication"), 1)};
}

/* pvarium.h: publish a library's own variables and events through MPI_T, and mark regions.
 *
 *     static uint64_t jobs;
 *     static const struct pvarium_row rows[] = {
 *         PVARIUM_PVAR(PVARIUM_COUNTER, "queue_jobs", &jobs, "jobs", "Jobs taken."),
 *     };
 *     static const struct pvarium_table table = PVARIUM_TABLE("queue", rows);
 *
 *     pvarium_publish(&table, NULL, 0);
 *     pvarium_add(&jobs, 1);
 *     pvarium_withdraw(&table);
 *
 * It needs no mpi.h and no -lpvarium, only GCC or Clang, as C99, C++11 or later. Without pvarium
 * in the process nothing is published, and the storage works all the same. The library owns the
 * storage and zeroes any struct in it before use. Every function is thread-safe, and all but
 * pvarium_publish, pvarium_withdraw and those of regions are async-signal-safe. Names that end in _
 * are private. */
#ifndef PVARIUM_H
#define PVARIUM_H

#include <dlfcn.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
#define PVARIUM_NULL_ nullptr
#define PVARIUM_CAST_(type, value) static_cast<type>(value)
#else
#define PVARIUM_NULL_ NULL
#define PVARIUM_CAST_(type, value) ((type)(value))
#endif

/* What pvarium_publish and the callbacks return. */
enum pvarium_status {
    PVARIUM_OK,
    PVARIUM_ABSENT, /* pvarium is not in this process */
    PVARIUM_INVALID,
    PVARIUM_NO_MEMORY,
    PVARIUM_NOT_NOW, /* a cvar cannot be set now, but may be later */
    PVARIUM_NEVER    /* a cvar cannot be set any more */
};

/* ---- Storage ---- */

/* Adds to a 64-bit unsigned number. One locked instruction on x86-64. */
#define pvarium_add(total, amount)                                                                 \
    PVARIUM_CAST_(void, __atomic_fetch_add((total), (amount), __ATOMIC_RELAXED))

static inline void pvarium_add_double(double *total, double amount)
{
    double seen, sum;
    __atomic_load(total, &seen, __ATOMIC_RELAXED);
    do
        sum = seen + amount;
    while (!__atomic_compare_exchange(total, &seen, &sum, 1, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
}

/* Read and set a number that a tool may be writing or reading in another thread. */
#ifdef __cplusplus
extern "C++" {
template <typename T> static inline T pvarium_load(const T *number)
{
    T value;
    __atomic_load(number, &value, __ATOMIC_RELAXED);
    return value;
}

template <typename T> static inline void pvarium_store(T *number, decltype(T()) value)
{
    __atomic_store(number, &value, __ATOMIC_RELAXED);
}
}
#else
#define pvarium_load(number)                                                                       \
    __extension__({                                                                                \
        __typeof__((void)0, *(number)) pvarium_loaded_;                                            \
        __atomic_load((number), &pvarium_loaded_, __ATOMIC_RELAXED);                               \
        pvarium_loaded_;                                                                           \
    })
#define pvarium_store(number, value)                                                               \
    __extension__({                                                                                \
        __typeof__(*(number)) pvarium_stored_ = (value);                                           \
        __atomic_store((number), &pvarium_stored_, __ATOMIC_RELAXED);                              \
    })
#endif

/* pvarium's foothold in the storage of one row. */
struct pvarium_watch_ {
    unsigned watchers;
    void *link;
};

static inline int pvarium_is_watched_(const struct pvarium_watch_ *watch)
{
    return __atomic_load_n(&watch->watchers, __ATOMIC_SEQ_CST) != 0;
}

/* Times intervals. Each of a tool's handles sums those that begin and end while it is started, and
 * no clock is read while none is. */
struct pvarium_timer {
    struct pvarium_watch_ watch_;
    uint64_t (*begin_)(void);
    void (*end_)(struct pvarium_timer *timer, uint64_t began);
};

/* Give the result to pvarium_timer_end. Intervals may overlap. */
static inline uint64_t pvarium_timer_begin(struct pvarium_timer *timer)
{
    return pvarium_is_watched_(&timer->watch_) ? pvarium_load(&timer->begin_)() : 0;
}

static inline void pvarium_timer_end(struct pvarium_timer *timer, uint64_t began)
{
    if (began != 0)
        (pvarium_load(&timer->end_))(timer, began);
}

/* The use of a resource. Unlike a plain number it can also serve one row of each watermark class,
 * since a change reaches every started handle. Read `value` with pvarium_load. */
struct pvarium_level {
    uint64_t value;
    struct pvarium_watch_ high_, low_;
    void (*notify_)(struct pvarium_level *level, uint64_t value);
};

static inline void pvarium_level_changed_(struct pvarium_level *level, uint64_t value)
{
    if (pvarium_is_watched_(&level->high_) || pvarium_is_watched_(&level->low_))
        (pvarium_load(&level->notify_))(level, value);
}

static inline void pvarium_level_set(struct pvarium_level *level, uint64_t value)
{
    __atomic_store_n(&level->value, value, __ATOMIC_SEQ_CST);
    pvarium_level_changed_(level, value);
}

static inline void pvarium_level_add(struct pvarium_level *level, int64_t change)
{
    uint64_t step = PVARIUM_CAST_(uint64_t, change);
    pvarium_level_changed_(level, __atomic_add_fetch(&level->value, step, __ATOMIC_SEQ_CST));
}

/* The same for a double, which must not be negative. */
struct pvarium_double_level {
    struct pvarium_level bits_;
};

static inline void pvarium_double_level_set(struct pvarium_double_level *level, double value)
{
    uint64_t bits = 0;
    if (value > 0)
        __builtin_memcpy(&bits, &value, sizeof bits);
    pvarium_level_set(&level->bits_, bits);
}

static inline double pvarium_double_level_get(const struct pvarium_double_level *level)
{
    uint64_t bits = pvarium_load(&level->bits_.value);
    double value;
    __builtin_memcpy(&value, &bits, sizeof value);
    return value;
}

/* What a tool's callback must put up with at the place where an event is raised. */
enum pvarium_safety {
    PVARIUM_REQUIRE_NONE,
    PVARIUM_REQUIRE_MPI_RESTRICTED, /* it must not call MPI, except for MPI_T */
    PVARIUM_REQUIRE_THREAD_SAFE,
    PVARIUM_REQUIRE_ASYNC_SIGNAL_SAFE
};

struct pvarium_event {
    struct pvarium_watch_ watch_;
    void (*raise_)(struct pvarium_event *event, const void *record, enum pvarium_safety safety);
};

/* Whether any tool listens, so that a costly record need not be made in vain. */
static inline int pvarium_is_heard(const struct pvarium_event *event)
{
    return pvarium_is_watched_(&event->watch_);
}

/* Calls the tools' callbacks before it returns. `record` is the struct that the row describes. */
static inline void pvarium_raise(struct pvarium_event *event, const void *record,
                                 enum pvarium_safety safety)
{
    if (pvarium_is_heard(event))
        (pvarium_load(&event->raise_))(event, record, safety);
}

/* ---- Callbacks ----
 * They run in the tool's thread, a reader perhaps in a signal handler. For a dump, readers run in
 * MPI_Finalize. The environment's change comes inside pvarium_publish. Callbacks that are under way
 * are waited for by pvarium_withdraw, and on their communicator by MPI_Comm_free and MPI_Finalize.
 * So hold no lock in any of those calls that a callback takes. */

struct pvarium_query {
    size_t size; /* of this struct, which may grow */
    const char *name;
    void *context;
    const void *comm; /* points to an MPI_Comm if the row is PVARIUM_PER_COMM */
    int count;        /* of the values to write; 0 when asking for the length */
};

/* How many values a new handle has, or for a string how many bytes. Negative to refuse it. */
typedef int pvarium_length_function(const struct pvarium_query *query);

/* A reader writes query->count values and returns a status. T is int, int64_t, uint64_t, double,
 * or char for a string:    int reader(const struct pvarium_query *query, T *values); */

/* A value that is about to be stored in a cvar, by a tool or from the environment. */
struct pvarium_change {
    size_t size;
    const char *name;
    void *context;
    int64_t integer; /* also a boolean or an enum's value */
    double real;
    const char *string;
};

/* Returns PVARIUM_OK to have it stored. Changes of one cvar come one at a time. */
typedef int pvarium_change_function(const struct pvarium_change *change);

/* ---- Tables ---- */

/* The first argument of a pvar's row is a class, with any options joined by |. */
#define PVARIUM_STATE 0x01U
#define PVARIUM_LEVEL 0x02U
#define PVARIUM_SIZE 0x03U
#define PVARIUM_PERCENTAGE 0x04U
#define PVARIUM_HIGHWATERMARK 0x05U
#define PVARIUM_LOWWATERMARK 0x06U
#define PVARIUM_COUNTER 0x07U
#define PVARIUM_AGGREGATE 0x08U
#define PVARIUM_TIMER 0x09U
#define PVARIUM_GENERIC 0x0aU

#define PVARIUM_NO_RESET 0x100U   /* tools cannot reset or write their handles */
#define PVARIUM_STARTABLE 0x200U  /* counts only once started, as timers and watermarks do */
#define PVARIUM_CONTINUOUS 0x400U /* counts from the handle's allocation, as the others do */
#define PVARIUM_PER_COMM 0x800U   /* a callback that is bound to a communicator */

/* The first argument of a cvar's row is a scope, perhaps with PVARIUM_BEFORE_INIT. */
#define PVARIUM_SCOPE_CONSTANT 0x11U
#define PVARIUM_SCOPE_READONLY 0x12U /* only the environment and the library set it */
#define PVARIUM_SCOPE_LOCAL 0x13U
#define PVARIUM_SCOPE_GROUP 0x14U
#define PVARIUM_SCOPE_GROUP_EQ 0x15U
#define PVARIUM_SCOPE_ALL 0x16U
#define PVARIUM_SCOPE_ALL_EQ 0x17U

#define PVARIUM_BEFORE_INIT 0x1000U /* tools cannot write it once MPI_Init has begun */

/* An array whose items may grow. */
struct pvarium_list {
    const void *items;
    size_t item_size;
    size_t count;
};

struct pvarium_item {
    const char *name;
    int value;
};

struct pvarium_enum {
    size_t size;
    const char *name;
    struct pvarium_list items;
};

struct pvarium_field {
    const char *name;
    unsigned type;
    size_t offset;
};

/* Make rows with the macros below. In a table that is built at run time, `context` may be set
 * afterwards. */
struct pvarium_row {
    unsigned kind, flags;
    const char *name, *description, *unit, *parent;
    struct pvarium_source_ {
        unsigned type;
        size_t count, stride;
        void *storage;
        void (*read)(void);
        pvarium_length_function *length;
    } source;
    const struct pvarium_enum *choices;
    struct pvarium_range_ {
        int64_t low, high;
        double real_low, real_high;
    } range;
    pvarium_change_function *change;
    struct pvarium_list fields;
    void *context;
};

struct pvarium_table {
    size_t size;
    const char *provider; /* the library's name, as dumps show it */
    struct pvarium_list rows;
};

/* A table of an array of rows, or of `count` rows behind a pointer. */
#define PVARIUM_TABLE(provider, rows) PVARIUM_TABLE_OF(provider, rows, PVARIUM_COUNT_(rows))
#define PVARIUM_TABLE_OF(provider, rows, count)                                                    \
    {                                                                                              \
        sizeof(struct pvarium_table), (provider), PVARIUM_LIST_(pvarium_row, rows, count)          \
    }

/* An enum of an array of items. */
#define PVARIUM_ENUM(name, items)                                                                  \
    {                                                                                              \
        sizeof(struct pvarium_enum), (name),                                                       \
            PVARIUM_LIST_(pvarium_item, items, PVARIUM_COUNT_(items))                              \
    }

/* Holds the rows that follow it. `parent` is NULL, or names a category that came before. */
#define PVARIUM_CATEGORY(name, parent, description)                                                \
    {                                                                                              \
        PVARIUM_ROW_CATEGORY_, 0, (name), (description), PVARIUM_NULL_, (parent),                  \
            PVARIUM_SOURCE_(0, 0, 0, PVARIUM_NULL_), PVARIUM_NULL_, PVARIUM_NO_RANGE_,             \
            PVARIUM_NULL_, PVARIUM_NO_LIST_, PVARIUM_NULL_                                         \
    }

/* `storage` points to an int, int64_t, uint64_t or double, or to one of the structs above. It
 * is not const. The long long types count as 64 bits. */
#define PVARIUM_PVAR(class_, name, storage, unit, description)                                     \
    PVARIUM_PVAR_ARRAY(class_, name, storage, 1, unit, description)

/* `count` of those, or a string in `count` chars. */
#define PVARIUM_PVAR_ARRAY(class_, name, storage, count, unit, description)                        \
    PVARIUM_PVAR_(class_, name, description, unit, PVARIUM_NULL_, PVARIUM_NULL_,                   \
                  PVARIUM_STORED_(storage, count))

/* A state whose int has named values. */
#define PVARIUM_PVAR_ENUM(name, storage, choices, description)                                     \
    PVARIUM_PVAR_(PVARIUM_STATE, name, description, PVARIUM_NULL_, choices, PVARIUM_NULL_,         \
                  PVARIUM_STORED_(PVARIUM_AS_(int *, storage), 1))

/* `length` is NULL for a single number. A counter's reader gives the total so far. */
#define PVARIUM_PVAR_CALLBACK(class_, name, reader, length, context, unit, description)            \
    PVARIUM_PVAR_(class_, name, description, unit, PVARIUM_NULL_, context,                         \
                  {PVARIUM_READER_TYPE_(reader), 1, 0, PVARIUM_NULL_, PVARIUM_ERASED_(reader),     \
                   PVARIUM_AS_(pvarium_length_function *, length)})

/* What a cvar's storage holds is its default, and the environment variable of its name overrides
 * that when it is published. `change` may be NULL. `storage` points to an int or an int64_t. */
#define PVARIUM_CVAR_INT(scope, name, storage, low, high, change, description)                     \
    PVARIUM_CVAR_(PVARIUM_ROW_INT_, scope, name, description, storage,                             \
                  PVARIUM_ONE_IF_EITHER_(storage, PVARIUM_TYPE_INT_, PVARIUM_TYPE_INT64_),         \
                  PVARIUM_NULL_, change, {(low), (high), 0, 0})

/* `storage` points to a bool or an int. */
#define PVARIUM_CVAR_BOOL(scope, name, storage, change, description)                               \
    PVARIUM_CVAR_(PVARIUM_ROW_BOOL_, scope, name, description, storage,                            \
                  PVARIUM_ONE_IF_EITHER_(storage, PVARIUM_TYPE_INT_, PVARIUM_TYPE_BOOL_),          \
                  PVARIUM_NULL_, change, PVARIUM_NO_RANGE_)

#define PVARIUM_CVAR_ENUM(scope, name, storage, choices, change, description)                      \
    PVARIUM_CVAR_(PVARIUM_ROW_ENUM_, scope, name, description, PVARIUM_AS_(int *, storage), 1,     \
                  choices, change, PVARIUM_NO_RANGE_)

#define PVARIUM_CVAR_DOUBLE(scope, name, storage, low, high, change, description)                  \
    PVARIUM_CVAR_(PVARIUM_ROW_DOUBLE_, scope, name, description, PVARIUM_AS_(double *, storage),   \
                  1, PVARIUM_NULL_, change, {0, 0, (low), (high)})

/* `array` is a char array. If tools may write while other threads read it, copy it in `change`. */
#define PVARIUM_CVAR_STRING(scope, name, array, change, description)                               \
    PVARIUM_CVAR_(PVARIUM_ROW_STRING_, scope, name, description,                                   \
                  &(*PVARIUM_AS_(char(*)[sizeof(array)], &(array)))[0], sizeof(array),             \
                  PVARIUM_NULL_, change, PVARIUM_NO_RANGE_)

/* An int, int64_t, uint64_t or double in the record of an event. */
#define PVARIUM_FIELD(record_type, member)                                                         \
    {                                                                                              \
        PVARIUM_QUOTED_(member),                                                                   \
            PVARIUM_STORAGE_TYPE_(                                                                 \
                &PVARIUM_CAST_(__typeof__(record_type) *, PVARIUM_NULL_)->member),                 \
            offsetof(record_type, member)                                                          \
    }

/* `fields` is an array of PVARIUM_FIELD in the record's order, from its first member on. */
#define PVARIUM_EVENT(name, event, fields, description)                                            \
    {                                                                                              \
        PVARIUM_ROW_EVENT_, 0, (name), (description), PVARIUM_NULL_, PVARIUM_NULL_,                \
            PVARIUM_SOURCE_(0, 1, sizeof *(event), PVARIUM_AS_(struct pvarium_event *, event)),    \
            PVARIUM_NULL_, PVARIUM_NO_RANGE_, PVARIUM_NULL_,                                       \
            PVARIUM_LIST_(pvarium_field, fields, PVARIUM_COUNT_(fields)), PVARIUM_NULL_            \
    }

/* ---- Publishing ---- */

/* What libpvarium.so exports under the name PVARIUM_ENTRY_POINT. It only grows at its end. */
struct pvarium_api {
    size_t size;
    int (*publish)(const struct pvarium_table *table, char *error, size_t error_size);
    void (*withdraw)(const struct pvarium_table *table);
    void (*region_begin)(const char *name);
    void (*region_end)(const char *name);
};

#define PVARIUM_ENTRY_POINT "pvarium_api_v1"

static inline const struct pvarium_api *pvarium_find_api_(void)
{
    /* The null handle is RTLD_DEFAULT, which strict C99 hides. */
    const void *api = dlsym(PVARIUM_NULL_, PVARIUM_ENTRY_POINT);
    if (!api)
        dlerror();
    return PVARIUM_CAST_(const struct pvarium_api *, api);
}

/* Publishes all rows or none, at any time. Returns PVARIUM_OK, PVARIUM_ABSENT, PVARIUM_INVALID or
 * PVARIUM_NO_MEMORY. For the last two, `error` gets a text that names the row, or standard error
 * does if `error` is NULL; else `error` is left empty. Rows and texts are copied. The storage, the
 * callbacks and the address of `table` must last until pvarium_withdraw. */
static inline int pvarium_publish(const struct pvarium_table *table, char *error, size_t error_size)
{
    const struct pvarium_api *api = pvarium_find_api_();
    if (error && error_size > 0)
        error[0] = '\0';
    return api ? api->publish(table, error, error_size) : PVARIUM_CAST_(int, PVARIUM_ABSENT);
}

/* Call it before the storage or the callbacks go away, as at dlclose. It waits for tools that are
 * using them. Indices stay, and open handles get errors. The same rows can be published again, and
 * get their indices back. A table that is not published is ignored. */
static inline void pvarium_withdraw(const struct pvarium_table *table)
{
    const struct pvarium_api *api = pvarium_find_api_();
    if (api)
        api->withdraw(table);
}

/* ---- Regions ---- */

/* Looked up once. NULL also if the pvarium in the process is too old to have regions. */
static inline const struct pvarium_api *pvarium_api_for_regions_(void)
{
    static const struct pvarium_api *found;
    static int is_known;
    if (!__atomic_load_n(&is_known, __ATOMIC_ACQUIRE)) {
        const struct pvarium_api *api = pvarium_find_api_();
        if (api && api->size > offsetof(struct pvarium_api, region_end))
            __atomic_store_n(&found, api, __ATOMIC_RELAXED);
        __atomic_store_n(&is_known, 1, __ATOMIC_RELEASE);
    }
    return __atomic_load_n(&found, __ATOMIC_RELAXED);
}

/* Mark a part of the program, whose time and MPI calls are then also reported apart. Regions nest,
 * and belong to the thread that begins them. The name is copied. */
static inline void pvarium_region_begin(const char *name)
{
    const struct pvarium_api *api = pvarium_api_for_regions_();
    if (api)
        api->region_begin(name);
}

static inline void pvarium_region_end(const char *name)
{
    const struct pvarium_api *api = pvarium_api_for_regions_();
    if (api)
        api->region_end(name);
}

/* ---- How the macros check types and fill rows ---- */

enum pvarium_row_kind_ {
    PVARIUM_ROW_CATEGORY_ = 1,
    PVARIUM_ROW_PVAR_,
    PVARIUM_ROW_EVENT_,
    PVARIUM_ROW_INT_,
    PVARIUM_ROW_BOOL_,
    PVARIUM_ROW_ENUM_,
    PVARIUM_ROW_DOUBLE_,
    PVARIUM_ROW_STRING_
};

enum pvarium_type_ {
    PVARIUM_TYPE_INT_ = 1,
    PVARIUM_TYPE_INT64_,
    PVARIUM_TYPE_UINT64_,
    PVARIUM_TYPE_DOUBLE_,
    PVARIUM_TYPE_CHAR_,
    PVARIUM_TYPE_BOOL_,
    PVARIUM_TYPE_TIMER_,
    PVARIUM_TYPE_LEVEL_,
    PVARIUM_TYPE_DOUBLE_LEVEL_
};

/* clang-format off */
#define PVARIUM_VALUE_TYPES_(X)                                                                    \
    X(int, PVARIUM_TYPE_INT_)                                                                      \
    X(int64_t, PVARIUM_TYPE_INT64_)                                                                \
    X(uint64_t, PVARIUM_TYPE_UINT64_)                                                              \
    X(double, PVARIUM_TYPE_DOUBLE_)                                                                \
    X(char, PVARIUM_TYPE_CHAR_)
#if __SIZEOF_LONG__ == 8
#define PVARIUM_LONG_LONG_TYPES_(X)                                                                \
    X(long long, PVARIUM_TYPE_INT64_)                                                              \
    X(unsigned long long, PVARIUM_TYPE_UINT64_)
#else
#define PVARIUM_LONG_LONG_TYPES_(X)
#endif
#define PVARIUM_STORAGE_TYPES_(X)                                                                  \
    PVARIUM_VALUE_TYPES_(X)                                                                        \
    PVARIUM_LONG_LONG_TYPES_(X)                                                                    \
    X(PVARIUM_BOOL_, PVARIUM_TYPE_BOOL_)                                                           \
    X(struct pvarium_timer, PVARIUM_TYPE_TIMER_)                                                   \
    X(struct pvarium_level, PVARIUM_TYPE_LEVEL_)                                                   \
    X(struct pvarium_double_level, PVARIUM_TYPE_DOUBLE_LEVEL_)

/* NOLINTBEGIN(bugprone-macro-parentheses): these arguments are types */
#ifdef __cplusplus
#define PVARIUM_BOOL_ bool
#define PVARIUM_STORAGE_CASE_(type, code) char (&pvarium_storage_type_(type *))[code];
#define PVARIUM_READER_CASE_(type, code)                                                           \
    char (&pvarium_reader_type_(int (*)(const pvarium_query *, type *)))[code];
extern "C++" {
PVARIUM_STORAGE_TYPES_(PVARIUM_STORAGE_CASE_)
PVARIUM_VALUE_TYPES_(PVARIUM_READER_CASE_)
}
#define PVARIUM_STORAGE_TYPE_(pointer) sizeof(pvarium_storage_type_(pointer))
#define PVARIUM_READER_TYPE_(reader) sizeof(pvarium_reader_type_(reader))
#define PVARIUM_AS_(type, pointer) static_cast<type>(pointer)
#define PVARIUM_ERASED_(reader) reinterpret_cast<void (*)(void)>(reader)
#else
#define PVARIUM_BOOL_ _Bool
#define PVARIUM_STORAGE_CASE_(type, code) , type *: code
#define PVARIUM_READER_CASE_(type, code) , int (*)(const struct pvarium_query *, type *): code
#define PVARIUM_STORAGE_TYPE_(pointer)                                                             \
    (__extension__ _Generic((pointer) PVARIUM_STORAGE_TYPES_(PVARIUM_STORAGE_CASE_)))
#define PVARIUM_READER_TYPE_(reader)                                                               \
    (__extension__ _Generic((reader) PVARIUM_VALUE_TYPES_(PVARIUM_READER_CASE_)))
#define PVARIUM_AS_(type, pointer)                                                                 \
    (__extension__ _Generic((pointer), type: (pointer), void *: (type)(pointer)))
#define PVARIUM_ERASED_(reader) ((void (*)(void))(reader))
#endif

#define PVARIUM_QUOTED_(member) #member
#define PVARIUM_COUNT_(array) (sizeof(array) / sizeof((array)[0]))
#define PVARIUM_ONE_IF_EITHER_(storage, type, other_type)                                          \
    sizeof(char[(1U << PVARIUM_STORAGE_TYPE_(storage) & (1U << type | 1U << other_type)) ? 1 : -1])
#define PVARIUM_NO_RANGE_ {0, 0, 0, 0}
#define PVARIUM_NO_LIST_ {PVARIUM_NULL_, 0, 0}
#define PVARIUM_LIST_(tag, items, count)                                                           \
    {(1 ? (items) : PVARIUM_CAST_(const struct tag *, PVARIUM_NULL_)), sizeof(struct tag),         \
     PVARIUM_CAST_(size_t, count)}
#define PVARIUM_SOURCE_(type, count, stride, storage)                                              \
    {(type), PVARIUM_CAST_(size_t, count), (stride), (storage), PVARIUM_NULL_, PVARIUM_NULL_}
#define PVARIUM_STORED_(storage, count)                                                            \
    PVARIUM_SOURCE_(PVARIUM_STORAGE_TYPE_(storage), count, sizeof *(storage), storage)
#define PVARIUM_PVAR_(class_, name, description, unit, choices, context, ...)                      \
    {PVARIUM_ROW_PVAR_, (class_), (name), (description), (unit), PVARIUM_NULL_, __VA_ARGS__,       \
     (choices), PVARIUM_NO_RANGE_, PVARIUM_NULL_, PVARIUM_NO_LIST_, (context)}
#define PVARIUM_CVAR_(kind, scope, name, description, storage, count, choices, change, ...)        \
    {(kind), (scope), (name), (description), PVARIUM_NULL_, PVARIUM_NULL_,                         \
     PVARIUM_STORED_(storage, count), (choices), __VA_ARGS__,                                      \
     PVARIUM_AS_(pvarium_change_function *, change), PVARIUM_NO_LIST_, PVARIUM_NULL_}
/* NOLINTEND(bugprone-macro-parentheses) */
/* clang-format on */

#endif

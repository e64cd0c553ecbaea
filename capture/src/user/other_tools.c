/* Extrae's and Caliper's annotations, so that annotated programs need no change. Each call is also passed on to the
   real library if the program has it. */
#include <errno.h>

#include "log/symbols.h"
#include "user/events.h"

#define EXTRAE_USER_FUNCTION 60000019
#define EXTRAE_STARTED_BY_INIT 1

/* Set while the real library runs, which may call its own exported functions. */
static RL_THREAD_LOCAL bool is_forwarding;

struct next {
  bool was_sought;
  void *function;
};

static void *find_next(struct next *next, const char *name) {
  if (!RL_LOAD(next->was_sought)) {
    int saved_errno = errno;
    RL_STORE(next->function, rl_find_symbol(name));
    RL_STORE(next->was_sought, true);
    errno = saved_errno;
  }
  return RL_LOAD(next->function);
}

#define NEXT(name) ({ static struct next next; (__typeof__(&name))find_next(&next, #name); })

#define ANNOTATION(name, parameters, arguments, record) \
  RL_EXPORT void name parameters {                      \
    bool is_nested = is_forwarding;                     \
    if (!is_nested) record;                             \
    __typeof__(&name) real = NEXT(name);                \
    is_forwarding = true;                               \
    if (real) real arguments;                           \
    is_forwarding = is_nested;                          \
  }

static void record_events(unsigned count, const unsigned *types, const uint64_t *values) {
  for (unsigned i = 0; i < count; i++) rankline_shim_event(types[i], values[i]);
}

static void record_names(unsigned type, const char *name, unsigned count, const uint64_t *values, char **value_names) {
  rankline_shim_name_event(type, name);
  for (unsigned i = 0; values && value_names && i < count; i++) rankline_shim_name_value(type, values[i], value_names[i]);
}

static bool was_started;

ANNOTATION(Extrae_init, (void), (), was_started = true)
ANNOTATION(Extrae_fini, (void), (), was_started = false)
ANNOTATION(Extrae_flush, (void), (), (void)0)
ANNOTATION(Extrae_shutdown, (void), (), (void)0)
ANNOTATION(Extrae_restart, (void), (), (void)0)
ANNOTATION(Extrae_counters, (void), (), (void)0)
ANNOTATION(Extrae_event, (unsigned type, uint64_t value), (type, value), rankline_shim_event(type, value))
ANNOTATION(Extrae_eventandcounters, (unsigned type, uint64_t value), (type, value), rankline_shim_event(type, value))
ANNOTATION(Extrae_nevent, (unsigned count, unsigned *types, uint64_t *values), (count, types, values),
           record_events(count, types, values))
ANNOTATION(Extrae_neventandcounters, (unsigned count, unsigned *types, uint64_t *values), (count, types, values),
           record_events(count, types, values))
ANNOTATION(Extrae_define_event_type, (unsigned *type, char *name, unsigned *count, uint64_t *values, char **value_names),
           (type, name, count, values, value_names), record_names(*type, name, count ? *count : 0, values, value_names))

/* Fortran's spellings. */
ANNOTATION(extrae_init_, (void), (), was_started = true)
ANNOTATION(extrae_fini_, (void), (), was_started = false)
ANNOTATION(extrae_event_, (unsigned *type, uint64_t *value), (type, value), rankline_shim_event(*type, *value))
ANNOTATION(extrae_eventandcounters_, (unsigned *type, uint64_t *value), (type, value), rankline_shim_event(*type, *value))
ANNOTATION(extrae_nevent_, (unsigned *count, unsigned *types, uint64_t *values), (count, types, values),
           record_events(*count, types, values))

RL_EXPORT int Extrae_is_initialized(void) {
  int (*real)(void) = NEXT(Extrae_is_initialized);
  return real ? real() : was_started ? EXTRAE_STARTED_BY_INIT : 0;
}

RL_EXPORT uint64_t Extrae_user_function(unsigned is_entering) {
  static bool is_named;
  uint64_t caller = is_entering ? (uint64_t)__builtin_return_address(0) : 0;
  if (!__atomic_test_and_set(&is_named, __ATOMIC_RELAXED)) rankline_shim_name_event(EXTRAE_USER_FUNCTION, "User function");
  rankline_shim_event(EXTRAE_USER_FUNCTION, caller);
  uint64_t (*real)(unsigned) = NEXT(Extrae_user_function);
  return real ? real(is_entering) : caller;
}

ANNOTATION(cali_begin_region, (const char *name), (name), rankline_shim_begin(name))
ANNOTATION(cali_end_region, (const char *name), (name), rankline_shim_end(name))

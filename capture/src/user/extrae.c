/* Extrae's annotations, so that annotated programs need no change. Extrae.jl can be given this library in place of
   Extrae's, so every function that it binds is here, also those that record nothing. */
#include <stddef.h>

#include "log/symbols.h"
#include "user/forwarding.h"

#define EXTRAE_USER_FUNCTION 60000019
#define EXTRAE_STARTED_BY_INIT 1

static void record_events(unsigned count, const unsigned *types, const uint64_t *values) {
  for (unsigned i = 0; i < count; i++) rankline_shim_event(types[i], values[i]);
}

/* Extrae.jl passes Julia's array object where its elements belong. That begins with their address, and has their
   number in its second word, or since Julia 1.11 in its third. */
static const uint64_t *elements_of(const uint64_t *values, unsigned count) {
  bool may_be_array = values && count > 0 && values[0] > 1 << 20 && values[0] % 8 == 0 && rl_find_symbol("jl_ver_minor");
  return may_be_array && (values[1] == count || values[2] == count) ? (const uint64_t *)values[0] : values;
}

static void record_names(unsigned type, const char *name, unsigned count, const uint64_t *values, char **value_names) {
  rankline_shim_name_event(type, name);
  values = elements_of(values, count);
  for (unsigned i = 0; values && value_names && i < count; i++) rankline_shim_name_value(type, values[i], value_names[i]);
}

static bool was_started;

RL_ANNOTATION(Extrae_init, (void), (), was_started = true)
RL_ANNOTATION(Extrae_fini, (void), (), was_started = false)
RL_ANNOTATION(Extrae_event, (unsigned type, uint64_t value), (type, value), rankline_shim_event(type, value))
RL_ANNOTATION(Extrae_eventandcounters, (unsigned type, uint64_t value), (type, value), rankline_shim_event(type, value))
RL_ANNOTATION(Extrae_nevent, (unsigned count, unsigned *types, uint64_t *values), (count, types, values),
              record_events(count, types, values))
RL_ANNOTATION(Extrae_neventandcounters, (unsigned count, unsigned *types, uint64_t *values), (count, types, values),
              record_events(count, types, values))
RL_ANNOTATION(Extrae_define_event_type, (unsigned *type, char *name, unsigned *count, uint64_t *values, char **value_names),
              (type, name, count, values, value_names), record_names(*type, name, count ? *count : 0, values, value_names))

struct combined_events {
  int has_counters, has_callers, user_function;
  unsigned count, *types;
  uint64_t *values;
  unsigned communication_count;
  void *communications;
};

RL_ANNOTATION(Extrae_init_CombinedEvents, (struct combined_events *events), (events),
              *events = (struct combined_events){.user_function = -1})
RL_ANNOTATION(Extrae_emit_CombinedEvents, (struct combined_events *events), (events),
              record_events(events->count, events->types, events->values))

/* None of these has more than five arguments, and all are passed in integer registers. */
#define PASSED_ON(name) RL_ANNOTATION(Extrae_##name, (void *a, void *b, void *c, void *d, void *e), (a, b, c, d, e), (void)0)

PASSED_ON(flush)
PASSED_ON(shutdown)
PASSED_ON(restart)
PASSED_ON(counters)
PASSED_ON(previous_hwc_set)
PASSED_ON(next_hwc_set)
PASSED_ON(set_tracing_tasks)
PASSED_ON(set_options)
PASSED_ON(network_counters)
PASSED_ON(network_routes)
PASSED_ON(function_from_address)
PASSED_ON(register_codelocation_type)
PASSED_ON(register_function_address)
PASSED_ON(register_stacked_type)
PASSED_ON(resume_virtual_thread)
PASSED_ON(suspend_virtual_thread)
PASSED_ON(set_threadid_function)
PASSED_ON(set_numthreads_function)
PASSED_ON(set_taskid_function)
PASSED_ON(set_numtasks_function)
PASSED_ON(set_barrier_tasks_function)
PASSED_ON(set_thread_name)
PASSED_ON(init_UserCommunication)

/* Fortran's spellings. */
RL_ANNOTATION(extrae_init_, (void), (), was_started = true)
RL_ANNOTATION(extrae_fini_, (void), (), was_started = false)
RL_ANNOTATION(extrae_event_, (unsigned *type, uint64_t *value), (type, value), rankline_shim_event(*type, *value))
RL_ANNOTATION(extrae_eventandcounters_, (unsigned *type, uint64_t *value), (type, value), rankline_shim_event(*type, *value))
RL_ANNOTATION(extrae_nevent_, (unsigned *count, unsigned *types, uint64_t *values), (count, types, values),
              record_events(*count, types, values))

RL_EXPORT void Extrae_get_version(unsigned *major, unsigned *minor, unsigned *revision) {
  void (*real)(unsigned *, unsigned *, unsigned *) = RL_NEXT(Extrae_get_version);
  *major = *minor = *revision = 0;
  if (real) real(major, minor, revision);
}

RL_EXPORT int Extrae_is_initialized(void) {
  int (*real)(void) = RL_NEXT(Extrae_is_initialized);
  return real ? real() : was_started ? EXTRAE_STARTED_BY_INIT : 0;
}

RL_EXPORT uint64_t Extrae_user_function(unsigned is_entering) {
  static bool is_named;
  uint64_t caller = is_entering ? (uint64_t)__builtin_return_address(0) : 0;
  if (rl_is_preloaded()) {
    if (!__atomic_test_and_set(&is_named, __ATOMIC_RELAXED)) rankline_shim_name_event(EXTRAE_USER_FUNCTION, "User function");
    rankline_shim_event(EXTRAE_USER_FUNCTION, caller);
  }
  uint64_t (*real)(unsigned) = RL_NEXT(Extrae_user_function);
  return real ? real(is_entering) : caller;
}

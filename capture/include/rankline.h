/* Rankline's events for C and C++. There is nothing to link: each call finds the capture library at run time, and does
   nothing when the program is not being recorded. All may be called from any thread, before MPI_Init and after
   MPI_Finalize. With glibc before 2.34, link with -ldl. */
#ifndef RANKLINE_H
#define RANKLINE_H

#include <dlfcn.h>
#include <stdint.h>
#include <string.h>

/* Looks `symbol` up once per call site. A null handle is RTLD_DEFAULT, which needs _GNU_SOURCE by name. */
#define RANKLINE_CALL_(symbol, parameters, arguments)                   \
  static void *cached;                                                  \
  void *found = __atomic_load_n(&cached, __ATOMIC_RELAXED);             \
  void(*function) parameters;                                           \
  if (!found) {                                                         \
    found = dlsym(NULL, symbol);                                        \
    if (!found) (void)dlerror();                                        \
    if (!found) found = &cached;                                        \
    __atomic_store_n(&cached, found, __ATOMIC_RELAXED);                 \
  }                                                                     \
  if (found == &cached) return;                                         \
  memcpy(&function, &found, sizeof function);                           \
  function arguments

/* A marker on this rank's row. A value other than 0, followed by 0, is also drawn as a span. */
static __inline__ void rankline_event(uint32_t type, uint64_t value) {
  RANKLINE_CALL_("rankline_shim_event", (uint32_t, uint64_t), (type, value));
}

/* Names a type of event. One call on any rank names it for the whole trace. */
static __inline__ void rankline_name_event(uint32_t type, const char *name) {
  RANKLINE_CALL_("rankline_shim_name_event", (uint32_t, const char *), (type, name));
}

/* Starts a region of this thread. */
static __inline__ void rankline_begin(const char *name) {
  RANKLINE_CALL_("rankline_shim_begin", (const char *), (name));
}

/* Ends this thread's innermost open region of that name. */
static __inline__ void rankline_end(const char *name) {
  RANKLINE_CALL_("rankline_shim_end", (const char *), (name));
}

/* Marks the start of the next time step or iteration. */
static __inline__ void rankline_step(void) {
  RANKLINE_CALL_("rankline_shim_step", (void), ());
}

#undef RANKLINE_CALL_
#endif

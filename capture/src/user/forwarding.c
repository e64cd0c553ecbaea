#include "user/forwarding.h"

#include <dlfcn.h>
#include <errno.h>

#include "log/symbols.h"

#define OWN_SYMBOL "rankline_shim_event"

RL_THREAD_LOCAL bool rl_is_forwarding;

bool rl_is_preloaded(void) {
  static enum { UNKNOWN, YES, NO } answer;
  if (RL_UNLIKELY(RL_LOAD(answer) == UNKNOWN)) {
    /* Unlike RTLD_DEFAULT, the program's handle does not reach into libraries that were opened privately. */
    void *first = dlsym(dlopen(NULL, RTLD_LAZY), OWN_SYMBOL);
    if (!first) dlerror();
    RL_STORE(answer, first == (void *)rankline_shim_event ? YES : NO);
  }
  return RL_LOAD(answer) == YES;
}

static bool is_in_copy(void *function) {
  Dl_info place, copy_place;
  void *copy = rl_find_symbol(OWN_SYMBOL);
  return copy && dladdr(function, &place) && dladdr(copy, &copy_place) && place.dli_fbase == copy_place.dli_fbase;
}

void *rl_find_next(struct rl_next *next, const char *name) {
  if (!RL_LOAD(next->was_sought)) {
    int saved_errno = errno;
    void *function = rl_find_symbol(name);
    /* A copy passes its calls to the preloaded library, which must not pass them back. */
    RL_STORE(next->function, function && rl_is_preloaded() && is_in_copy(function) ? NULL : function);
    RL_STORE(next->was_sought, true);
    errno = saved_errno;
  }
  return RL_LOAD(next->function);
}

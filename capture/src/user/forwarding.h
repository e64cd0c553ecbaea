/* Another tool's annotation is recorded, and then passed on to that tool's library if the program has it. */
#pragma once
#include "user/events.h"

/* Set while the real library runs, which may call its own exported functions. */
extern RL_THREAD_LOCAL bool rl_is_forwarding;

/* False for a copy of this library that the program has opened by path: that one only passes calls on. */
bool rl_is_preloaded(void);

struct rl_next {
  bool was_sought;
  void *function;
};

void *rl_find_next(struct rl_next *next, const char *name);

#define RL_NEXT(name) ({ static struct rl_next next; (__typeof__(&name))rl_find_next(&next, #name); })

/* Some of these functions return a pointer and others nothing, and passing the register on serves both. */
#define RL_ANNOTATION_THEN(name, parameters, arguments, before, after) \
  RL_EXPORT void *name parameters {                                    \
    bool is_nested = rl_is_forwarding;                                 \
    bool is_recorded = !is_nested && rl_is_preloaded();                \
    if (is_recorded) before;                                           \
    __typeof__(&name) real = RL_NEXT(name);                            \
    rl_is_forwarding = true;                                           \
    void *result = real ? real arguments : NULL;                       \
    rl_is_forwarding = is_nested;                                      \
    if (is_recorded) after;                                            \
    return result;                                                     \
  }

#define RL_ANNOTATION(name, parameters, arguments, record) RL_ANNOTATION_THEN(name, parameters, arguments, record, (void)0)

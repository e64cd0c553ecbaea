/* A program may leave a wrapped call without returning from it: by longjmp, also from a signal handler, by an exception,
   or by being cancelled. The call is then ended in the trace, and the thread goes on recording. */
#pragma once
#include "log/span.h"

/* The thread's outermost wrapped call, from before its first record until after its last. */
extern RL_THREAD_LOCAL struct rl_span *rl_open_span;

/* `abandon` may be NULL. It is given the call and an open batch if the call is left, and must allow for one that was
   only partly begun. */
static inline void rl_span_open(struct rl_span *span, void (*abandon)(struct rl_span *, struct rl_log *)) {
  span->abandon = abandon;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  rl_open_span = span;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  rl_depth = 1;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
}

/* False for a call that was taken to have been left, and has returned after all. */
static inline bool rl_span_is_open(const struct rl_span *span) { return rl_open_span == span; }

static inline void rl_span_close(void) {
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  rl_depth = 0;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  rl_open_span = NULL;
}

/* Goes just before the real call, in the wrapper's own frame, and has the unwinder tell us when it passes that frame.
   A cleanup attribute would do the same, but would load libgcc_s ahead of the newer one that a program may bring. */
#ifdef __GCC_HAVE_DWARF2_CFI_ASM
#define RL_WATCH_UNWINDING() __asm__ volatile(".cfi_personality 0x1b, rl_personality")
#else
#define RL_WATCH_UNWINDING() ((void)0)
#endif

/* CLOCK_MONOTONIC, for events. Reading it is the largest cost of a traced call, so on x86 a thread reads it only now and
   then, and in between adds the processor's ticks since. The result stays within some tens of nanoseconds of the real
   clock, and so follows time namespaces and NTP. */
#pragma once
#include "log/base.h"

#if defined(__x86_64__)
struct rl_clock {
  uint64_t anchor_ticks, anchor_ns;
  uint64_t valid_ticks; /* 0 while ticks cannot be used */
  uint64_t ns_per_tick; /* in units of 2^-32 */
  uint64_t first_ticks, first_ns;
};

extern RL_THREAD_LOCAL struct rl_clock rl_clock;
uint64_t rl_clock_anchor(void);

static inline uint64_t rl_event_ns(void) {
  uint64_t ticks = __builtin_ia32_rdtsc() - rl_clock.anchor_ticks;
  return ticks < rl_clock.valid_ticks ? rl_clock.anchor_ns + (ticks * rl_clock.ns_per_tick >> 32) : rl_clock_anchor();
}
#else
static inline uint64_t rl_event_ns(void) { return rl_now_ns(); }
#endif

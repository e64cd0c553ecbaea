/* The process's threads as the watching thread knows them, and the timers that make them take their own stacks.

   A timer runs on its thread's CPU clock, so it fires only while that thread computes, and never ends a sleep. Its
   signal is SIGURG, which is ignored by default: one that is left over, even after exec, does no harm. */
#pragma once
#include <signal.h>

#include "stacks/ring.h"

#define RL_TIMER_SIGNAL SIGURG

struct rl_thread {
  int tid; /* 0 for a free entry */
  int timer;
  bool has_timer, is_listed, owes_final_stack;
  uint64_t sampled_cpu_ns;
  struct rl_ring *ring;
};

extern struct rl_thread rl_threads[];
extern int rl_thread_count;

#define RL_FOR_EACH_THREAD(thread) \
  for (struct rl_thread *thread = rl_threads; thread < rl_threads + rl_thread_count; thread++) if (thread->tid)

/* Brings the list up to date. The calling thread is left out. */
void rl_list_threads(void);
uint64_t rl_cpu_ns_of(int tid);

/* Where a thread that is asleep in the kernel stands; false for one that runs. `call` is its system call. */
bool rl_is_asleep(int tid, struct rl_registers *registers, long *call);

/* Does nothing for a thread that blocks the signal, or once the program uses that itself. */
void rl_start_timer(struct rl_thread *thread, long period_ns);
void rl_stop_timer(struct rl_thread *thread);
/* For good. Any thread may call it. */
void rl_give_up_timers(void);

void rl_on_timer(int signal_number, siginfo_t *info, void *context);

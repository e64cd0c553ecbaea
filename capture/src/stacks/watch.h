/* What the heartbeat thread does between beats: it notes CPU time, writes out samples, and takes final stacks. */
#pragma once
#include "log/log.h"
#include "stacks/unwind.h"

/* Timers on a CPU clock fire at the kernel's tick, which is seldom shorter. */
#define RL_SAMPLE_PERIOD_NS 4000000

/* The logs of watching threads are numbered from here, and hold no calls. */
#define RL_FIRST_WATCHER_LOG 0x80000000u
extern RL_THREAD_LOCAL bool rl_is_watcher;

/* Says which log the calling thread writes, so that its samples join its calls. */
void rl_note_thread_log(uint32_t log_number);

/* MPI has started, and is about to end. The first adds to the open batch. */
void rl_watch_begin(struct rl_log *log);
void rl_watch_end(void);

/* The heartbeat thread's sleep. */
void rl_watch_for(uint64_t period_ns);

bool rl_is_sampling(void);

/* The calling thread is about to end the process. Returns once its stack is on file; on a request, everybody's. */
void rl_watch_ending(struct rl_registers registers, int cause);

#include "log/heartbeat.h"

#include <pthread.h>

#include "log/file.h"
#include "log/space.h"
#include "stacks/watch.h"

#define FIRST_PERIOD_NS 20000000
#define LAST_PERIOD_NS 999000000
#define TIGHT_DISK_PERIOD_NS 100000000
/* The default is `ulimit -s`, which jobs raise to gigabytes, and it would count against their `ulimit -v`. */
#define STACK_BYTES (8 << 20)

static bool is_beating;

static bool is_wanted(void) { return RL_LOAD(is_beating) && RL_LOAD(rl_file_state) == RL_RECORDING; }

static void *beat(void *unused) {
  rl_depth = 1;
  /* The period stays near a twentieth of the run so far, so that a long job is rarely disturbed. */
  for (long period_ns = FIRST_PERIOD_NS; is_wanted(); period_ns += period_ns / 20) {
    rl_file_review_space();
    long longest_ns = RL_LOAD(rl_is_disk_tight) ? TIGHT_DISK_PERIOD_NS : LAST_PERIOD_NS;
    if (period_ns > longest_ns) period_ns = longest_ns;
    rl_file_note_alive();
    rl_watch_for((uint64_t)period_ns);
  }
  return unused;
}

void rl_heartbeat_start(void) {
  if (rl_is_switched_off("RANKLINE_HEARTBEAT") || __atomic_exchange_n(&is_beating, true, __ATOMIC_ACQ_REL)) return;
  /* The program's signals must keep going to its own threads. */
  sigset_t before;
  rl_block_signals(&before);
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, STACK_BYTES);
  /* The program's thread-local data may not fit in the small stack. */
  if (pthread_create(&thread, &small, beat, NULL) == 0 || pthread_create(&thread, NULL, beat, NULL) == 0) pthread_detach(thread);
  pthread_attr_destroy(&small);
  rl_restore_signals(&before);
}

void rl_heartbeat_stop(void) { RL_STORE(is_beating, false); }

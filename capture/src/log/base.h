/* What every part of the library needs: the clock, a lock, memory that is safe to get anywhere, and warnings. */
#pragma once
#include <sched.h>
#include <signal.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <time.h>

#define RL_EXPORT __attribute__((visibility("default")))
#define RL_THREAD_LOCAL __thread __attribute__((tls_model("initial-exec")))
/* For the steps of the commonest calls: what they call in their own file is inlined. */
#define RL_HOT __attribute__((flatten))
#define RL_UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define RL_LOAD(variable) __atomic_load_n(&(variable), __ATOMIC_ACQUIRE)
#define RL_STORE(variable, value) __atomic_store_n(&(variable), (value), __ATOMIC_RELEASE)
#define RL_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Above zero inside a traced call or the library's own work; calls made there pass through unrecorded. */
extern RL_THREAD_LOCAL int rl_depth;

static inline uint64_t rl_clock_ns(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static inline uint64_t rl_now_ns(void) { return rl_clock_ns(CLOCK_MONOTONIC); }

typedef bool rl_lock;

/* The locks that this thread holds or waits for, which a jump out of a signal handler would otherwise leave locked. */
#define RL_MAX_HELD_LOCKS 8
extern RL_THREAD_LOCAL rl_lock *rl_held_locks[RL_MAX_HELD_LOCKS];
extern RL_THREAD_LOCAL unsigned rl_held_lock_count;

static inline void rl_acquire(rl_lock *lock) {
  rl_held_locks[rl_held_lock_count++ % RL_MAX_HELD_LOCKS] = lock;
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  while (RL_UNLIKELY(__atomic_test_and_set(lock, __ATOMIC_ACQUIRE))) sched_yield();
}

/* Locks are released in the reverse order. */
static inline void rl_release(rl_lock *lock) {
  __atomic_clear(lock, __ATOMIC_RELEASE);
  __atomic_signal_fence(__ATOMIC_SEQ_CST);
  if (rl_held_lock_count && rl_held_locks[(rl_held_lock_count - 1) % RL_MAX_HELD_LOCKS] == lock) rl_held_lock_count--;
}

/* No handler of the program's runs in between, so none can record something or jump away. */
void rl_block_signals(sigset_t *before);
void rl_restore_signals(const sigset_t *before);

/* Zeroed pages, or NULL. File I/O is traced inside allocators and signal handlers, where malloc would deadlock. */
void *rl_map_pages(size_t bytes);

/* Zeroed memory that is never given back, or NULL. */
void *rl_allocate(size_t bytes);

/* Prints one line to standard error. */
__attribute__((format(printf, 1, 2))) void rl_warn(const char *format, ...);

/* Whether an environment variable is set to "0". */
bool rl_is_switched_off(const char *variable);

/* Growing a file past `ulimit -f` raises a signal that kills the job. */
bool rl_fits_size_limit(uint64_t file_bytes);

void rl_base_after_fork(void);

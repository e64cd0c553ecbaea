#include "stacks/watch.h"

#include <errno.h>
#include <linux/futex.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "stacks/call_stack.h"
#include "stacks/final_stacks.h"
#include "stacks/python.h"
#include "stacks/signals.h"
#include "stacks/threads.h"

/* Well within what a ring holds. */
#define DRAIN_PERIOD_NS 50000000
#define REQUEST_PERIOD_NS 250000000
#define MAX_WAIT_NS 500000000
#define MAX_NOTED_LOGS 1024
#define MAX_THREAD_IDS 16384

RL_THREAD_LOCAL bool rl_is_watcher;

static int mpi_tid, watched_pid;
static bool is_sampling, has_stacks, has_watcher;
static uintptr_t main_python_thread;
static int tid_of_log[MAX_NOTED_LOGS];

/* Futexes: how often the watching thread has been called, and up to which call it has done its work. */
static uint32_t calls, calls_served;

/* A program that starts a second MPI session may for a while have two watching threads. */
static rl_lock watcher_lock;

/* One thread at a time hands over its stack here. */
static struct rl_ring ending_ring;
static rl_lock ending_lock;

bool rl_is_sampling(void) { return RL_LOAD(is_sampling); }

void rl_note_thread_log(uint32_t log_number) {
  if (log_number < MAX_NOTED_LOGS) RL_STORE(tid_of_log[log_number], rl_thread_id());
}

static void wait_while(uint32_t *word, uint32_t value, uint64_t most_ns) {
  struct timespec most = {(time_t)(most_ns / 1000000000), (long)(most_ns % 1000000000)};
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, &most, NULL, 0);
}

static void wake(uint32_t *word) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, INT32_MAX, NULL, NULL, 0); }

static void call_watcher(bool waits) {
  uint32_t call = __atomic_add_fetch(&calls, 1, __ATOMIC_ACQ_REL), served;
  wake(&calls);
  uint64_t end_ns = rl_now_ns() + MAX_WAIT_NS, now_ns;
  while (waits && RL_LOAD(has_watcher) && RL_LOAD(rl_file_state) == RL_RECORDING &&
         (served = RL_LOAD(calls_served)) < call && (now_ns = rl_now_ns()) < end_ns)
    wait_while(&calls_served, served, end_ns - now_ns);
}

/* The scheduler's totals for a thread are its time on a core and its time waiting for one. Both are 0 without them. */
static void put_cpu_time(struct rl_log *log) {
  char totals[96] = "";
  const char *at = totals;
  rl_read_task_file(mpi_tid, "schedstat", totals, sizeof totals);
  rl_put_record(log, RL_CPU_TIME, rl_now_ns() - rl_file_origin_ns());
  rl_put(log, rl_clock_ns(CLOCK_PROCESS_CPUTIME_ID));
  rl_put(log, rl_parse_number(&at, 10));
  rl_put(log, rl_parse_number(&at, 10));
}

void rl_watch_begin(struct rl_log *log) {
  if (RL_LOAD(watched_pid)) return;
  const char *sample = getenv("RANKLINE_SAMPLE");
  bool has_heartbeat = !rl_is_switched_off("RANKLINE_HEARTBEAT");
  mpi_tid = rl_thread_id();
  RL_STORE(is_sampling, has_heartbeat && sample && strcmp(sample, "1") == 0);
  has_stacks = has_heartbeat && (rl_are_stacks_wanted() || is_sampling);
  if (has_stacks) {
    rl_find_python();
    if (mpi_tid == getpid()) main_python_thread = rl_python_thread();
    rl_hold_ending_signals();
  }
  put_cpu_time(log);
  RL_STORE(watched_pid, getpid());
  if (is_sampling) call_watcher(true);
}

void rl_watch_end(void) {
  if (!__atomic_exchange_n(&watched_pid, 0, __ATOMIC_ACQ_REL)) return;
  int saved_errno = errno;
  struct rl_log *log = rl_log_begin();
  if (log) {
    put_cpu_time(log);
    rl_log_commit(log);
  }
  if (__atomic_exchange_n(&is_sampling, false, __ATOMIC_ACQ_REL)) call_watcher(true);
  rl_release_signals();
  errno = saved_errno;
}

static void write_thread_ids(void) {
  static int written_tid[MAX_NOTED_LOGS], written_count;
  for (uint32_t number = 0; number < MAX_NOTED_LOGS; number++) {
    int tid = RL_LOAD(tid_of_log[number]);
    struct rl_log *log = tid != written_tid[number] && written_count < MAX_THREAD_IDS ? rl_log_begin() : NULL;
    if (!log) continue;
    rl_put_record(log, RL_THREAD_ID, (uint32_t)tid);
    rl_put(log, number);
    rl_log_commit(log);
    written_tid[number] = tid;
    written_count++;
  }
}

/* A long job's readings grow further apart, so that they stay few. */
static void note_cpu_time(bool is_due) {
  static uint64_t next_ns;
  uint64_t now_ns = rl_now_ns();
  struct rl_log *log = is_due || now_ns >= next_ns ? rl_log_begin() : NULL;
  if (!log) return;
  put_cpu_time(log);
  rl_log_commit(log);
  next_ns = now_ns + DRAIN_PERIOD_NS + (now_ns - rl_file_origin_ns()) / 50;
}

static void tend_timers(void) {
  static bool was_sampling;
  bool is_on = rl_is_sampling();
  if (!is_on && !was_sampling) return;
  was_sampling = is_on;
  write_thread_ids();
  rl_list_threads();
  RL_FOR_EACH_THREAD(thread) {
    /* Most of MPI's own threads never run, and are not worth a timer. */
    bool is_busy = !thread->has_timer && (thread->tid == mpi_tid || rl_cpu_ns_of(thread->tid) > RL_SAMPLE_PERIOD_NS / 2);
    if (!is_on) rl_stop_timer(thread);
    else if (is_busy) rl_start_timer(thread, RL_SAMPLE_PERIOD_NS);
    if (thread->ring) rl_ring_drain(thread->ring);
  }
}

static void serve_ending(void) {
  if (ending_ring.read == RL_LOAD(ending_ring.written)) return;
  const struct rl_taken_stack *stack = &ending_ring.stacks[ending_ring.read % RL_RING_STACKS];
  int tid = stack->tid, cause = stack->cause;
  write_thread_ids();
  rl_ring_drain(&ending_ring);
  note_cpu_time(true);
  if (cause == RL_ON_REQUEST) rl_take_final_stacks(tid, main_python_thread);
}

static void serve_request(void) {
  static uint64_t next_ns;
  if (rl_now_ns() < next_ns) return;
  next_ns = rl_now_ns() + REQUEST_PERIOD_NS;
  if (!rl_are_final_stacks_requested()) return;
  if (has_stacks && RL_LOAD(watched_pid)) {
    write_thread_ids();
    rl_take_final_stacks(0, main_python_thread);
    note_cpu_time(true);
  }
  rl_answer_request();
}

void rl_watch_for(uint64_t period_ns) {
  rl_is_watcher = true;
  RL_STORE(has_watcher, true);
  for (uint64_t end_ns = rl_now_ns() + period_ns;;) {
    uint32_t call = RL_LOAD(calls);
    rl_acquire(&watcher_lock);
    tend_timers();
    serve_ending();
    serve_request();
    if (RL_LOAD(watched_pid)) note_cpu_time(false);
    rl_release(&watcher_lock);
    if (__atomic_exchange_n(&calls_served, call, __ATOMIC_ACQ_REL) != call) wake(&calls_served);
    uint64_t now_ns = rl_now_ns(), left_ns = end_ns - now_ns;
    if (now_ns >= end_ns) return;
    wait_while(&calls, call, rl_is_sampling() && left_ns > DRAIN_PERIOD_NS ? DRAIN_PERIOD_NS : left_ns);
    if (rl_now_ns() >= end_ns && RL_LOAD(calls) == call) return;
  }
}

void rl_watch_ending(struct rl_registers registers, int cause) {
  if (!has_stacks || RL_LOAD(watched_pid) != getpid()) return;
  if (!__atomic_test_and_set(&ending_lock, __ATOMIC_ACQUIRE)) {
    rl_ring_add(&ending_ring, registers, cause, 0);
    rl_release(&ending_lock);
  }
  call_watcher(true);
}

/* For a program that calls exit without MPI_Finalize. */
__attribute__((destructor, noinline)) static void on_exit_process(void) {
  int saved_errno = errno;
  struct rl_registers registers = RL_CALLER_REGISTERS();
  registers.pc--;
  RL_STORE(is_sampling, false);
  rl_watch_ending(registers, RL_ON_EXIT);
  /* The process may end at any moment now, which must not be in the middle of a write. */
  RL_STORE(watched_pid, 0);
  errno = saved_errno;
}

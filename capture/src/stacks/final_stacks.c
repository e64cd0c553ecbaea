/* A signal would wake a sleeping thread, and the hang might then end or move. So the stack of a thread that sleeps is
   read from outside, starting at the registers that /proc shows, and only one that runs gets a timer's signal. */
#include "stacks/final_stacks.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "log/storage.h"
#include "stacks/records.h"
#include "stacks/threads.h"
#include "stacks/watch.h"

#define PATIENCE_NS 300000000
#define STEP_NS 1000000

/* Its CPU clock shows whether it has stayed asleep throughout. */
static bool take_sleeping_stack(int tid, uintptr_t python_thread) {
  struct rl_taken_stack stack = {.tid = tid, .cause = RL_ON_REQUEST};
  struct rl_registers registers;
  long call;
  uint64_t cpu_ns = rl_cpu_ns_of(tid);
  if (!rl_is_asleep(tid, &registers, &call)) return false;
  rl_take_stack(&stack, registers, python_thread);
  if (rl_cpu_ns_of(tid) != cpu_ns) return false;
  rl_write_stack(&stack);
  return true;
}

void rl_take_final_stacks(int done_tid, uintptr_t main_python_thread) {
  rl_list_threads();
  RL_FOR_EACH_THREAD(thread) RL_STORE(thread->owes_final_stack, thread->tid != done_tid);
  bool is_owed = true;
  for (uint64_t end_ns = rl_now_ns() + PATIENCE_NS; is_owed && rl_now_ns() < end_ns;) {
    is_owed = false;
    RL_FOR_EACH_THREAD(thread) {
      if (!thread->owes_final_stack) continue;
      bool is_taken = (thread->ring && rl_ring_drain(thread->ring)) ||
                      take_sleeping_stack(thread->tid, thread->tid == getpid() ? main_python_thread : 0);
      if (is_taken) RL_STORE(thread->owes_final_stack, false);
      else rl_start_timer(thread, RL_SAMPLE_PERIOD_NS);
      is_owed |= !is_taken;
    }
    if (is_owed) nanosleep(&(struct timespec){0, STEP_NS}, NULL);
  }
  RL_FOR_EACH_THREAD(thread) {
    if (!rl_is_sampling()) rl_stop_timer(thread);
    RL_STORE(thread->owes_final_stack, false);
  }
}

static long open_request(void) {
  char path[PATH_MAX + 16];
  const char *own = rl_storage_path(), *slash = strrchr(own, '/');
  snprintf(path, sizeof path, "%.*stake-stacks", slash ? (int)(slash + 1 - own) : 0, own);
  return syscall(SYS_openat, AT_FDCWD, path, O_WRONLY | O_APPEND | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
}

bool rl_are_final_stacks_requested(void) {
  static bool was_there;
  long file = open_request();
  bool is_new = file >= 0 && !was_there;
  was_there = file >= 0;
  if (was_there) syscall(SYS_close, file);
  return is_new;
}

void rl_answer_request(void) {
  long file = open_request();
  if (file < 0) return;
  syscall(SYS_write, file, ".", 1);
  syscall(SYS_close, file);
}

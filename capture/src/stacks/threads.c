#include "stacks/threads.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "stacks/records.h"
#include "stacks/signals.h"
#include "stacks/watch.h"

#define MAX_THREADS 1024

struct rl_thread rl_threads[MAX_THREADS];
int rl_thread_count;

static rl_lock timer_lock;
static bool has_given_up;

/* The kernel's encoding of a thread's CPU clock, as pthread_getcpuclockid makes it. */
static clockid_t cpu_clock_of(int tid) { return (clockid_t)(~(unsigned)tid << 3 | 6); }

uint64_t rl_cpu_ns_of(int tid) {
  struct timespec now = {0};
  clock_gettime(cpu_clock_of(tid), &now);
  return (uint64_t)now.tv_sec * 1000000000u + (uint64_t)now.tv_nsec;
}

static void list_thread(int tid) {
  struct rl_thread *entry = NULL;
  for (struct rl_thread *known = rl_threads; known < rl_threads + rl_thread_count; known++)
    if (known->tid == tid || (!known->tid && !entry)) entry = known;
  if (!entry && rl_thread_count < MAX_THREADS) entry = &rl_threads[rl_thread_count++];
  if (!entry) return;
  entry->tid = tid;
  entry->is_listed = true;
}

void rl_list_threads(void) {
  long folder = syscall(SYS_openat, AT_FDCWD, "/proc/self/task", O_RDONLY | O_DIRECTORY | O_CLOEXEC), length;
  if (folder < 0) return;
  RL_FOR_EACH_THREAD(thread) thread->is_listed = false;
  _Alignas(8) char entries[4096];
  int own = rl_thread_id();
  while ((length = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0) {
    for (const char *at = entries; at < entries + length; at += ((const struct dirent64 *)at)->d_reclen) {
      const char *name = ((const struct dirent64 *)at)->d_name;
      int tid = (int)rl_parse_number(&name, 10);
      if (tid && tid != own) list_thread(tid);
    }
  }
  syscall(SYS_close, folder);
  RL_FOR_EACH_THREAD(thread) {
    if (thread->is_listed) continue;
    rl_stop_timer(thread);
    if (thread->ring) rl_ring_drain(thread->ring);
    *thread = (struct rl_thread){.ring = thread->ring};
  }
}

/* The file reads "running", or a system call's number, perhaps its arguments, the stack pointer and the address. */
bool rl_is_asleep(int tid, struct rl_registers *registers, long *call) {
  char text[256];
  if (!rl_read_task_file(tid, "syscall", text, sizeof text) || text[0] == 'r') return false;
  const char *at = text + (text[0] == '-');
  *call = (long)rl_parse_number(&at, 10) * (text[0] == '-' ? -1 : 1);
  *registers = (struct rl_registers){0};
  while (*at) {
    registers->sp = registers->pc;
    registers->pc = rl_parse_number(&at, 16);
  }
  return registers->sp != 0;
}

/* A thread that blocks the signal may be collecting signals by hand; while in sigwait it seems not to block them. */
static bool takes_signal(int tid) {
  char text[4096];
  const char *mask = rl_read_task_file(tid, "status", text, sizeof text) ? strstr(text, "\nSigBlk:\t") : NULL;
  if (!mask) return false;
  mask += strlen("\nSigBlk:\t");
  if (rl_parse_number(&mask, 16) >> (RL_TIMER_SIGNAL - 1) & 1) return false;
  struct rl_registers registers;
  long call;
  return !rl_is_asleep(tid, &registers, &call) || call != SYS_rt_sigtimedwait;
}

void rl_start_timer(struct rl_thread *thread, long period_ns) {
  if (thread->has_timer || RL_LOAD(has_given_up) || !takes_signal(thread->tid)) return;
  if (!thread->ring && !(thread->ring = rl_map_pages(sizeof *thread->ring))) return;
  struct sigevent event = {.sigev_notify = SIGEV_THREAD_ID, .sigev_signo = RL_TIMER_SIGNAL, .sigev_value.sival_ptr = thread};
  event._sigev_un._tid = thread->tid;
  thread->sampled_cpu_ns = rl_cpu_ns_of(thread->tid);
  rl_acquire(&timer_lock);
  if (!has_given_up && rl_hold_timer_signal())
    thread->has_timer = syscall(SYS_timer_create, cpu_clock_of(thread->tid), &event, &thread->timer) == 0;
  if (thread->has_timer) syscall(SYS_timer_settime, thread->timer, 0, &(struct itimerspec){{0, period_ns}, {0, period_ns}}, NULL);
  rl_release(&timer_lock);
}

static void delete_timer(struct rl_thread *thread) {
  if (thread->has_timer) syscall(SYS_timer_delete, thread->timer);
  thread->has_timer = false;
}

void rl_stop_timer(struct rl_thread *thread) {
  rl_acquire(&timer_lock);
  delete_timer(thread);
  rl_release(&timer_lock);
}

void rl_give_up_timers(void) {
  if (__atomic_exchange_n(&has_given_up, true, __ATOMIC_ACQ_REL)) return;
  rl_acquire(&timer_lock);
  RL_FOR_EACH_THREAD(thread) delete_timer(thread);
  rl_release(&timer_lock);
}

void rl_on_timer(int signal_number, siginfo_t *info, void *context) {
  (void)signal_number;
  struct rl_thread *thread = info->si_value.sival_ptr;
  if (info->si_code != SI_TIMER || thread < rl_threads || thread >= rl_threads + MAX_THREADS) return;
  int saved_errno = errno;
  uint64_t cpu_ns = rl_clock_ns(CLOCK_THREAD_CPUTIME_ID);
  if (RL_LOAD(thread->owes_final_stack)) {
    rl_ring_add(thread->ring, rl_registers_of(context), RL_ON_REQUEST, 0);
  } else if (!rl_depth && rl_is_sampling()) {
    /* The time inside a traced call is known exactly, and so is its stack. */
    rl_ring_add(thread->ring, rl_registers_of(context), RL_ON_SAMPLE, cpu_ns - thread->sampled_cpu_ns);
  }
  thread->sampled_cpu_ns = cpu_ns;
  errno = saved_errno;
}

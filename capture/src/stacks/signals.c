#include "stacks/signals.h"

#include <errno.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/descriptors.h"
#include "stacks/threads.h"
#include "stacks/watch.h"

static const int ENDING_SIGNALS[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTERM, SIGINT};

static struct held {
  bool is_wanted;
  struct sigaction previous;
} held[32];

/* A child of vfork shares this memory, but not the handlers. */
static pid_t owner;

static void on_ending_signal(int number, siginfo_t *info, void *context);

static int real_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  return RL_LIBC(sigaction)(number, action, old);
}

static bool is_own(const struct sigaction *action) {
  return action->sa_sigaction == on_ending_signal || action->sa_sigaction == rl_on_timer;
}

static void release(int number) {
  struct sigaction now;
  if (real_sigaction(number, NULL, &now) == 0 && is_own(&now)) real_sigaction(number, &held[number].previous, NULL);
}

static bool hold(int number) {
  struct sigaction now, own = {.sa_flags = SA_SIGINFO};
  if (!RL_LOAD(held[number].is_wanted) || real_sigaction(number, NULL, &now) != 0) return false;
  if (is_own(&now)) return true;
  /* An ignored signal must stay ignored in the programs that this one starts. */
  if (number == RL_TIMER_SIGNAL ? now.sa_handler != SIG_DFL : now.sa_handler == SIG_IGN) return false;
  held[number].previous = now;
  own.sa_sigaction = number == RL_TIMER_SIGNAL ? rl_on_timer : on_ending_signal;
  own.sa_flags |= number == RL_TIMER_SIGNAL ? SA_RESTART | SA_ONSTACK : now.sa_flags & (SA_RESTART | SA_ONSTACK);
  sigfillset(&own.sa_mask);
  return real_sigaction(number, &own, NULL) == 0;
}

/* A fault comes again by itself when the handler returns. Any other signal is sent again, with the same details. */
static void on_ending_signal(int number, siginfo_t *info, void *context) {
  int saved_errno = errno;
  bool is_crash = number != SIGTERM && number != SIGINT;
  if (getpid() == owner && __atomic_exchange_n(&held[number].is_wanted, false, __ATOMIC_ACQ_REL))
    rl_watch_ending(rl_registers_of(context), is_crash ? number : RL_ON_REQUEST);
  release(number);
  bool is_fault = is_crash && info->si_code > 0 && !(number == SIGBUS && info->si_code == BUS_MCEERR_AO);
  if (!is_fault && syscall(SYS_rt_tgsigqueueinfo, getpid(), rl_thread_id(), number, info) != 0) raise(number);
  errno = saved_errno;
}

void rl_release_signals(void) {
  for (int number = 1; number < (int)RL_COUNT_OF(held); number++)
    if (__atomic_exchange_n(&held[number].is_wanted, false, __ATOMIC_ACQ_REL)) release(number);
}

bool rl_hold_timer_signal(void) {
  RL_STORE(held[RL_TIMER_SIGNAL].is_wanted, owner != 0);
  return hold(RL_TIMER_SIGNAL);
}

/* True if the signal is to be held again afterwards. */
static bool step_aside(int number, bool is_setting) {
  if (number < 1 || number >= (int)RL_COUNT_OF(held) || !owner) return false;
  int saved_errno = errno;
  bool is_owner = getpid() == owner;
  if (is_owner && is_setting && number == RL_TIMER_SIGNAL) rl_give_up_timers();
  release(number);
  errno = saved_errno;
  return is_owner;
}

static void step_back(int number) {
  int saved_errno = errno;
  hold(number);
  errno = saved_errno;
}

RL_EXPORT int sigaction(int number, const struct sigaction *action, struct sigaction *old) {
  bool is_held = step_aside(number, action && action->sa_handler != SIG_DFL);
  int result = real_sigaction(number, action, old);
  if (is_held) step_back(number);
  return result;
}

static sighandler_t set_handler(sighandler_t (*real)(int, sighandler_t), int number, sighandler_t handler) {
  bool is_held = step_aside(number, handler != SIG_DFL);
  sighandler_t old = real(number, handler);
  if (is_held) step_back(number);
  return old;
}

RL_EXPORT sighandler_t signal(int number, sighandler_t handler) { return set_handler(RL_LIBC(signal), number, handler); }

/* What `signal` is in a program compiled as strict ISO C. */
RL_EXPORT sighandler_t __sysv_signal(int number, sighandler_t handler) {
  return set_handler(RL_LIBC(__sysv_signal), number, handler);
}

void rl_hold_ending_signals(void) {
  if (!owner) pthread_atfork(NULL, NULL, rl_release_signals);
  /* Crash handlers call these, and the first call of each uses the loader, whose lock the crash may hold. */
  int saved_errno = errno;
  signal(0, SIG_DFL);
  __sysv_signal(0, SIG_DFL);
  errno = saved_errno;
  owner = getpid();
  for (size_t i = 0; i < RL_COUNT_OF(ENDING_SIGNALS); i++) {
    RL_STORE(held[ENDING_SIGNALS[i]].is_wanted, true);
    hold(ENDING_SIGNALS[i]);
  }
}

#include "log/base.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ARENA_BYTES ((size_t)256 << 10)

RL_THREAD_LOCAL int rl_depth;
RL_THREAD_LOCAL rl_lock *rl_held_locks[RL_MAX_HELD_LOCKS];
RL_THREAD_LOCAL unsigned rl_held_lock_count;

static rl_lock arena_lock;
static char *arena;
static size_t arena_left;

void rl_block_signals(sigset_t *before) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, before);
}

void rl_restore_signals(const sigset_t *before) { pthread_sigmask(SIG_SETMASK, before, NULL); }

void *rl_map_pages(size_t bytes) {
  void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages;
}

void *rl_allocate(size_t bytes) {
  bytes = (bytes + 15) & ~(size_t)15;
  /* Never waits: the holder may be the code that this signal handler has interrupted. */
  if (bytes > ARENA_BYTES / 4 || __atomic_test_and_set(&arena_lock, __ATOMIC_ACQUIRE)) return rl_map_pages(bytes);
  if (bytes > arena_left) {
    arena = rl_map_pages(ARENA_BYTES);
    arena_left = arena ? ARENA_BYTES : 0;
  }
  char *memory = arena;
  if (memory) {
    arena += bytes;
    arena_left -= bytes;
  }
  rl_release(&arena_lock);
  return memory;
}

void rl_base_after_fork(void) {
  arena_left = 0;
  rl_release(&arena_lock);
}

/* A closed pipe or a file size limit on standard error would raise a signal that kills the job. */
static void write_without_signals(const char *text, size_t length) {
  sigset_t fatal, before;
  sigemptyset(&fatal);
  sigaddset(&fatal, SIGPIPE);
  sigaddset(&fatal, SIGXFSZ);
  pthread_sigmask(SIG_BLOCK, &fatal, &before);
  if (syscall(SYS_write, STDERR_FILENO, text, length) < 0 && (errno == EPIPE || errno == EFBIG))
    sigtimedwait(&fatal, NULL, &(struct timespec){0, 0});
  pthread_sigmask(SIG_SETMASK, &before, NULL);
}

void rl_warn(const char *format, ...) {
  int saved_errno = errno;
  char line[1024] = "rankline: ";
  size_t length = strlen(line);
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(line + length, sizeof line - length - 1, format, arguments);
  va_end(arguments);
  length = strlen(line);
  line[length] = '\n';
  write_without_signals(line, length + 1);
  errno = saved_errno;
}

bool rl_is_switched_off(const char *variable) {
  const char *value = getenv(variable);
  return value && strcmp(value, "0") == 0;
}

bool rl_fits_size_limit(uint64_t file_bytes) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY || file_bytes <= limit.rlim_cur;
}

#include "stacks/probe.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel copies the signal set before it looks at `how`, so a bad `how` changes nothing and tells of the address. */
static bool is_word_readable(uintptr_t address) {
  int saved_errno = errno;
  bool is_readable = address >= 4096 && syscall(SYS_rt_sigprocmask, -1, address, NULL, 8) < 0 && errno == EINVAL;
  errno = saved_errno;
  return is_readable;
}

bool rl_is_readable(uintptr_t address, size_t bytes) {
  if (address + bytes < address) return false;
  for (uintptr_t page = address & ~(uintptr_t)4095; page < address + bytes; page += 4096)
    if (!is_word_readable(page)) return false;
  return true;
}

int rl_thread_id(void) { return (int)syscall(SYS_gettid); }

bool rl_read_task_file(int tid, const char *name, char *text, size_t room) {
  char path[64];
  snprintf(path, sizeof path, "/proc/self/task/%d/%s", tid, name);
  long file = syscall(SYS_openat, AT_FDCWD, path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  long length = syscall(SYS_read, file, text, room - 1);
  syscall(SYS_close, file);
  text[length > 0 ? length : 0] = 0;
  return length > 0;
}

uint64_t rl_parse_number(const char **text, unsigned base) {
  const char *at = *text;
  uint64_t value = 0;
  if (base == 16 && at[0] == '0' && at[1] == 'x') at += 2;
  for (;; at++) {
    unsigned digit = *at >= '0' && *at <= '9' ? (unsigned)(*at - '0') : *at >= 'a' ? (unsigned)(*at - 'a' + 10) : base;
    if (digit >= base) break;
    value = value * base + digit;
  }
  *text = *at ? at + 1 : at;
  return value;
}

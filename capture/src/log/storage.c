#include "log/storage.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/falloc.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "log/base.h"
#include "log/folder.h"
#include "log/symbols.h"

/* Out of the way, so that the program gets the descriptor numbers that it would get untraced. */
#define FIRST_DESCRIPTOR 700

static char path[PATH_MAX];
static int descriptor = -1;
static struct stat identity;

static int move_up(int low) {
  int high = fcntl(low, F_DUPFD_CLOEXEC, FIRST_DESCRIPTOR);
  if (high < 0) return low;
  close(low);
  return high;
}

static bool is_trace_file(int candidate) {
  struct stat now;
  return fstat(candidate, &now) == 0 && now.st_dev == identity.st_dev && now.st_ino == identity.st_ino;
}

/* A program may close every descriptor and reuse the number for a file of its own. */
int rl_storage_descriptor(void) {
  int current = RL_LOAD(descriptor);
  if (is_trace_file(current)) return current;
  rl_depth++;
  current = open(path, O_RDWR | O_CLOEXEC);
  if (current >= 0 && !is_trace_file(current)) {
    close(current);
    current = -1;
    errno = ESTALE;
  }
  if (current >= 0) RL_STORE(descriptor, current = move_up(current));
  rl_depth--;
  return current;
}

const char *rl_storage_path(void) { return path; }

int rl_storage_create(int rank, const struct rl_header *header) {
  int created = rl_folder_create(rank, header, path);
  if (created < 0 || fstat(created, &identity) != 0) return errno;
  descriptor = move_up(created);
  return 0;
}

void rl_storage_rename(int rank, const struct rl_header *header) {
  char new_path[PATH_MAX];
  snprintf(new_path, sizeof new_path, "/rank-%d.rkl", rank);
  if (strcmp(strrchr(path, '/') ?: path, new_path) == 0) return;
  int placeholder = rl_folder_create(rank, header, new_path);
  if (placeholder < 0) return;
  close(placeholder);
  if (rename(path, new_path) == 0) memcpy(path, new_path, sizeof path);
  else unlink(new_path);
}

int rl_storage_reserve(uint64_t offset, size_t bytes) {
  if (!rl_fits_size_limit(offset + bytes)) return EFBIG;
  int saved_errno = errno, file = rl_storage_descriptor(), failure = file < 0 ? errno : EINTR;
  while (failure == EINTR) failure = RL_LIBC(posix_fallocate)(file, (off_t)offset, (off_t)bytes);
  errno = saved_errno;
  return failure;
}

/* Straight to the kernel: the C library's calls are wrapped, and are points at which a thread can be cancelled. */
static int transfer(long call, char *data, size_t bytes, uint64_t offset) {
  int saved_errno = errno, file = rl_storage_descriptor(), failure = file < 0 ? errno : 0;
  for (size_t done = 0; done < bytes && !failure;) {
    long moved = syscall(call, file, data + done, bytes - done, offset + done);
    if (moved > 0) done += (size_t)moved;
    else if (moved == 0 || errno != EINTR) failure = moved == 0 ? EIO : errno;
  }
  errno = saved_errno;
  return failure;
}

int rl_storage_write(const void *data, size_t bytes, uint64_t offset) {
  return rl_fits_size_limit(offset + bytes) ? transfer(SYS_pwrite64, (char *)data, bytes, offset) : EFBIG;
}

int rl_storage_read(void *data, size_t bytes, uint64_t offset) { return transfer(SYS_pread64, data, bytes, offset); }

static int outcome(long result, int saved_errno) {
  int failure = result == 0 ? 0 : errno;
  errno = saved_errno;
  return failure;
}

int rl_storage_punch(uint64_t offset, uint64_t bytes) {
  int saved_errno = errno, mode = FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE;
  return outcome(syscall(SYS_fallocate, rl_storage_descriptor(), mode, offset, bytes), saved_errno);
}

int rl_storage_truncate(uint64_t bytes) {
  int saved_errno = errno;
  return outcome(syscall(SYS_ftruncate, rl_storage_descriptor(), bytes), saved_errno);
}

void *rl_storage_map(void *address, size_t bytes, uint64_t offset) {
  int flags = MAP_SHARED | (address ? MAP_FIXED : 0);
  void *mapped = mmap(address, bytes, PROT_READ | PROT_WRITE, flags, rl_storage_descriptor(), (off_t)offset);
  return mapped == MAP_FAILED ? NULL : mapped;
}

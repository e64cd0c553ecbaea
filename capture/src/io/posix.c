/* POSIX file calls. The 64-bit and fortified spellings are recorded under the plain name. */
#include <fcntl.h>
#include <limits.h>
#include <linux/falloc.h>
#include <stdarg.h>
#include <sys/uio.h>
#include <unistd.h>

#include "io/descriptors.h"
#include "stacks/probe.h"

int __open_2(const char *path, int flags);
int __open64_2(const char *path, int flags);
int __openat_2(int folder, const char *path, int flags);
int __openat64_2(int folder, const char *path, int flags);
ssize_t __read_chk(int fd, void *buffer, size_t bytes, size_t room);
ssize_t __pread_chk(int fd, void *buffer, size_t bytes, off_t offset, size_t room);
ssize_t __pread64_chk(int fd, void *buffer, size_t bytes, off_t offset, size_t room);
ssize_t preadv2(int fd, const struct iovec *parts, int n, off_t at, int flags);
ssize_t preadv64v2(int fd, const struct iovec *parts, int n, off_t at, int flags);
ssize_t pwritev2(int fd, const struct iovec *parts, int n, off_t at, int flags);
ssize_t pwritev64v2(int fd, const struct iovec *parts, int n, off_t at, int flags);

#define MODE_AFTER(flags)                                                \
  ({                                                                     \
    va_list rest;                                                        \
    va_start(rest, flags);                                               \
    bool has_mode = flags & O_CREAT || (flags & O_TMPFILE) == O_TMPFILE; \
    mode_t mode = has_mode ? va_arg(rest, mode_t) : 0;                   \
    va_end(rest);                                                        \
    mode;                                                                \
  })

#define OPEN(name, recorded, folder, parameters, arguments)      \
  RL_EXPORT int name parameters {                                \
    struct rl_io io;                                             \
    rl_io_begin_path(&io, RL_CALL_NAME(recorded), folder, path); \
    int descriptor = RL_REAL(name) arguments;                    \
    rl_io_end_open(&io, descriptor);                             \
    return descriptor;                                           \
  }

OPEN(open, "open", AT_FDCWD, (const char *path, int flags, ...), (path, flags, MODE_AFTER(flags)))
OPEN(open64, "open", AT_FDCWD, (const char *path, int flags, ...), (path, flags, MODE_AFTER(flags)))
OPEN(__open_2, "open", AT_FDCWD, (const char *path, int flags), (path, flags))
OPEN(__open64_2, "open", AT_FDCWD, (const char *path, int flags), (path, flags))
OPEN(creat, "creat", AT_FDCWD, (const char *path, mode_t mode), (path, mode))
OPEN(creat64, "creat", AT_FDCWD, (const char *path, mode_t mode), (path, mode))
OPEN(openat, "openat", at, (int at, const char *path, int flags, ...), (at, path, flags, MODE_AFTER(flags)))
OPEN(openat64, "openat", at, (int at, const char *path, int flags, ...), (at, path, flags, MODE_AFTER(flags)))
OPEN(__openat_2, "openat", at, (int at, const char *path, int flags), (at, path, flags))
OPEN(__openat64_2, "openat", at, (int at, const char *path, int flags), (at, path, flags))

#define TRANSFER(name, recorded, direction, asked, parameters, arguments) \
  RL_EXPORT ssize_t name parameters {                                     \
    struct rl_io io;                                                      \
    rl_io_begin(&io, RL_CALL_NAME(recorded), fd, direction, asked);       \
    ssize_t moved = RL_REAL(name) arguments;                              \
    rl_io_end_transfer(&io, moved, false);                                \
    return moved;                                                         \
  }

TRANSFER(read, "read", RL_READS, n, (int fd, void *data, size_t n), (fd, data, n))
TRANSFER(__read_chk, "read", RL_READS, n, (int fd, void *data, size_t n, size_t room), (fd, data, n, room))
TRANSFER(pread, "pread", RL_READS, n, (int fd, void *data, size_t n, off_t at), (fd, data, n, at))
TRANSFER(pread64, "pread", RL_READS, n, (int fd, void *data, size_t n, off_t at), (fd, data, n, at))
TRANSFER(__pread_chk, "pread", RL_READS, n, (int fd, void *data, size_t n, off_t at, size_t room), (fd, data, n, at, room))
TRANSFER(__pread64_chk, "pread", RL_READS, n, (int fd, void *data, size_t n, off_t at, size_t room), (fd, data, n, at, room))
TRANSFER(write, "write", RL_WRITES, n, (int fd, const void *data, size_t n), (fd, data, n))
TRANSFER(pwrite, "pwrite", RL_WRITES, n, (int fd, const void *data, size_t n, off_t at), (fd, data, n, at))
TRANSFER(pwrite64, "pwrite", RL_WRITES, n, (int fd, const void *data, size_t n, off_t at), (fd, data, n, at))

/* The kernel answers a bad vector with an error, where reading it here would crash. Checking costs a system call, so
   it is read only where the size matters. */
static uint64_t bytes_to_write(const struct iovec *parts, int count) {
  uint64_t bytes = 0;
  bool is_read = RL_LOAD(rl_is_disk_tight) && count > 0 && count <= IOV_MAX && rl_is_readable((uintptr_t)parts, count * sizeof *parts);
  for (int i = 0; is_read && i < count; i++) bytes += parts[i].iov_len;
  return bytes;
}

#define VECTOR(name, recorded, direction, parameters, arguments)             \
  RL_EXPORT ssize_t name parameters {                                        \
    RL_NEEDS(name);                                                          \
    if (direction == RL_WRITES) rl_will_write(fd, bytes_to_write(parts, n)); \
    struct rl_io io;                                                         \
    rl_io_begin(&io, RL_CALL_NAME(recorded), fd, direction, 0);              \
    ssize_t moved = RL_REAL(name) arguments;                                 \
    rl_io_end_transfer(&io, moved, false);                                   \
    return moved;                                                            \
  }

#define VECTORS(verb, direction)                                                                    \
  VECTOR(verb##v, #verb "v", direction, (int fd, const struct iovec *parts, int n), (fd, parts, n)) \
  AT_OFFSET(p##verb##v, "p" #verb "v", direction)                                                   \
  AT_OFFSET(p##verb##v64, "p" #verb "v", direction)                                                 \
  WITH_FLAGS(p##verb##v2, "p" #verb "v2", direction)                                                \
  WITH_FLAGS(p##verb##v64v2, "p" #verb "v2", direction)
#define AT_OFFSET(name, recorded, direction) \
  VECTOR(name, recorded, direction, (int fd, const struct iovec *parts, int n, off_t at), (fd, parts, n, at))
#define WITH_FLAGS(name, recorded, direction) \
  VECTOR(name, recorded, direction, (int fd, const struct iovec *parts, int n, off_t at, int flags), (fd, parts, n, at, flags))

VECTORS(read, RL_READS)
VECTORS(write, RL_WRITES)

#define OTHER(type, name, recorded, parameters, arguments)           \
  RL_EXPORT type name parameters {                                   \
    struct rl_io io;                                                 \
    rl_io_begin(&io, RL_CALL_NAME(recorded), fd, RL_NO_TRANSFER, 0); \
    type result = RL_REAL(name) arguments;                           \
    rl_io_end(&io, result);                                          \
    return result;                                                   \
  }

OTHER(off_t, lseek, "lseek", (int fd, off_t offset, int whence), (fd, offset, whence))
OTHER(off_t, lseek64, "lseek", (int fd, off_t offset, int whence), (fd, offset, whence))
OTHER(int, ftruncate, "ftruncate", (int fd, off_t length), (fd, length))
OTHER(int, ftruncate64, "ftruncate", (int fd, off_t length), (fd, length))
OTHER(int, fsync, "fsync", (int fd), (fd))
OTHER(int, fdatasync, "fdatasync", (int fd), (fd))

/* These move no bytes, but take room. */
#define ALLOCATE(name, bytes, parameters, arguments) \
  RL_EXPORT int name parameters {                    \
    rl_will_write(fd, (uint64_t)(bytes));            \
    return RL_LIBC(name) arguments;                  \
  }

ALLOCATE(fallocate, mode & ~FALLOC_FL_KEEP_SIZE ? 0 : length, (int fd, int mode, off_t offset, off_t length), (fd, mode, offset, length))
ALLOCATE(fallocate64, mode & ~FALLOC_FL_KEEP_SIZE ? 0 : length, (int fd, int mode, off_t offset, off_t length), (fd, mode, offset, length))
ALLOCATE(posix_fallocate, length, (int fd, off_t offset, off_t length), (fd, offset, length))
ALLOCATE(posix_fallocate64, length, (int fd, off_t offset, off_t length), (fd, offset, length))

RL_EXPORT int close(int fd) {
  struct rl_io io;
  rl_io_begin(&io, RL_CALL_NAME("close"), fd, RL_NO_TRANSFER, 0);
  /* First, as another thread may get this number the moment that it is free. */
  rl_forget_descriptor(fd);
  int result = RL_REAL(close)(fd);
  rl_io_end(&io, result);
  return result;
}

/* A copy is looked at afresh when it is used: the child of a vfork shares this memory, but not the descriptors. */
RL_EXPORT int dup2(int from, int to) {
  int result = RL_LIBC(dup2)(from, to);
  rl_forget_descriptor(result);
  return result;
}

RL_EXPORT int dup3(int from, int to, int flags) {
  int result = RL_LIBC(dup3)(from, to, flags);
  rl_forget_descriptor(result);
  return result;
}

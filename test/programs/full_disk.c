/* A library that makes the disk seem full after 64 KiB, since only root could mount one that small. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>

int posix_fallocate(int file, off_t offset, off_t bytes) {
  int (*real)(int, off_t, off_t) = dlsym(RTLD_NEXT, "posix_fallocate");
  return offset > 0 && offset + bytes > 65536 ? ENOSPC : real(file, offset, bytes);
}

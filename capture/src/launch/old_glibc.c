/* glibc exports the stat functions only since 2.33. These private ones keep the library loadable on older nodes;
   old-glibc.mk does the same for the functions that have moved. */
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#if __GLIBC_PREREQ(2, 33) && (defined(__x86_64__) || defined(__aarch64__) || defined(__powerpc64__))
int fstat(int file, struct stat *status) { return (int)syscall(SYS_fstat, file, status); }

int stat(const char *path, struct stat *status) { return (int)syscall(SYS_newfstatat, AT_FDCWD, path, status, 0); }
#endif

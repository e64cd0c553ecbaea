/* The C library's streams, whose own reads and writes never reach the POSIX wrappers. Calls for single characters are
   left out: they take a few nanoseconds, and timing them would make a parser many times slower. */
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "io/descriptors.h"

size_t __fread_chk(void *data, size_t room, size_t size, size_t count, FILE *stream);
char *__fgets_chk(char *line, size_t room, int size, FILE *stream);
size_t __fread_unlocked_chk(void *data, size_t room, size_t size, size_t count, FILE *stream);
char *__fgets_unlocked_chk(char *line, size_t room, int size, FILE *stream);
int __vdprintf_chk(int fd, int level, const char *format, va_list values);
int __vfprintf_chk(FILE *stream, int level, const char *format, va_list values);
int __isoc99_vfscanf(FILE *stream, const char *format, va_list values);
int __isoc23_vfscanf(FILE *stream, const char *format, va_list values);

/* The headers make these macros when optimising. */
#undef fread_unlocked
#undef fwrite_unlocked

/* -1 for a stream in memory. */
static int descriptor_of(FILE *stream) {
  int saved_errno = errno, descriptor = stream ? fileno(stream) : -1;
  errno = saved_errno;
  return descriptor;
}

#define FOPEN(name)                                               \
  RL_EXPORT FILE *name(const char *path, const char *mode) {      \
    struct rl_io io;                                              \
    rl_io_begin_path(&io, RL_CALL_NAME("fopen"), AT_FDCWD, path); \
    FILE *stream = RL_REAL(name)(path, mode);                     \
    rl_io_end_open(&io, descriptor_of(stream));                   \
    return stream;                                                \
  }

#define FREOPEN(name)                                                   \
  RL_EXPORT FILE *name(const char *path, const char *mode, FILE *old) { \
    struct rl_io io;                                                    \
    rl_io_begin_path(&io, RL_CALL_NAME("freopen"), AT_FDCWD, path);     \
    if (path) rl_forget_descriptor(descriptor_of(old));                 \
    FILE *stream = RL_REAL(name)(path, mode, old);                      \
    if (path) rl_io_end_open(&io, descriptor_of(stream));               \
    return stream;                                                      \
  }

FOPEN(fopen)
FOPEN(fopen64)
FREOPEN(freopen)
FREOPEN(freopen64)

RL_EXPORT int fclose(FILE *stream) {
  int descriptor = descriptor_of(stream);
  struct rl_io io;
  rl_io_begin(&io, RL_CALL_NAME("fclose"), descriptor, RL_NO_TRANSFER, 0);
  rl_forget_descriptor(descriptor);
  int result = RL_REAL(fclose)(stream);
  rl_io_end(&io, result);
  return result;
}

/* `moved` is the number of bytes, from `result`; it is worked out only for a traced file. */
#define STREAM(type, name, recorded, direction, asked, moved, parameters, arguments)   \
  RL_EXPORT type name parameters {                                                     \
    struct rl_io io;                                                                   \
    rl_io_begin(&io, RL_CALL_NAME(recorded), descriptor_of(stream), direction, asked); \
    type result = RL_REAL(name) arguments;                                             \
    if (io.path) rl_io_end_transfer(&io, (int64_t)(moved), true);                      \
    return result;                                                                     \
  }

STREAM(size_t, fread, "fread", RL_READS, size * count, size * result,
       (void *data, size_t size, size_t count, FILE *stream), (data, size, count, stream))
STREAM(size_t, __fread_chk, "fread", RL_READS, size * count, size * result,
       (void *data, size_t room, size_t size, size_t count, FILE *stream), (data, room, size, count, stream))
STREAM(size_t, fwrite, "fwrite", RL_WRITES, size * count, size * result,
       (const void *data, size_t size, size_t count, FILE *stream), (data, size, count, stream))
STREAM(char *, fgets, "fgets", RL_READS, 0, result ? strlen(result) : 0, (char *line, int size, FILE *stream),
       (line, size, stream))
STREAM(char *, __fgets_chk, "fgets", RL_READS, 0, result ? strlen(result) : 0,
       (char *line, size_t room, int size, FILE *stream), (line, room, size, stream))
STREAM(ssize_t, getline, "getline", RL_READS, 0, result > 0 ? result : 0, (char **line, size_t *room, FILE *stream),
       (line, room, stream))
STREAM(ssize_t, getdelim, "getdelim", RL_READS, 0, result > 0 ? result : 0,
       (char **line, size_t *room, int end, FILE *stream), (line, room, end, stream))
STREAM(ssize_t, __getdelim, "getline", RL_READS, 0, result > 0 ? result : 0,
       (char **line, size_t *room, int end, FILE *stream), (line, room, end, stream))
STREAM(int, fputs, "fputs", RL_WRITES, 0, result < 0 ? -1 : (int64_t)strlen(text), (const char *text, FILE *stream),
       (text, stream))
STREAM(int, vfprintf, "fprintf", RL_WRITES, 0, result, (FILE *stream, const char *format, va_list values),
       (stream, format, values))
STREAM(int, __vfprintf_chk, "fprintf", RL_WRITES, 0, result,
       (FILE *stream, int level, const char *format, va_list values), (stream, level, format, values))
STREAM(int, fflush, "fflush", RL_NO_TRANSFER, 0, result, (FILE *stream), (stream))
STREAM(int, fseek, "fseek", RL_NO_TRANSFER, 0, result, (FILE *stream, long offset, int whence), (stream, offset, whence))
STREAM(int, fseeko, "fseek", RL_NO_TRANSFER, 0, result, (FILE *stream, off_t offset, int whence), (stream, offset, whence))
STREAM(int, fseeko64, "fseek", RL_NO_TRANSFER, 0, result, (FILE *stream, off_t offset, int whence), (stream, offset, whence))

STREAM(size_t, fread_unlocked, "fread", RL_READS, size * count, size * result,
       (void *data, size_t size, size_t count, FILE *stream), (data, size, count, stream))
STREAM(size_t, __fread_unlocked_chk, "fread", RL_READS, size * count, size * result,
       (void *data, size_t room, size_t size, size_t count, FILE *stream), (data, room, size, count, stream))
STREAM(size_t, fwrite_unlocked, "fwrite", RL_WRITES, size * count, size * result,
       (const void *data, size_t size, size_t count, FILE *stream), (data, size, count, stream))
STREAM(char *, fgets_unlocked, "fgets", RL_READS, 0, result ? strlen(result) : 0, (char *line, int size, FILE *stream),
       (line, size, stream))
STREAM(char *, __fgets_unlocked_chk, "fgets", RL_READS, 0, result ? strlen(result) : 0,
       (char *line, size_t room, int size, FILE *stream), (line, room, size, stream))
STREAM(int, fputs_unlocked, "fputs", RL_WRITES, 0, result < 0 ? -1 : (int64_t)strlen(text), (const char *text, FILE *stream),
       (text, stream))
STREAM(int, fflush_unlocked, "fflush", RL_NO_TRANSFER, 0, result, (FILE *stream), (stream))

#define TO_DESCRIPTOR(name, parameters, arguments)               \
  RL_EXPORT int name parameters {                                \
    struct rl_io io;                                             \
    rl_io_begin(&io, RL_CALL_NAME("dprintf"), fd, RL_WRITES, 0); \
    int result = RL_REAL(name) arguments;                        \
    rl_io_end_transfer(&io, result, true);                       \
    return result;                                               \
  }

TO_DESCRIPTOR(vdprintf, (int fd, const char *format, va_list values), (fd, format, values))
TO_DESCRIPTOR(__vdprintf_chk, (int fd, int level, const char *format, va_list values), (fd, level, format, values))

#define VARIADIC(name, parameters, forward) \
  RL_EXPORT int name parameters {           \
    va_list values;                         \
    va_start(values, format);               \
    int result = forward;                   \
    va_end(values);                         \
    return result;                          \
  }

VARIADIC(fprintf, (FILE *stream, const char *format, ...), vfprintf(stream, format, values))
VARIADIC(__fprintf_chk, (FILE *stream, int level, const char *format, ...), __vfprintf_chk(stream, level, format, values))
VARIADIC(dprintf, (int fd, const char *format, ...), vdprintf(fd, format, values))
VARIADIC(__dprintf_chk, (int fd, int level, const char *format, ...), __vdprintf_chk(fd, level, format, values))

static off_t position_of(FILE *stream) {
  int saved_errno = errno;
  off_t position = ftello(stream);
  errno = saved_errno;
  return position;
}

static int scan(int (*real)(FILE *, const char *, va_list), FILE *stream, const char *format, va_list values) {
  struct rl_io io;
  rl_io_begin(&io, RL_CALL_NAME("fscanf"), descriptor_of(stream), RL_READS, 0);
  off_t before = io.path ? position_of(stream) : 0;
  RL_WATCH_UNWINDING();
  int result = real(stream, format, values);
  off_t after = io.path ? position_of(stream) : 0;
  rl_io_end_transfer(&io, after > before ? after - before : 0, true);
  return result;
}

/* The headers may give `fscanf` one of these names, so they are spelled out for the linker. */
int scan_c99(FILE *stream, const char *format, ...) __asm__("__isoc99_fscanf");
VARIADIC(scan_c99, (FILE *stream, const char *format, ...), scan(RL_LIBC(__isoc99_vfscanf), stream, format, values))

#if __GLIBC__ > 2 || __GLIBC_MINOR__ >= 38
int scan_c23(FILE *stream, const char *format, ...) __asm__("__isoc23_fscanf");
VARIADIC(scan_c23, (FILE *stream, const char *format, ...), scan(RL_LIBC(__isoc23_vfscanf), stream, format, values))
#endif

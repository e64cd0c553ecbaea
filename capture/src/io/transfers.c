/* Calls that move bytes between two descriptors, or in the background. */
#include <aio.h>
#include <fcntl.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/descriptors.h"

#define LARGEST_PIPE_BYTES (1 << 20)

ssize_t copy_file_range(int in, off_t *in_at, int out, off_t *out_at, size_t n, unsigned flags);

static uint64_t bytes_after(int descriptor, off_t offset, size_t asked) {
  struct stat status;
  int saved_errno = errno;
  bool is_known = syscall(SYS_fstat, descriptor, &status) == 0 && S_ISREG(status.st_mode);
  errno = saved_errno;
  uint64_t left = !is_known ? LARGEST_PIPE_BYTES : status.st_size > offset ? (uint64_t)(status.st_size - offset) : 0;
  return left < asked ? left : asked;
}

/* Programs ask for far more than there is, to copy a file whole. */
#define COPY(name, recorded, parameters, arguments)                \
  RL_EXPORT ssize_t name parameters {                              \
    RL_NEEDS(name);                                                \
    struct rl_io io;                                               \
    struct rl_label *call = RL_CALL_NAME(recorded);                \
    rl_io_begin(&io, call, out, RL_WRITES, bytes_after(in, 0, n)); \
    rl_io_add_file(&io, call, in, RL_READS, n);                    \
    ssize_t moved = RL_REAL(name) arguments;                       \
    rl_io_end_transfer(&io, moved, false);                         \
    return moved;                                                  \
  }

COPY(sendfile, "sendfile", (int out, int in, off_t *at, size_t n), (out, in, at, n))
COPY(sendfile64, "sendfile", (int out, int in, off_t *at, size_t n), (out, in, at, n))
COPY(copy_file_range, "copy_file_range", (int in, off_t *in_at, int out, off_t *out_at, size_t n, unsigned flags),
     (in, in_at, out, out_at, n, flags))
COPY(splice, "splice", (int in, off_t *in_at, int out, off_t *out_at, size_t n, unsigned flags),
     (in, in_at, out, out_at, n, flags))

/* The C library moves the bytes later, out of sight, so they count where they are asked for. */
static void add_job(struct rl_io *io, struct rl_label *call, const void *job, int operation) {
  const struct aiocb *own = job;
  if (!job || (operation != LIO_READ && operation != LIO_WRITE)) return;
  if (operation == LIO_WRITE) rl_io_add_file(io, call, own->aio_fildes, RL_WRITES, own->aio_nbytes);
  else rl_io_add_file(io, call, own->aio_fildes, RL_READS, bytes_after(own->aio_fildes, own->aio_offset, own->aio_nbytes));
}

#define BACKGROUND(name, recorded, type, operation)       \
  RL_EXPORT int name(struct type *job) {                  \
    RL_NEEDS(name);                                       \
    struct rl_io io = {.path = NULL};                     \
    add_job(&io, RL_CALL_NAME(recorded), job, operation); \
    int result = RL_REAL(name)(job);                      \
    rl_io_end(&io, result);                               \
    return result;                                        \
  }

BACKGROUND(aio_read, "aio_read", aiocb, LIO_READ)
BACKGROUND(aio_read64, "aio_read", aiocb64, LIO_READ)
BACKGROUND(aio_write, "aio_write", aiocb, LIO_WRITE)
BACKGROUND(aio_write64, "aio_write", aiocb64, LIO_WRITE)

#define LIST(name, type)                                                                              \
  RL_EXPORT int name(int mode, struct type *const jobs[], int count, struct sigevent *notice) {       \
    RL_NEEDS(name);                                                                                   \
    struct rl_io io = {.path = NULL};                                                                 \
    for (int i = 0; (mode == LIO_WAIT || mode == LIO_NOWAIT) && i < count; i++)                       \
      add_job(&io, RL_CALL_NAME("lio_listio"), jobs[i], jobs[i] ? jobs[i]->aio_lio_opcode : LIO_NOP); \
    int result = RL_REAL(name)(mode, jobs, count, notice);                                            \
    rl_io_end(&io, result);                                                                           \
    return result;                                                                                    \
  }

LIST(lio_listio, aiocb)
LIST(lio_listio64, aiocb64)

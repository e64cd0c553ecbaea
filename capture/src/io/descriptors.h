/* Which descriptors are files worth tracing, and the recording of one I/O call. */
#pragma once
#include <errno.h>

#include "log/escape.h"
#include "log/space.h"
#include "log/symbols.h"

/* Set while MPI starts or ends: the threads that it makes then do I/O of their own. */
extern bool rl_ignores_new_threads;

struct rl_io {
  struct rl_span span;
  const struct rl_name *path; /* NULL if the call is not recorded */
};

/* The function that a recording wrapper stands in front of. */
#define RL_REAL(name) ({ __typeof__(&name) real = RL_LIBC(name); RL_WATCH_UNWINDING(); real; })

/* Starts the wrapper of a function that an older C library lacks. A program that finds it gets the usual answer. */
#define RL_NEEDS(name) if (!RL_LIBC(name)) return errno = ENOSYS, -1

/* The name of the wrapper's call in the trace. */
#define RL_CALL_NAME(text) ({ static struct rl_label label = {text, NULL}; &label; })

void rl_put_file(struct rl_log *log, const struct rl_name *path, enum rl_direction direction, uint64_t bytes);

/* All of these leave errno alone. A call that is begun must be ended. */
void rl_io_begin(struct rl_io *io, struct rl_label *call, int descriptor, enum rl_direction direction, uint64_t bytes);
void rl_io_begin_path(struct rl_io *io, struct rl_label *call, int folder_descriptor, const char *path);

/* For a call on several files. It begins with the first that is traced. */
void rl_io_add_file(struct rl_io *io, struct rl_label *call, int descriptor, enum rl_direction direction, uint64_t bytes);

/* Goes before any call that takes room on a disk, recorded or not. Threads may race: the count need not be exact. */
static inline void rl_will_write(int descriptor, uint64_t bytes) {
  int64_t left = RL_LOAD(rl_write_allowance);
  RL_STORE(rl_write_allowance, left = bytes < (uint64_t)left ? left - (int64_t)bytes : 0);
  if (RL_UNLIKELY(left == 0)) rl_file_make_way(descriptor, bytes);
}

/* A negative result is a failure, with errno set. */
void rl_io_end(struct rl_io *io, int64_t result);
void rl_io_end_transfer(struct rl_io *io, int64_t bytes, bool may_fold);
void rl_io_end_open(struct rl_io *io, int descriptor);

void rl_forget_descriptor(int descriptor);

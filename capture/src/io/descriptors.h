/* Which descriptors are files worth tracing, and the recording of one I/O call. */
#pragma once
#include "log/span.h"

/* Set while MPI starts or ends: the threads that it makes then do I/O of their own. */
extern bool rl_ignores_new_threads;

struct rl_io {
  struct rl_span span;
  const struct rl_name *path; /* NULL if the call is not recorded */
};

/* The C library's own function, found on first use: calls arrive before any constructor has run. */
void *rl_find_libc(const char *name);
#define RL_LIBC(name)                                   \
  ({                                                    \
    static void *cached;                                \
    void *found = RL_LOAD(cached);                      \
    if (!found) RL_STORE(cached, found = rl_find_libc(#name)); \
    (__typeof__(&name))found;                           \
  })

/* The name of the wrapper's call in the trace. */
#define RL_CALL_NAME(text) ({ static struct rl_label label = {text, NULL}; &label; })

void rl_put_file(struct rl_log *log, const struct rl_name *path, enum rl_direction direction, uint64_t bytes);

/* All of these leave errno alone. A call that is begun must be ended. */
struct rl_io rl_io_begin(struct rl_label *call, int descriptor, enum rl_direction direction, uint64_t bytes);
struct rl_io rl_io_begin_path(struct rl_label *call, int folder_descriptor, const char *path);

/* A negative result is a failure, with errno set. */
void rl_io_end(struct rl_io *io, int64_t result);
void rl_io_end_transfer(struct rl_io *io, int64_t bytes, bool may_fold);
void rl_io_end_open(struct rl_io *io, int descriptor);

void rl_forget_descriptor(int descriptor);

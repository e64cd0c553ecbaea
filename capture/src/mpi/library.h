/* The MPI library that the program has loaded: found and identified on the first MPI call. */
#pragma once
#include "log/base.h"
#include "mpi/abi.h"

/* The local queries that the wrappers need. None of them communicates. On a bad handle each would run the program's
   error handler, so they are given only handles that are known to be alive. */
#define RL_QUERIES(X)                                                                   \
  X(Comm_rank, rl_handle, int *)                                                        \
  X(Comm_size, rl_handle, int *)                                                        \
  X(Comm_test_inter, rl_handle, int *)                                                  \
  X(Comm_remote_size, rl_handle, int *)                                                 \
  X(Comm_group, rl_handle, rl_handle *)                                                 \
  X(Comm_remote_group, rl_handle, rl_handle *)                                          \
  X(Group_size, rl_handle, int *)                                                       \
  X(Group_rank, rl_handle, int *)                                                       \
  X(Group_translate_ranks, rl_handle, int, const int *, rl_handle, int *)               \
  X(Group_free, rl_handle *)                                                            \
  X(Cartdim_get, rl_handle, int *)                                                      \
  X(Graph_neighbors_count, rl_handle, int, int *)                                       \
  X(Dist_graph_neighbors_count, rl_handle, int *, int *, int *)                         \
  X(Cart_shift, rl_handle, int, int, int *, int *)                                      \
  X(Graph_neighbors, rl_handle, int, int, int *)                                        \
  X(Dist_graph_neighbors, rl_handle, int, int *, int *, int, int *, int *)              \
  X(Comm_get_attr, rl_handle, int, void *, int *)                                       \
  X(Type_get_name, rl_handle, char *, int *)                                            \
  X(Type_size_x, rl_handle, int64_t *)                                                  \
  X(Get_count, const void *, rl_handle, int *)                                          \
  X(Get_elements_x, const void *, rl_handle, int64_t *)                                 \
  X(Test_cancelled, const void *, int *)                                                \
  X(Error_class, int, int *)                                                            \
  X(Query_thread, int *)

struct rl_library {
  const struct rl_abi *abi; /* NULL for an MPI that is not known */
  char version[200];
  rl_handle constants[RL_CONSTANT_COUNT];
  /* Between Init and Finalize. At other times a query would abort the program. */
  bool is_active;
  bool was_initialized; /* by MPI_Init, which may be called only once */
  bool has_send_buffer;
  int tag_bound;
#define RL_DECLARE_QUERY(name, ...) int (*name)(__VA_ARGS__);
  RL_QUERIES(RL_DECLARE_QUERY)
};

extern struct rl_library rl_mpi;

/* A function of the MPI library, or NULL. The first use finds the library. */
void *rl_mpi_symbol(const char *name);

static inline rl_handle rl_handle_of(rl_arg argument) {
  return rl_mpi.abi->handle_bytes == 4 ? (uint32_t)argument : argument;
}

static inline rl_handle rl_handle_at(rl_arg array, size_t index) {
  return rl_mpi.abi->handle_bytes == 4 ? ((const uint32_t *)array)[index] : ((const rl_handle *)array)[index];
}

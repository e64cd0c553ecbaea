#include "mpi/neighbours.h"

#include <stdlib.h>

#include "mpi/members.h"

void rl_count_neighbours(rl_handle handle, const struct rl_communicator *comm, int *in, int *out) {
  int is_weighted;
  *in = *out = 0;
  if (comm->topology == RL_DISTRIBUTED_GRAPH) rl_mpi.Dist_graph_neighbors_count(handle, in, out, &is_weighted);
  else if (comm->topology == RL_GRAPH && rl_mpi.Graph_neighbors_count(handle, comm->rank, in) == 0) *out = *in;
  else if (comm->topology == RL_CARTESIAN && rl_mpi.Cartdim_get(handle, in) == 0) *out = *in *= 2;
}

void rl_put_sources(struct rl_log *log, rl_handle handle, const struct rl_communicator *comm) {
  int in, out;
  rl_count_neighbours(handle, comm, &in, &out);
  /* Room for the destinations and the weights too, and for a last -1, by which even no sources make a list. */
  int *sources = calloc(2 * (size_t)(in + out) + 1, sizeof *sources);
  if (!sources) return;
  if (comm->topology == RL_CARTESIAN) {
    for (int i = 0; i < in; i += 2) rl_mpi.Cart_shift(handle, i / 2, 1, sources + i, sources + i + 1);
  } else if (in > 0 && comm->topology == RL_GRAPH) {
    rl_mpi.Graph_neighbors(handle, comm->rank, in, sources);
  } else if (in > 0) {
    rl_mpi.Dist_graph_neighbors(handle, in, sources, sources + in, out, sources + 2 * in, sources + 2 * in + out);
  }
  sources[in] = -1;
  rl_put_runs(log, sources, in + 1, RL_SOURCES);
  free(sources);
}

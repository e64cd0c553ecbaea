#include "mpi/members.h"

#include <stdlib.h>

static rl_handle world_group;

void rl_set_world_group(rl_handle group) {
  rl_release_world_group();
  world_group = group;
}

void rl_release_world_group(void) {
  if (world_group) rl_mpi.Group_free(&world_group);
  world_group = 0;
}

/* Runs of a fixed stride keep a row or a column of a large grid to a few bytes. */
void rl_put_runs(struct rl_log *log, const int *ranks, int count, enum rl_member_list list) {
  for (int first = 0, end; first < count; first = end) {
    int stride = first + 1 < count ? ranks[first + 1] - ranks[first] : 0;
    for (end = first + 1; end < count && ranks[end] - ranks[end - 1] == stride;) end++;
    rl_put_record(log, RL_MEMBERS, list);
    rl_put_signed(log, ranks[first]);
    rl_put_signed(log, stride);
    rl_put(log, (uint64_t)(end - first));
  }
}

void rl_put_members(struct rl_log *log, rl_handle group, bool is_remote) {
  int size = 0;
  if (!world_group || rl_mpi.Group_size(group, &size) != 0 || size <= 0) return;
  int *ranks = calloc(2 * (size_t)size, sizeof *ranks);
  if (!ranks) return;
  int *world_ranks = ranks + size;
  for (int i = 0; i < size; i++) ranks[i] = i;
  if (rl_mpi.Group_translate_ranks(group, size, ranks, world_group, world_ranks) == 0) {
    /* A process of another job, met through a spawn or a port, has no rank here. */
    for (int i = 0; i < size; i++)
      if (world_ranks[i] < 0) world_ranks[i] = -1;
    rl_put_runs(log, world_ranks, size, is_remote ? RL_REMOTE_GROUP : RL_LOCAL_GROUP);
  }
  free(ranks);
}

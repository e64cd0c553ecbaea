#pragma once
#include "log/log.h"
#include "mpi/library.h"

/* Members are recorded as ranks in this group. */
void rl_set_world_group(rl_handle group);

/* MPI libraries that check for leaks would report the group at MPI_Finalize. */
void rl_release_world_group(void);

/* Records the members of the communicator whose record comes next. */
void rl_put_members(struct rl_log *log, rl_handle group, bool is_remote);

/* The first two hold world ranks, and the last ranks of the communicator. */
enum rl_member_list { RL_LOCAL_GROUP, RL_REMOTE_GROUP, RL_SOURCES };
void rl_put_runs(struct rl_log *log, const int *ranks, int count, enum rl_member_list list);

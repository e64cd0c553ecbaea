#include "mpi/groups.h"

#include "mpi/checks.h"

struct group {
  enum rl_life life;
  int reference_count;
};

static rl_lock lock;
static struct rl_handle_table table = {.entry_bytes = sizeof(struct group)};

static void count_reference(rl_handle handle, int change) {
  rl_acquire(&lock);
  struct group *group = rl_handle_entry(&table, handle);
  if (group && group->reference_count + change >= 0) {
    group->reference_count += change;
    group->life = group->reference_count > 0 ? RL_ALIVE : RL_FREED;
  }
  rl_release(&lock);
}

void rl_made_group(rl_arg group_pointer) { count_reference(rl_handle_at(group_pointer, 0), 1); }

void rl_will_free_group(rl_arg group_pointer) {
  if (group_pointer) count_reference(rl_handle_at(group_pointer, 0), -1);
}

bool rl_check_group(struct rl_call *call, rl_arg argument) {
  rl_handle handle = rl_handle_of(argument);
  if (!rl_mpi.is_active || handle == rl_mpi.constants[RL_GROUP_EMPTY]) return false;
  rl_acquire(&lock);
  struct group *group = rl_handle_entry(&table, handle);
  rl_release(&lock);
  return group && rl_check_handle(call, "the group", handle, RL_GROUP_NULL, &group->life);
}

void rl_check_group_ranks(struct rl_call *call, rl_arg group, rl_arg count, rl_arg ranks) {
  int size = 0;
  if (!rl_check_group(call, group) || !ranks || rl_mpi.Group_size(rl_handle_of(group), &size) != 0) return;
  for (const int *rank = (const int *)ranks; rank < (const int *)ranks + (int)count; rank++)
    if (*rank < 0 || *rank >= size) rl_forbid(call, "ranks holds %d, outside the group's ranks 0 to %d", *rank, size - 1);
}

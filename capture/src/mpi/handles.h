/* A table from MPI handles to fixed-size entries. MPI reuses its handles, so entries are reused and never removed. */
#pragma once
#include "log/base.h"
#include "mpi/abi.h"

struct rl_handle_slot {
  rl_handle handle;
  void *entry;
};

struct rl_handle_table {
  size_t entry_bytes;
  struct rl_handle_slot *slots;
  size_t capacity, count;
};

/* What the wrappers have seen of a handle. Only one that is alive may be passed to a query. */
enum rl_life { RL_UNSEEN, RL_ALIVE, RL_FREED };

/* The handle's entry, zeroed when new; NULL when memory has run out. It never moves. The caller does the locking. */
void *rl_handle_entry(struct rl_handle_table *table, rl_handle handle);

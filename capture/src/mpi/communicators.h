/* Numbers communicators and records their members. A window, a file and a persistent collective each order their
   own collective calls, so each counts as a duplicate of the communicator that it was made from. */
#pragma once
#include "mpi/call.h"

enum rl_object_kind { RL_COMM_OBJECT, RL_WINDOW_OBJECT, RL_FILE_OBJECT };

/* Its id is RL_UNKNOWN_COMM, and the call has a fault, unless the handle is alive. */
struct rl_communicator rl_communicator(struct rl_call *call, rl_arg comm);

/* The check alone, which records nothing. */
void rl_check_communicator(struct rl_call *call, rl_arg comm);

/* For a communicator or a window that is made or freed by a call that is not recorded. */
void rl_set_life(enum rl_object_kind kind, rl_arg handle_pointer, enum rl_life life);
void rl_found_parent(rl_arg comm_pointer);

/* What lets this process access a window. */
struct rl_epochs {
  bool was_fenced;
  int lock_count, start_count;
};

/* Checks the window too. */
struct rl_epochs *rl_epochs(struct rl_call *call, rl_arg window);

/* For a window or a file. `path` may be NULL. */
struct rl_communicator rl_object(enum rl_object_kind kind, rl_arg handle, const struct rl_name **path);

/* Before a call in which all members of `comm` make something from it. */
void rl_will_derive(struct rl_call *call, rl_arg comm);

/* After it: a communicator with members of its own, or an object with the parent's. */
void rl_derived(struct rl_call *call, rl_arg new_comm_pointer, int topology);
void rl_duplicated(struct rl_call *call, enum rl_object_kind kind, rl_arg new_handle_pointer);
uint32_t rl_duplicate_id(struct rl_call *call);

/* Around a call that only the members of `group` make. */
void rl_will_create_from_group(struct rl_call *call, rl_arg group);
void rl_created_from_group(struct rl_call *call, rl_arg new_comm_pointer);

/* After a call that joins groups which have no parent in common. */
void rl_joined(struct rl_call *call, rl_arg new_comm_pointer);

void rl_will_free(struct rl_call *call, rl_arg comm_pointer);
void rl_name_communicator(struct rl_call *call, rl_arg comm, rl_arg name);

/* 0 unless the communicator has a Cartesian topology. */
int rl_cartesian_dimensions(struct rl_call *call, rl_arg comm);

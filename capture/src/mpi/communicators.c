#include "mpi/communicators.h"

#include "mpi/checks.h"
#include "mpi/groups.h"
#include "mpi/members.h"
#include "mpi/messages.h"
#include "mpi/neighbours.h"

struct object {
  struct rl_communicator comm;
  enum rl_life life;
  uint32_t derived_count;
  struct rl_epochs epochs;
  const struct rl_name *path;
};

static rl_lock lock;
static struct rl_handle_table tables[] = {
    [RL_COMM_OBJECT] = {.entry_bytes = sizeof(struct object)},
    [RL_WINDOW_OBJECT] = {.entry_bytes = sizeof(struct object)},
    [RL_FILE_OBJECT] = {.entry_bytes = sizeof(struct object)},
};
static uint32_t last_id = RL_SELF_ID;

/* Most calls use the communicator of the call before. Entries never move, so this needs no lock. */
static RL_THREAD_LOCAL rl_handle recent_handle;
static RL_THREAD_LOCAL struct object *recent_object;

static struct object *object_of(enum rl_object_kind kind, rl_handle handle) {
  static struct object out_of_memory;
  if (kind == RL_COMM_OBJECT && recent_object && handle == recent_handle) return recent_object;
  rl_acquire(&lock);
  struct object *object = rl_handle_entry(&tables[kind], handle);
  rl_release(&lock);
  if (!object) return &out_of_memory;
  if (kind == RL_COMM_OBJECT) recent_handle = handle, recent_object = object;
  return object;
}

static uint32_t next_id(void) { return __atomic_add_fetch(&last_id, 1, __ATOMIC_RELAXED); }

static bool is_communicator(rl_handle handle) { return handle && handle != rl_mpi.constants[RL_COMM_NULL]; }

static struct rl_communicator measure(rl_handle handle, uint32_t id) {
  struct rl_communicator comm = {.id = id};
  int is_inter = 0;
  if (rl_mpi.Comm_size(handle, &comm.size) != 0) return (struct rl_communicator){.id = RL_UNKNOWN_COMM};
  rl_mpi.Comm_rank(handle, &comm.rank);
  rl_mpi.Comm_test_inter(handle, &is_inter);
  comm.is_inter = is_inter;
  comm.peer_count = comm.size;
  if (is_inter) rl_mpi.Comm_remote_size(handle, &comm.peer_count);
  return comm;
}

static void put_group(struct rl_log *log, rl_handle comm, int (*get_group)(rl_handle, rl_handle *), bool is_remote) {
  rl_handle group = 0;
  if (get_group(comm, &group) != 0) return;
  rl_put_members(log, group, is_remote);
  rl_mpi.Group_free(&group);
}

static void put_communicator(struct rl_log *log, uint32_t id, uint32_t parent, uint32_t ordinal, bool is_duplicate) {
  rl_put_record(log, RL_COMMUNICATOR, id);
  rl_put(log, parent);
  rl_put(log, ordinal);
  rl_put(log, is_duplicate);
}

static struct object *define(struct rl_call *call, rl_handle handle, uint32_t parent, uint32_t ordinal, int topology) {
  struct object *object = object_of(RL_COMM_OBJECT, handle);
  *object = (struct object){.comm = measure(handle, next_id()), .life = RL_ALIVE};
  object->comm.topology = topology;
  if (object->comm.id == RL_UNKNOWN_COMM) return object;
  put_group(call->log, handle, rl_mpi.Comm_group, false);
  if (object->comm.is_inter) put_group(call->log, handle, rl_mpi.Comm_remote_group, true);
  if (topology != RL_NO_TOPOLOGY) rl_put_sources(call->log, handle, &object->comm);
  put_communicator(call->log, object->comm.id, parent, ordinal, false);
  return object;
}

static bool check_communicator(struct rl_call *call, rl_handle handle, struct object *object) {
  bool is_predefined = handle == rl_mpi.constants[RL_COMM_WORLD] || handle == rl_mpi.constants[RL_COMM_SELF];
  return rl_mpi.is_active && (is_predefined || rl_check_handle(call, "the communicator", handle, RL_COMM_NULL, &object->life));
}

void rl_check_communicator(struct rl_call *call, rl_arg comm) {
  struct object *object = object_of(RL_COMM_OBJECT, rl_handle_of(comm));
  if (object->life != RL_ALIVE) check_communicator(call, rl_handle_of(comm), object);
}

void rl_set_life(enum rl_object_kind kind, rl_arg handle_pointer, enum rl_life life) {
  if (!handle_pointer || !is_communicator(rl_handle_at(handle_pointer, 0))) return;
  struct object *object = object_of(kind, rl_handle_at(handle_pointer, 0));
  if (life == RL_ALIVE || object->life == RL_ALIVE) *object = (struct object){.life = life};
}

void rl_found_parent(rl_arg comm_pointer) {
  rl_handle handle = rl_handle_at(comm_pointer, 0);
  if (is_communicator(handle)) object_of(RL_COMM_OBJECT, handle)->life = RL_ALIVE;
}

/* For the predefined communicators, and any that was made out of sight. */
static void meet(struct rl_call *call, rl_handle handle, struct object *object) {
  static rl_lock meeting_lock;
  if (!check_communicator(call, handle, object)) return;
  /* A poll that carries a definition must not be folded away. */
  call->span.entry = NULL;
  rl_acquire(&meeting_lock);
  if (object->comm.id == RL_UNKNOWN_COMM) {
    bool is_world = handle == rl_mpi.constants[RL_COMM_WORLD];
    if (is_world || handle == rl_mpi.constants[RL_COMM_SELF])
      object->comm = measure(handle, is_world ? RL_WORLD_ID : RL_SELF_ID);
    else define(call, handle, RL_UNKNOWN_COMM, 0, RL_NO_TOPOLOGY);
  }
  rl_release(&meeting_lock);
}

struct rl_communicator rl_communicator(struct rl_call *call, rl_arg comm) {
  rl_handle handle = rl_handle_of(comm);
  struct object *object = object_of(RL_COMM_OBJECT, handle);
  if (RL_UNLIKELY(object->comm.id == RL_UNKNOWN_COMM)) meet(call, handle, object);
  return object->comm;
}

struct rl_communicator rl_object(enum rl_object_kind kind, rl_arg handle, const struct rl_name **path) {
  /* MPI_File is a pointer in every ABI. */
  const struct object *object = object_of(kind, kind == RL_FILE_OBJECT ? handle : rl_handle_of(handle));
  if (path) *path = object->path;
  return object->comm;
}

struct rl_epochs *rl_epochs(struct rl_call *call, rl_arg window) {
  struct object *object = object_of(RL_WINDOW_OBJECT, rl_handle_of(window));
  if (RL_UNLIKELY(object->life != RL_ALIVE)) rl_check_handle(call, "the window", rl_handle_of(window), RL_WIN_NULL, &object->life);
  return &object->epochs;
}

void rl_will_derive(struct rl_call *call, rl_arg comm) {
  call->parent = rl_communicator(call, comm);
  call->ordinal = object_of(RL_COMM_OBJECT, rl_handle_of(comm))->derived_count++;
  if (call->operation.tag != RL_COLLECTIVE) rl_join(call, call->parent.id);
}

void rl_derived(struct rl_call *call, rl_arg new_comm_pointer, int topology) {
  if (call->result != 0 || !is_communicator(rl_handle_at(new_comm_pointer, 0))) return;
  define(call, rl_handle_at(new_comm_pointer, 0), call->parent.id, call->ordinal, topology);
}

uint32_t rl_duplicate_id(struct rl_call *call) {
  uint32_t id = next_id();
  put_communicator(call->log, id, call->parent.id, call->ordinal, true);
  return id;
}

/* Asks MPI nothing: the result of MPI_Comm_idup may not be used until its request is complete. */
void rl_duplicated(struct rl_call *call, enum rl_object_kind kind, rl_arg new_handle_pointer) {
  if (call->result != 0) return;
  bool is_file = kind == RL_FILE_OBJECT;
  rl_handle handle = is_file ? *(rl_handle *)new_handle_pointer : rl_handle_at(new_handle_pointer, 0);
  struct object *object = object_of(kind, handle);
  *object = (struct object){.comm = call->parent, .life = RL_ALIVE, .path = is_file ? call->path : NULL};
  object->comm.id = rl_duplicate_id(call);
}

void rl_will_create_from_group(struct rl_call *call, rl_arg group) {
  rl_handle handle = rl_handle_of(group);
  int rank = -1;
  call->parent.id = RL_UNKNOWN_COMM;
  if (!rl_check_group(call, group)) return;
  if (rl_mpi.Group_rank(handle, &rank) != 0 || rank < 0) return;
  /* Defined before the call, so that a rank that hangs in it is known to wait for the group. */
  call->parent.id = next_id();
  rl_put_members(call->log, handle, false);
  put_communicator(call->log, call->parent.id, RL_UNKNOWN_COMM, 0, false);
  rl_join(call, call->parent.id);
}

void rl_created_from_group(struct rl_call *call, rl_arg new_comm_pointer) {
  if (call->result != 0 || !is_communicator(rl_handle_at(new_comm_pointer, 0))) return;
  rl_handle handle = rl_handle_at(new_comm_pointer, 0);
  if (call->parent.id == RL_UNKNOWN_COMM) define(call, handle, RL_UNKNOWN_COMM, 0, RL_NO_TOPOLOGY);
  else *object_of(RL_COMM_OBJECT, handle) = (struct object){.comm = measure(handle, call->parent.id), .life = RL_ALIVE};
}

void rl_joined(struct rl_call *call, rl_arg new_comm_pointer) {
  if (call->result == 0 && is_communicator(rl_handle_at(new_comm_pointer, 0)))
    define(call, rl_handle_at(new_comm_pointer, 0), RL_UNKNOWN_COMM, 0, RL_NO_TOPOLOGY);
}

void rl_will_free(struct rl_call *call, rl_arg comm_pointer) {
  if (!comm_pointer) return;
  rl_handle handle = rl_handle_at(comm_pointer, 0);
  struct object *object = object_of(RL_COMM_OBJECT, handle);
  if (handle == rl_mpi.constants[RL_COMM_WORLD] || handle == rl_mpi.constants[RL_COMM_SELF])
    rl_forbid(call, "the communicator is a predefined one, which cannot be freed");
  else if (check_communicator(call, handle, object)) object->life = RL_FREED;
  call->fault.doubted = NULL;
  if (object->comm.id <= RL_SELF_ID) return;
  rl_note_number(call, "communicator", object->comm.id - 1);
  object->comm.id = RL_UNKNOWN_COMM;
}

void rl_name_communicator(struct rl_call *call, rl_arg comm, rl_arg name) {
  if (!name) return;
  uint32_t id = rl_communicator(call, comm).id, name_id = rl_name_id(call->log, rl_intern((const char *)name));
  rl_put_record(call->log, RL_COMMUNICATOR_NAME, id);
  rl_put(call->log, name_id);
}

int rl_cartesian_dimensions(struct rl_call *call, rl_arg comm) {
  int count = 0;
  if (rl_communicator(call, comm).topology == RL_CARTESIAN) rl_mpi.Cartdim_get(rl_handle_of(comm), &count);
  return count;
}

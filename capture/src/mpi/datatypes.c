#include "mpi/datatypes.h"

#include <dlfcn.h>
#include <string.h>

#include "mpi/checks.h"

struct datatype {
  rl_handle handle;
  enum rl_life life;
  bool was_examined, is_uncommitted;
  int reference_count;
  uint64_t bytes;
  const struct rl_signature *signature;
  const struct rl_name *predefined_name;
};

static rl_lock lock;
static struct rl_handle_table table = {.entry_bytes = sizeof(struct datatype)};

static bool is_predefined(rl_handle handle) {
  static const char *const OTHER_OBJECTS[] = {"comm_", "op_", "group_", "info_", "err", "win_", "file_", "datatype_null"};
  Dl_info place;
  if (rl_mpi.abi == &RL_STANDARD_ABI) return handle > 0x200 && handle < 0x300;
  /* MPICH's pairs of a number and an int are not built in, but are the first types that it makes. */
  if (rl_mpi.abi == &RL_MPICH) return handle >> 24 == 0x4c || handle - 0x8c000000 < 5;
  if (!dladdr((void *)handle, &place) || place.dli_saddr != (void *)handle) return false;
  if (!place.dli_sname || strncmp(place.dli_sname, "ompi_mpi_", 9) != 0) return false;
  for (size_t i = 0; i < RL_COUNT_OF(OTHER_OBJECTS); i++)
    if (strncmp(place.dli_sname + 9, OTHER_OBJECTS[i], strlen(OTHER_OBJECTS[i])) == 0) return false;
  return true;
}

static uint64_t size_of(rl_handle handle) {
  int64_t bytes = 0;
  return rl_mpi.Type_size_x(handle, &bytes) == 0 && bytes > 0 ? (uint64_t)bytes : 0;
}

/* For a predefined type, and one that was made out of sight. */
__attribute__((cold)) static void examine(struct datatype *type) {
  char name[256] = "";
  int length;
  bool is_named = type->life == RL_UNSEEN && is_predefined(type->handle);
  if (!rl_mpi.is_active || (!is_named && type->life != RL_ALIVE)) return;
  if (is_named) rl_mpi.Type_get_name(type->handle, name, &length);
  type->bytes = size_of(type->handle);
  type->signature = rl_predefined_signature(name, type->bytes);
  if (is_named) type->predefined_name = rl_intern(name);
  type->life = RL_ALIVE;
  RL_STORE(type->was_examined, true);
}

static struct datatype *entry_of(rl_handle handle) {
  static struct datatype out_of_memory;
  /* Entries never move, and keep their handle, so these need no lock. */
  static struct datatype *recent[64];
  struct datatype **slot = &recent[handle * 0x9e3779b97f4a7c15u >> 58], *type = RL_LOAD(*slot);
  if (type && type->handle == handle) return type;
  rl_acquire(&lock);
  if ((type = rl_handle_entry(&table, handle))) type->handle = handle;
  rl_release(&lock);
  RL_STORE(*slot, type);
  return type ? type : &out_of_memory;
}

static struct datatype *type_of(rl_arg argument) {
  struct datatype *type = entry_of(rl_handle_of(argument));
  if (RL_UNLIKELY(!RL_LOAD(type->was_examined))) examine(type);
  return type;
}

static bool check_life(struct rl_call *call, const char *name, struct datatype *type) {
  if (RL_UNLIKELY(type->life != RL_ALIVE)) return rl_check_handle(call, name, type->handle, RL_DATATYPE_NULL, &type->life);
  return type->was_examined;
}

struct rl_data rl_data(struct rl_call *call, enum rl_data_names names, rl_arg buffer, int64_t count, rl_arg datatype) {
  static const char *const NAMES[][3] = {
      {"the buffer", "count", "datatype"},          {"sendbuf", "sendcount", "sendtype"},
      {"recvbuf", "recvcount", "recvtype"},         {"origin_addr", "origin_count", "origin_datatype"},
      {"", "target_count", "target_datatype"},      {"result_addr", "result_count", "result_datatype"}};
  struct datatype *type = type_of(datatype);
  rl_check_count(call, NAMES[names][1], count);
  if (RL_UNLIKELY(type->life != RL_ALIVE) && count == 0 && type->handle == rl_mpi.constants[RL_DATATYPE_NULL]) {
    /* The standard is silent on this, and only some MPIs refuse it. */
    rl_doubt(call, "%s is MPI_DATATYPE_NULL", NAMES[names][2]);
    return RL_NO_DATA;
  }
  if (!check_life(call, NAMES[names][2], type) || count < 0) return RL_NO_DATA;
  if (RL_UNLIKELY(type->is_uncommitted) && count > 0) rl_doubt(call, "%s was never committed", NAMES[names][2]);
  /* With a derived type a null pointer is MPI_BOTTOM. */
  if (RL_UNLIKELY(!buffer) && count > 0 && type->predefined_name) rl_doubt(call, "%s is NULL", NAMES[names][0]);
  return (struct rl_data){type->signature, (uint64_t)count * type->bytes};
}

const char *rl_predefined_name(rl_arg datatype) {
  const struct rl_name *name = type_of(datatype)->predefined_name;
  return name ? name->text : NULL;
}

void rl_check_type(struct rl_call *call, const char *name, rl_arg datatype) { check_life(call, name, type_of(datatype)); }

static int64_t length_at(bool is_large, rl_arg lengths, int64_t index) {
  return is_large ? ((const int64_t *)lengths)[index] : ((const int *)lengths)[index];
}

void rl_check_block_lengths(struct rl_call *call, int64_t count, rl_arg block_lengths) {
  if (count > 0) rl_check_pointer(call, "array_of_blocklengths", block_lengths);
  for (int64_t i = 0; block_lengths && i < count; i++) rl_check_count(call, "a block length", length_at(call->is_large, block_lengths, i));
}

void rl_check_block_types(struct rl_call *call, int64_t count, rl_arg types) {
  if (count > 0) rl_check_pointer(call, "array_of_types", types);
  for (int64_t i = 0; types && i < count; i++) rl_check_type(call, "an entry of array_of_types", rl_handle_at(types, (size_t)i));
}

void rl_check_type_to_free(struct rl_call *call, rl_arg type_pointer) {
  if (!type_pointer) return;
  struct datatype *type = type_of(rl_handle_at(type_pointer, 0));
  if (type->predefined_name) rl_forbid(call, "datatype is %s, which cannot be freed", type->predefined_name->text);
  check_life(call, "datatype", type);
  call->fault.doubted = NULL;
}

static struct datatype *add(rl_arg type_pointer, const struct rl_signature *signature) {
  rl_handle handle = rl_handle_at(type_pointer, 0);
  struct datatype *type = entry_of(handle);
  if (type->predefined_name || !rl_mpi.is_active) return type;
  *type = (struct datatype){handle, RL_ALIVE, true, true, 1, size_of(handle), signature ? signature : rl_unknown_signature(), NULL};
  return type;
}

void rl_made_type(rl_arg old_type, rl_arg new_type_pointer) { add(new_type_pointer, type_of(old_type)->signature); }

void rl_duplicated_type(rl_arg old_type, rl_arg new_type_pointer) {
  const struct datatype *old = type_of(old_type);
  add(new_type_pointer, old->signature)->is_uncommitted = old->is_uncommitted;
}

void rl_made_structure(bool is_large, rl_arg count, rl_arg block_lengths, rl_arg types, rl_arg new_type_pointer) {
  struct rl_signature_builder builder = {0};
  int64_t block_count = is_large ? (int64_t)count : (int)count;
  for (int64_t i = 0; i < block_count; i++) {
    const struct datatype *type = type_of(rl_handle_at(types, (size_t)i));
    uint64_t length = (uint64_t)length_at(is_large, block_lengths, i);
    if (type->signature) rl_append_block(&builder, type->signature, length * type->bytes);
    else rl_append_block(&builder, rl_unknown_signature(), length);
  }
  add(new_type_pointer, rl_built_signature(&builder));
}

void rl_committed_type(rl_arg type_pointer) { type_of(rl_handle_at(type_pointer, 0))->is_uncommitted = false; }

void rl_will_free_type(rl_arg type_pointer) {
  if (!type_pointer) return;
  struct datatype *type = type_of(rl_handle_at(type_pointer, 0));
  if (type->life != RL_ALIVE || type->predefined_name || __atomic_sub_fetch(&type->reference_count, 1, __ATOMIC_RELAXED) > 0) return;
  *type = (struct datatype){.handle = type->handle, .life = RL_FREED};
}

void rl_obtained_types(int64_t count, rl_arg types) {
  for (int64_t i = 0; i < count; i++) {
    struct datatype *type = type_of(rl_handle_at(types, (size_t)i));
    if (type->life == RL_ALIVE) __atomic_add_fetch(&type->reference_count, 1, __ATOMIC_RELAXED);
    else *type = (struct datatype){.handle = type->handle, .life = RL_ALIVE, .reference_count = 1};
  }
}

void rl_obtained_contents(rl_arg datatype, rl_arg types) {
  int (*get_envelope)(rl_handle, int *, int *, int *, int *) = rl_mpi_symbol("PMPI_Type_get_envelope");
  int (*get_large_envelope)(rl_handle, int64_t *, int64_t *, int64_t *, int64_t *, int *) = rl_mpi_symbol("PMPI_Type_get_envelope_c");
  int64_t large_count = 0, large_unused;
  int count = 0, unused;
  if (get_large_envelope) get_large_envelope(rl_handle_of(datatype), &large_unused, &large_unused, &large_unused, &large_count, &unused);
  else if (get_envelope) get_envelope(rl_handle_of(datatype), &unused, &unused, &count, &unused);
  rl_obtained_types(large_count + count, types);
}

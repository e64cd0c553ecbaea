/* What differs between the binary interfaces of MPI libraries. There is no mpi.h here: every argument travels as one
   register-sized integer, and is narrowed to its real type where it is used. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uintptr_t rl_arg;
typedef uintptr_t rl_handle;

/* A predefined handle is a number, or in Open MPI the address of a global object. */
struct rl_constant {
  rl_handle value;
  const char *symbol;
};

enum rl_constant_name {
  RL_COMM_WORLD,
  RL_COMM_SELF,
  RL_COMM_NULL,
  RL_GROUP_NULL,
  RL_GROUP_EMPTY,
  RL_REQUEST_NULL,
  RL_INFO_NULL,
  RL_DATATYPE_NULL,
  RL_BYTE,
  RL_INT,
  RL_UNSIGNED,
  RL_FLOAT,
  RL_DOUBLE,
  RL_WIN_NULL,
  RL_OP_NULL,
  /* The predefined operations, in the order of their names in operators.c. */
  RL_MAX, RL_MIN, RL_SUM, RL_PROD, RL_LAND, RL_LOR, RL_LXOR, RL_BAND, RL_BOR, RL_BXOR,
  RL_MINLOC, RL_MAXLOC, RL_REPLACE, RL_NO_OP,
  RL_CONSTANT_COUNT,
};

struct rl_abi {
  const char *name;
  size_t handle_bytes;
  size_t status_bytes, source_offset, tag_offset, error_offset;
  rl_arg status_ignore, in_place;
  int any_source, root, proc_null, any_tag, tag_bound_key;
  int error_truncate, error_in_status, error_other;
  const char *error_classes; /* the names of classes 1, 2 and so on, without MPI_ERR_; "-" for a gap */
  int callback_thread_safe, bind_no_object, bind_communicator, class_level, class_size;
  struct rl_constant constants[RL_CONSTANT_COUNT];
};

#define RL_MAX_STATUS_BYTES 32

extern const struct rl_abi RL_OPEN_MPI, RL_MPICH, RL_STANDARD_ABI;

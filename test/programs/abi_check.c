/* Holds the capture library's table for one ABI, named by -DTABLE, against the real mpi.h. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <mpi.h>
#include <string.h>

#include "check.h"
#include "mpi/abi.c"

static void check_constant(enum rl_constant_name name, rl_handle expected) {
  const struct rl_constant *constant = &TABLE.constants[name];
  rl_handle value = constant->symbol ? (rl_handle)dlsym(RTLD_DEFAULT, constant->symbol) : constant->value;
  if (value != expected) fprintf(stderr, "constant %d\n", name);
  CHECK(value == expected);
}

#define CONSTANT(name) check_constant(RL_##name, (rl_handle)MPI_##name), checked++

static void check_error_class(int error_class, const char *expected) {
  const char *name = TABLE.error_classes;
  while (--error_class > 0) name = strchr(name, ' ') + 1;
  CHECK(strcspn(name, " ") == strlen(expected) && strncmp(name, expected, strlen(expected)) == 0);
}

#define ERROR_CLASS(name) check_error_class(MPI_ERR_##name, #name)

int main(void) {
  const struct rl_abi *abi = &TABLE;
  int checked = 0;
  CHECK(abi->handle_bytes == sizeof(MPI_Comm) && abi->handle_bytes == sizeof(MPI_Request));
  CHECK(abi->handle_bytes == sizeof(MPI_Datatype) && abi->handle_bytes == sizeof(MPI_Win));
  CHECK(sizeof(MPI_File) == 8 && sizeof(MPI_Count) == 8 && sizeof(MPI_Offset) == 8);
  CHECK(abi->status_bytes == sizeof(MPI_Status) && sizeof(MPI_Status) <= RL_MAX_STATUS_BYTES);
  CHECK(abi->source_offset == offsetof(MPI_Status, MPI_SOURCE) && abi->tag_offset == offsetof(MPI_Status, MPI_TAG));
  CHECK(abi->error_offset == offsetof(MPI_Status, MPI_ERROR));
  CHECK(abi->status_ignore == (rl_arg)MPI_STATUS_IGNORE && abi->status_ignore == (rl_arg)MPI_STATUSES_IGNORE);
  CHECK(abi->in_place == (rl_arg)MPI_IN_PLACE);
  CHECK(abi->any_source == MPI_ANY_SOURCE && abi->root == MPI_ROOT && MPI_UNDEFINED == -32766);
  CHECK(abi->proc_null == MPI_PROC_NULL && abi->any_tag == MPI_ANY_TAG && abi->tag_bound_key == MPI_TAG_UB);
  ERROR_CLASS(BUFFER), ERROR_CLASS(ROOT), ERROR_CLASS(REQUEST), ERROR_CLASS(NO_SUCH_FILE), ERROR_CLASS(WIN);
  CHECK(abi->error_truncate == MPI_ERR_TRUNCATE && abi->error_in_status == MPI_ERR_IN_STATUS);
  CHECK(abi->error_other == MPI_ERR_OTHER);
  CHECK(abi->bind_no_object == MPI_T_BIND_NO_OBJECT && abi->bind_communicator == MPI_T_BIND_MPI_COMM);
  CHECK(abi->class_level == MPI_T_PVAR_CLASS_LEVEL && abi->class_size == MPI_T_PVAR_CLASS_SIZE);
#if MPI_VERSION >= 4
  CHECK(abi->callback_thread_safe == MPI_T_CB_REQUIRE_THREAD_SAFE);
#endif
  CONSTANT(COMM_WORLD), CONSTANT(COMM_SELF), CONSTANT(COMM_NULL), CONSTANT(GROUP_NULL), CONSTANT(REQUEST_NULL);
  CONSTANT(INFO_NULL), CONSTANT(DATATYPE_NULL), CONSTANT(BYTE), CONSTANT(INT), CONSTANT(UNSIGNED), CONSTANT(FLOAT);
  CONSTANT(DOUBLE), CONSTANT(GROUP_EMPTY), CONSTANT(WIN_NULL), CONSTANT(OP_NULL), CONSTANT(MAX), CONSTANT(MIN);
  CONSTANT(SUM), CONSTANT(PROD), CONSTANT(LAND), CONSTANT(LOR), CONSTANT(LXOR), CONSTANT(BAND), CONSTANT(BOR);
  CONSTANT(BXOR), CONSTANT(MINLOC), CONSTANT(MAXLOC), CONSTANT(REPLACE), CONSTANT(NO_OP);
  CHECK(checked == RL_CONSTANT_COUNT);
  return 0;
}

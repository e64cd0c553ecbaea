#include "mpi/operators.h"

#include <string.h>

#include "mpi/checks.h"
#include "mpi/datatypes.h"

static const char *const NAMES[] = {"MPI_MAX", "MPI_MIN", "MPI_SUM",  "MPI_PROD",   "MPI_LAND",   "MPI_LOR",     "MPI_LXOR",
                                    "MPI_BAND", "MPI_BOR", "MPI_BXOR", "MPI_MINLOC", "MPI_MAXLOC", "MPI_REPLACE", "MPI_NO_OP"};

static rl_lock lock;
static struct rl_handle_table lives = {.entry_bytes = sizeof(enum rl_life)};

static enum rl_life *life_of(rl_handle handle) {
  rl_acquire(&lock);
  enum rl_life *life = rl_handle_entry(&lives, handle);
  rl_release(&lock);
  return life;
}

void rl_set_operator_life(rl_arg op_pointer, enum rl_life life) {
  enum rl_life *known = op_pointer ? life_of(rl_handle_at(op_pointer, 0)) : NULL;
  if (known) *known = life;
}

static bool is_pair(const char *type) {
  size_t length = strlen(type);
  if (length < 8) return false;
  return type[4] == '2' || (strcmp(type + length - 4, "_INT") == 0 && strcmp(type, "MPI_LONG_LONG_INT") != 0);
}

/* Only what MPI libraries really refuse: they allow more than the standard does. */
static bool is_defined(enum rl_constant_name op, const char *type) {
  if (op == RL_MINLOC || op == RL_MAXLOC) return is_pair(type);
  if (is_pair(type)) return false;
  if (strstr(type, "COMPLEX")) return op == RL_SUM || op == RL_PROD;
  return op <= RL_PROD || !(strstr(type, "FLOAT") || strstr(type, "DOUBLE") || strstr(type, "REAL"));
}

static void check_type(struct rl_call *call, enum rl_constant_name op, rl_arg datatype, bool is_one_sided) {
  static RL_THREAD_LOCAL const char *last_good_type;
  static RL_THREAD_LOCAL enum rl_constant_name last_good_op;
  const char *type = rl_predefined_name(datatype), *name = NAMES[op - RL_MAX];
  if (op >= RL_REPLACE) {
    if (!is_one_sided) rl_doubt(call, "op is %s, which is only for one-sided calls", name);
  } else if (!type) {
    if (!is_one_sided) rl_doubt(call, "op is %s, which is not defined for a derived datatype", name);
  } else if (type != last_good_type || op != last_good_op) {
    if (is_defined(op, type)) last_good_type = type, last_good_op = op;
    else rl_doubt(call, "op is %s, which is not defined for %s", name, type);
  }
}

const char *rl_operator(struct rl_call *call, rl_arg op, rl_arg datatype, bool is_one_sided) {
  rl_handle handle = rl_handle_of(op);
  for (enum rl_constant_name name = RL_MAX; name <= RL_NO_OP; name++) {
    if (handle != rl_mpi.constants[name]) continue;
    check_type(call, name, datatype, is_one_sided);
    return NAMES[name - RL_MAX];
  }
  enum rl_life *life = life_of(handle);
  if (!life || !rl_check_handle(call, "op", handle, RL_OP_NULL, life)) return NULL;
  if (is_one_sided) rl_doubt(call, "op is user-defined, which one-sided calls do not allow");
  return "a user-defined operation";
}

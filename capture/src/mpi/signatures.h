/* A type signature is the sequence of basic types in a datatype. Nearly always it is one short period over and over,
   so only the period is kept, and a size in bytes says how many there are. A vector of doubles has MPI_DOUBLE's. */
#pragma once
#include "log/names.h"
#include "mpi/abi.h"

#define RL_MAX_RUNS 24

struct rl_run {
  const struct rl_name *basic_type;
  uint64_t count;
};

/* Equal ones are the same object. */
struct rl_signature {
  struct rl_signature *next;
  const struct rl_name *text; /* "MPI_INT (4 B)", or "2 MPI_INT, MPI_DOUBLE (16 B)" */
  uint64_t bytes;
  int run_count;
  struct rl_run runs[RL_MAX_RUNS];
};

/* Of data whose types are not known, or are too irregular to keep. It matches any. */
const struct rl_signature *rl_unknown_signature(void);

const struct rl_signature *rl_predefined_signature(const char *name, uint64_t bytes);

/* Joins the blocks of a structure. It starts zeroed. */
struct rl_signature_builder {
  const struct rl_signature *first;
  bool is_mixed, is_unknown;
  struct rl_signature joined;
};

void rl_append_block(struct rl_signature_builder *builder, const struct rl_signature *signature, uint64_t bytes);
const struct rl_signature *rl_built_signature(struct rl_signature_builder *builder);

/* The records that describe MPI's arguments and errors, with tags 64 to 95. log/format.h explains the columns. */
#pragma once

#define RL_MPI_RECORDS(X)                        \
  X(RL_SIZES, 64, "nn", RL_PASSING)              \
  X(RL_SHARES, 65, "nl", RL_PASSING)             \
  X(RL_MAYBE_CANCELLED, 66, "", RL_PASSING)      \
  X(RL_LEAKED_REQUEST, 67, "nn", RL_PASSING)

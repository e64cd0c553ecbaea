/* All that the generated wrappers use. */
#pragma once
#include "mpi/call.h"
#include "mpi/checks.h"
#include "mpi/collectives.h"
#include "mpi/communicators.h"
#include "mpi/completion.h"
#include "mpi/datatypes.h"
#include "mpi/groups.h"
#include "mpi/lifecycle.h"
#include "mpi/messages.h"
#include "mpi/operators.h"
#include "mpi/requests.h"
#include "mpi/tools.h"
#include "mpi/transfers.h"

/* Up to four exported functions share one body. */
#define RL_WRAPPER __attribute__((noinline)) static int

#define RL_EXPORT_SYMBOL(name, large, wrapper, parameters, arguments)    \
  RL_EXPORT int name parameters {                                        \
    static struct rl_entry entry = {.symbol = #name, .is_large = large}; \
    return wrapper arguments;                                            \
  }

/* Fortran bindings call PMPI_x directly, so both names are exported; the depth guard records a call once. */
#define RL_EXPORT_CALL(name, large, wrapper, parameters, arguments)   \
  RL_EXPORT_SYMBOL(MPI_##name, large, wrapper, parameters, arguments) \
  RL_EXPORT_SYMBOL(PMPI_##name, large, wrapper, parameters, arguments)

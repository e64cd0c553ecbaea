#include "mpi/tools.h"

#include <stdio.h>

static bool is_open;

static void open_interface(int thread_level) {
  int (*init)(int, int *) = rl_mpi_symbol("PMPI_T_init_thread");
  int provided;
  if (!is_open && init && !rl_is_switched_off("RANKLINE_MPI_T")) is_open = init(thread_level, &provided) == 0;
}

/* Open MPI loads every component for MPI_T. Before MPI_Init it does so once for both; after, it would do it again,
   and would also replace the program's thread level. */
void rl_prepare_tools(void) {
  if (rl_mpi.abi == &RL_OPEN_MPI) open_interface(0);
}

void rl_start_tools(struct rl_log *log) {
  int thread_level = 0;
  if (rl_mpi.abi != &RL_OPEN_MPI && rl_mpi.Query_thread(&thread_level) == 0) open_interface(thread_level);
  if (rl_is_switched_off("RANKLINE_MPI_T")) return;
  char count[16];
  snprintf(count, sizeof count, "%d", is_open ? rl_register_events(log) : 0);
  rl_put_text_record(log, RL_INFO, "mpi_t.events", count);
  snprintf(count, sizeof count, "%d", is_open ? rl_open_queues() : 0);
  rl_put_text_record(log, RL_INFO, "mpi_t.queues", count);
}

/* Before MPI_Finalize, since Open MPI 4.1 crashes if this comes after it. */
void rl_stop_tools(void) {
  int (*finalize)(void) = rl_mpi_symbol("PMPI_T_finalize");
  if (!is_open) return;
  is_open = false;
  rl_close_queues();
  rl_unregister_events();
  if (finalize) finalize();
}

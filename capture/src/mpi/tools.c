#include "mpi/tools.h"

#include <stdio.h>

static bool is_open;
/* Set where MPI_T is used without being initialised; see rl_prepare_tools. */
static uint32_t *open_mpi_init_count;

static void open_interface(int thread_level) {
  int (*init)(int, int *) = rl_mpi_symbol("PMPI_T_init_thread");
  int provided;
  if (!is_open && init) is_open = init(thread_level, &provided) == 0;
}

/* Open MPI's MPI_T_init_thread loads every component, which takes tens of milliseconds before MPI_Init, and hundreds
   after it, where it also replaces the program's thread level. The queue variables are registered without it, so where
   there are no events to be had, its count of initialisations is only raised around each use. */
void rl_prepare_tools(void) {
  if (rl_mpi.abi != &RL_OPEN_MPI || rl_is_switched_off("RANKLINE_MPI_T")) return;
  if (!rl_mpi_symbol("PMPI_T_event_get_num")) open_mpi_init_count = rl_mpi_symbol("ompi_mpit_init_count");
  if (!open_mpi_init_count) open_interface(0);
}

void rl_enter_tools(void) {
  if (open_mpi_init_count) __atomic_add_fetch(open_mpi_init_count, 1, __ATOMIC_ACQ_REL);
}

void rl_leave_tools(void) {
  if (open_mpi_init_count) __atomic_sub_fetch(open_mpi_init_count, 1, __ATOMIC_ACQ_REL);
}

static void put_count(struct rl_log *log, const char *key, int count) {
  char text[16];
  snprintf(text, sizeof text, "%d", count);
  rl_put_text_record(log, RL_INFO, key, text);
}

void rl_start_tools(struct rl_log *log) {
  int thread_level = 0;
  if (rl_is_switched_off("RANKLINE_MPI_T")) return;
  if (rl_mpi.abi != &RL_OPEN_MPI && rl_mpi.Query_thread(&thread_level) == 0) open_interface(thread_level);
  rl_enter_tools();
  put_count(log, "mpi_t.events", is_open ? rl_register_events(log) : 0);
  put_count(log, "mpi_t.queues", is_open || open_mpi_init_count ? rl_open_queues() : 0);
  rl_leave_tools();
}

/* Before MPI_Finalize, since Open MPI 4.1 crashes if this comes after it. */
void rl_stop_tools(void) {
  int (*finalize)(void) = rl_mpi_symbol("PMPI_T_finalize");
  rl_enter_tools();
  rl_close_queues();
  rl_unregister_events();
  rl_leave_tools();
  if (is_open && finalize) finalize();
  is_open = false;
}

/* The MPI tool interface, MPI_T: events become markers, and queue lengths become counters. */
#pragma once
#include "log/log.h"
#include "mpi/library.h"

/* Just before the real MPI_Init, and just after it. */
void rl_prepare_tools(void);
void rl_start_tools(struct rl_log *log);

/* Just before the real MPI_Finalize. */
void rl_stop_tools(void);

/* Around any other use of MPI_T. */
void rl_enter_tools(void);
void rl_leave_tools(void);

/* Each gives the number that it found. */
int rl_register_events(struct rl_log *log);
int rl_open_queues(void);

void rl_unregister_events(void);
void rl_close_queues(void);

/* The first MPI call at or after this time takes a sample. */
extern uint64_t rl_next_queue_sample_ns;
void rl_sample_queues(struct rl_log *log, uint64_t now_ns);

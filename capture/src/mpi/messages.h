/* Notes on sends, receives and probes. */
#pragma once
#include "mpi/call.h"

void rl_put_operation(struct rl_log *log, const struct rl_operation *operation);

/* Says that the operation which follows is only set up here, and happens at each MPI_Start. */
void rl_prepare(struct rl_call *call);

void rl_send(struct rl_call *call, enum rl_send_mode mode, rl_arg comm, rl_arg dest, rl_arg tag, struct rl_data data);
void rl_receive(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag, struct rl_data room);

/* For MPI_Isendrecv, whose status MPICH does not fill in. */
void rl_receive_in_exchange(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag, struct rl_data room);
void rl_probe(struct rl_call *call, rl_arg comm, rl_arg source, rl_arg tag);

/* A collective without a root or data. */
void rl_join(struct rl_call *call, uint32_t comm_id);

/* The program's statuses, or if it ignores them, room for the wrapper's own. */
rl_arg rl_statuses(struct rl_call *call, rl_arg statuses, int count);

/* Whether a receive that ended with this error code has taken a message. */
bool rl_took_message(int error);
uint64_t rl_status_bytes(rl_arg status);

/* Adds source, tag and bytes to the current record. What was posted counts, unless it was a wildcard. */
void rl_put_status(struct rl_log *log, const struct rl_operation *posted, rl_arg status);

/* After a blocking receive or probe. */
void rl_note_status(struct rl_call *call, rl_arg status);

/* After MPI_Iprobe, or after MPI_Improbe, which takes the message that it finds. */
void rl_note_polled(struct rl_call *call, rl_arg flag, rl_arg status, bool takes_message);

/* After any other call that sets a flag on success. */
void rl_note_flag(struct rl_call *call, rl_arg flag);

/* After a call that only asks and changes nothing, whatever its answer: it folds like a failed poll. */
void rl_note_query(struct rl_call *call);

int rl_peer(rl_arg rank);

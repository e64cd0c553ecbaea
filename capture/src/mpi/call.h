/* One traced MPI call. A generated wrapper runs: rl_begin, its notes on the arguments, rl_proceed, the real call,
   rl_returned, its notes on the results, rl_end. */
#pragma once
#include "log/escape.h"
#include "mpi/contents.h"
#include "mpi/faults.h"
#include "mpi/library.h"
#include "stacks/registers.h"

/* One exported function. */
struct rl_entry {
  const char *symbol; /* "MPI_Send_c" or "PMPI_Send_c" */
  bool is_large;      /* its counts are MPI_Count */
  void *real;
  const struct rl_name *name;
};

/* What a call sends, receives or joins; a request remembers it. */
struct rl_operation {
  enum rl_tag tag; /* RL_SEND, RL_RECEIVE, RL_COLLECTIVE, or 0 */
  enum rl_send_mode mode;
  uint32_t comm;
  struct rl_contents contents;
  int peer, message_tag;
  uint64_t bytes, received_bytes;
  bool lacks_status; /* the MPI leaves its status unset, so received_bytes has the room that was posted */
};

struct rl_communicator {
  uint32_t id; /* in the trace; RL_UNKNOWN_COMM if the handle is not valid */
  int rank, size, peer_count;
  bool is_inter;
  enum { RL_NO_TOPOLOGY, RL_CARTESIAN, RL_GRAPH, RL_DISTRIBUTED_GRAPH } topology;
};

enum { RL_UNKNOWN_COMM = 0, RL_WORLD_ID = 1, RL_SELF_ID = 2 };

struct rl_request;

struct rl_call {
  struct rl_span span;
  struct rl_log *log; /* NULL after the call if the trace has stopped meanwhile */
  bool is_large;
  int result, saved_errno, *error_number;
  bool is_inside; /* the real call is running */
  bool is_test, is_failed_poll;
  const struct rl_entry *silent_entry; /* of a local call, as long as it has not been recorded */
  struct rl_fault fault;

  struct rl_operation operation;
  /* The communicator that a new one is made from, and how many were made from it before. */
  struct rl_communicator parent;
  uint32_t ordinal;
  const struct rl_name *path;

  size_t request_count;
  rl_arg request_array;
  struct rl_request **requests, *few_requests[16];
  /* Where the list of awaited requests lies in the log, so that it can be withdrawn. */
  struct {
    uint8_t *start;
    uint64_t request_before;
    uint32_t chunk_count;
    uint8_t *end;
  } awaited;
  void *allocated_requests, *allocated_statuses;
  uint64_t few_statuses[16 * RL_MAX_STATUS_BYTES / 8];
};

void *rl_resolve(struct rl_entry *entry);

static inline void *rl_real(struct rl_entry *entry) {
  void *real = RL_LOAD(entry->real);
  return RL_UNLIKELY(!real) ? rl_resolve(entry) : real;
}

/* False if the call is only to be passed on. */
#define rl_begin(call, entry) rl_begin_from(call, entry, &RL_CALLER_REGISTERS())
bool rl_begin_from(struct rl_call *call, const struct rl_entry *entry, const struct rl_registers *caller);
void rl_commit_entry(struct rl_call *call);
void rl_abandon(struct rl_span *span, struct rl_log *log);

#define rl_proceed(call) ({ rl_commit_entry(call); RL_WATCH_UNWINDING(); })

/* Whether the notes on results are to be made. They run for a failed call too. */
bool rl_returned(struct rl_call *call, int result);
int rl_end(struct rl_call *call);

static inline int64_t rl_count(const struct rl_call *call, rl_arg count) {
  return call->is_large ? (int64_t)count : (int)count;
}

/* The same three for a local call, such as MPI_Comm_rank, which is recorded only if it is faulty or fails. */
bool rl_begin_silently(struct rl_call *call, const struct rl_entry *entry);
void rl_record_if_faulty(struct rl_call *call);
#define rl_proceed_silently(call) ({ rl_record_if_faulty(call); RL_WATCH_UNWINDING(); })
int rl_end_silently(struct rl_call *call, int result);

void rl_note_number(struct rl_call *call, const char *key, int64_t value);
void rl_note_numbers(struct rl_call *call, const char *key, int count, rl_arg ints);
void rl_note_text(struct rl_call *call, const char *key, rl_arg text);

/* What is kept of the chunks that a bounded file drops.

   Before a chunk is used again, its records are read back and summed up: a count and a time for each name, and a count
   for each channel and communicator, by which the analyses pair the calls after the gap with those of other ranks.
   What the later records depend on is kept whole: definitions, open regions, the open call, and one half of each request
   whose other half lies outside the gap. So a call costs nothing extra until the file is full. The caller holds the
   file's lock. */
#pragma once
#include "log/buffer.h"
#include "log/reading.h"

/* Takes a thread's chunks in order, from its first. Those of the head stay in the file, and are only read. */
void rl_gap_take(uint32_t thread, const uint8_t *records, const uint8_t *end, bool is_head);
bool rl_gap_has_thread(uint32_t thread);

/* For each thread with a gap, the records that stand in for it. */
const struct rl_buffer *rl_gap_summary(void);

/* How many channels of a thread, or sends in flight, are told apart. */
extern size_t rl_gap_detail_limit;

/* The rest is shared by the files of this folder. */

struct rl_gap_call {
  enum rl_tag tag; /* of its entry; 0 for no call */
  uint32_t thread, name, stack;
  uint64_t start_ns, end_ns;
};

/* Keyed by a record's tag and what it is about: a name, an event's type, or a communicator with a peer and a tag. */
struct rl_gap_sum {
  struct rl_key key;
  uint64_t count;
  uint64_t amount;  /* nanoseconds of calls, bytes of messages, or the last value of an event */
  uint64_t last_ns; /* when the latest one began */
};

struct rl_gap_region {
  uint64_t name, time_ns;
  bool is_in_head;
};

struct rl_gap_thread {
  uint32_t number, head_chunks, chunks;
  struct rl_position position;
  uint64_t from_ns;
  struct rl_table sums, lasting_hashes;
  struct rl_buffer lasting;
  struct rl_buffer open_regions, ended_head_regions; /* of struct rl_gap_region */
  bool is_in_tool_event;

  /* The open call, with its records both as read and as stored. */
  struct rl_gap_call call;
  struct rl_buffer details, stored_details;
  uint64_t request_at_entry;
};

/* A request of which only the posting, or only the ending, has been dropped. */
struct rl_gap_request {
  struct rl_key key;
  struct rl_gap_call call;
  int count; /* MPI_Isendrecv posts two operations */
  struct rl_record records[2];
};

extern struct rl_buffer rl_gap_threads; /* of struct rl_gap_thread */
extern struct rl_table rl_gap_requests;

static inline struct rl_key rl_gap_key(enum rl_tag tag, uint64_t subject) {
  return (struct rl_key){(uint64_t)tag << 32 | subject, 0};
}

struct rl_key rl_gap_channel_key(const struct rl_record *operation);
void rl_gap_add(struct rl_gap_thread *thread, struct rl_key key, uint64_t count, uint64_t amount, uint64_t time_ns);

/* Counts the operations of the call that has just ended. */
void rl_gap_take_operations(struct rl_gap_thread *thread, bool has_escaped);
void rl_gap_forget_old_sends(void);

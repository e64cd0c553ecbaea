/* Counts the dropped sends, receives and collectives. One with a request counts once both its posting and its ending
   are dropped; threads drop their chunks in any order, so either may come first. */
#include <string.h>

#include "gap/gap.h"

/* Programs that put the step into the tag have no end of channels. This is RL_ANY as it is stored. */
#define OTHER_TAGS 1

struct rl_table rl_gap_requests;
size_t rl_gap_detail_limit;
static uint64_t first_forgotten_send = UINT64_MAX, last_forgotten_send;

struct rl_key rl_gap_channel_key(const struct rl_record *operation) {
  struct rl_key key = rl_gap_key(operation->tag, operation->fields[0]);
  if (operation->tag != RL_COLLECTIVE) key.low = operation->fields[1] << 32 | operation->fields[2];
  return key;
}

static void add(const struct rl_gap_call *call, const struct rl_record *operation, uint64_t count) {
  bool is_message = operation->tag != RL_COLLECTIVE;
  bool has_no_peer = is_message && operation->fields[1] & 1;
  if (has_no_peer) return;
  struct rl_gap_thread *thread = (struct rl_gap_thread *)rl_gap_threads.bytes;
  while (thread->number != call->thread) thread++;
  struct rl_key key = rl_gap_channel_key(operation);
  if (is_message && thread->sums.count >= rl_gap_detail_limit && !rl_table_find(&thread->sums, key, sizeof(struct rl_gap_sum)))
    key.low = operation->fields[1] << 32 | OTHER_TAGS;
  rl_gap_add(thread, key, count, operation->tag == RL_SEND ? operation->fields[3] : 0, call->start_ns);
}

static void count(const struct rl_gap_call *call, const struct rl_record *operation) { add(call, operation, 1); }

static bool is_operation(enum rl_tag tag) { return tag == RL_SEND || tag == RL_RECEIVE || tag == RL_COLLECTIVE; }

static void count_request(const struct rl_gap_call *call, const struct rl_record *posted, int posted_count,
                          const struct rl_record *ending) {
  for (int i = 0; i < posted_count && is_operation(posted[i].tag) && ending->tag != RL_CANCELLED; i++) {
    const uint64_t *found = ending->fields;
    /* Whether it met its partner is unknown, so the count of its peer's messages is no longer exact by tag. */
    bool is_unknown = ending->tag == RL_RELEASED && (found[1] || (posted[i].tag == RL_RECEIVE && posted[i].fields[2] == OTHER_TAGS));
    if (is_unknown && posted[i].tag != RL_COLLECTIVE)
      add(call, &(struct rl_record){posted[i].tag, {posted[i].fields[0], posted[i].fields[1], OTHER_TAGS}}, 0);
    if (posted[i].tag == RL_RECEIVE && ending->tag == RL_RECEIVED)
      count(call, &(struct rl_record){RL_RECEIVE, {found[1], found[2], found[3]}});
    else if (posted[i].tag != RL_RECEIVE || !is_unknown) count(call, &posted[i]);
  }
}

/* `records` are the operations of a posting, or one ending. */
static void take_half(const struct rl_gap_call *call, uint64_t id, const struct rl_record *records, int record_count) {
  bool is_posting = records[0].tag < RL_COMPLETED;
  struct rl_gap_request *other = id ? rl_table_add(&rl_gap_requests, (struct rl_key){id, 0}, sizeof *other) : NULL;
  if (!other) return;
  bool was_forgotten = !is_posting && records[0].tag != RL_RECEIVED && id >= first_forgotten_send && id <= last_forgotten_send;
  if (other->count == 0 && !was_forgotten) {
    other->call = *call;
    other->count = record_count;
    memcpy(other->records, records, (size_t)record_count * sizeof *records);
    return;
  }
  if (is_posting) count_request(call, records, record_count, other->records);
  else if (other->count) count_request(&other->call, other->records, other->count, records);
  rl_table_remove(&rl_gap_requests, other, sizeof *other);
}

void rl_gap_take_operations(struct rl_gap_thread *thread, bool has_escaped) {
  const struct rl_gap_call *call = &thread->call;
  bool is_prepared = false, has_failed = false, has_status = false, has_request = false, is_maybe_cancelled = false;
  RL_EACH(struct rl_record, record, thread->details) {
    has_failed |= record->tag == RL_FAILED;
    has_request |= record->tag == RL_REQUEST;
    is_maybe_cancelled |= record->tag == RL_MAYBE_CANCELLED;
    has_status |= record->tag == RL_STATUS;
  }
  /* As the reader has it: a failed call posts nothing, unless it took a message. */
  bool posts = !(has_failed || (has_escaped && !has_request)) || has_status;
  struct rl_record posted[2];
  int posted_count = 0;
  RL_EACH(struct rl_record, record, thread->details) {
    const uint64_t *fields = record->fields;
    is_prepared |= record->tag == RL_PREPARED;
    if (is_operation(record->tag)) {
      if (posts && posted_count < 2 && (!is_prepared || record->tag == RL_COLLECTIVE)) posted[posted_count++] = *record;
    } else if (record->tag == RL_STATUS && posted_count && posted[posted_count - 1].tag == RL_RECEIVE) {
      count(call, &(struct rl_record){RL_RECEIVE, {posted[--posted_count].fields[0], fields[0], fields[1]}});
    } else if (record->tag == RL_REQUEST) {
      /* A request for a file or a window has no operation to count, and its own record stands for the posting. */
      take_half(call, fields[0], posted_count ? posted : record, posted_count ?: 1);
      posted_count = 0;
    } else if (record->tag >= RL_COMPLETED && record->tag <= RL_RELEASED) {
      /* The field after a released request is free, and says that it may have been cancelled. */
      if (record->tag == RL_RELEASED) record->fields[1] = is_maybe_cancelled;
      take_half(call, fields[0], record, 1);
    }
  }
  for (int i = 0; i < posted_count; i++)
    if (posted[i].tag != RL_RECEIVE) count(call, &posted[i]);
}

/* Some programs never wait for their sends. */
void rl_gap_forget_old_sends(void) {
  if (rl_gap_requests.count <= rl_gap_detail_limit) return;
  uint64_t newest = 0;
  RL_EACH(struct rl_gap_request, request, rl_gap_requests.entries) if (request->key.high > newest) newest = request->key.high;
  RL_EACH(struct rl_gap_request, request, rl_gap_requests.entries) {
    /* Removing an entry may move another into its place. */
    for (uint64_t id; (id = request->key.high) && id + rl_gap_detail_limit / 2 < newest && request->count == 1 &&
                      request->records[0].tag == RL_SEND;) {
      count(&request->call, request->records);
      if (id < first_forgotten_send) first_forgotten_send = id;
      if (id > last_forgotten_send) last_forgotten_send = id;
      rl_table_remove(&rl_gap_requests, request, sizeof *request);
    }
  }
}

/* Writes what is kept of the gap as ordinary records, which a reader takes in place of the dropped chunks. */
#include <string.h>

#include "gap/gap.h"

static struct rl_buffer summary, kept_requests;

static void put(uint64_t value) {
  uint8_t bytes[10], *end = bytes;
  for (; value >= 0x80; value >>= 7) *end++ = (uint8_t)(value | 0x80);
  *end++ = (uint8_t)value;
  rl_buffer_add(&summary, bytes, (size_t)(end - bytes));
}

static void put_all(const uint64_t *values, size_t count) {
  for (size_t i = 0; i < count; i++) put(values[i]);
}

/* A tag is below 128, so it is stored as a number is. Times and requests follow a position, and so are 0. */
#define PUT(...) put_all((uint64_t[]){__VA_ARGS__}, sizeof((uint64_t[]){__VA_ARGS__}) / sizeof(uint64_t))

static struct rl_gap_sum *sum_of(struct rl_gap_thread *thread, struct rl_key key) {
  return rl_table_find(&thread->sums, key, sizeof(struct rl_gap_sum));
}

/* The analyses take kept operations to follow the counted ones, so a collective that others have followed is counted. */
static bool is_overtaken(struct rl_gap_thread *thread, const struct rl_gap_request *request) {
  if (request->records[0].tag != RL_COLLECTIVE) return false;
  const struct rl_gap_sum *sum = sum_of(thread, rl_gap_channel_key(request->records));
  return sum && sum->last_ns > request->call.start_ns;
}

static bool comes_before(const struct rl_gap_request *a, const struct rl_gap_request *b) {
  return a->call.start_ns != b->call.start_ns ? a->call.start_ns < b->call.start_ns : a->key.high < b->key.high;
}

/* Shell's sort, as qsort calls malloc. */
static void sort(struct rl_gap_request **requests, size_t count) {
  for (size_t step = count; step > 1;) {
    step = step < 5 ? 1 : step * 5 / 11;
    for (size_t i = step, place; i < count; i++) {
      struct rl_gap_request *request = requests[i];
      for (place = i; place >= step && comes_before(request, requests[place - step]); place -= step)
        requests[place] = requests[place - step];
      requests[place] = request;
    }
  }
}

static void put_half(const struct rl_gap_request *request) {
  bool is_posting = request->records[0].tag < RL_COMPLETED;
  PUT(RL_POSITION, request->call.start_ns, request->key.high);
  for (const struct rl_record *record = request->records; record < request->records + request->count; record++) {
    const char *fields = RL_LAYOUTS[record->tag].fields;
    put(record->tag);
    for (size_t i = 0; fields[i]; i++) put(fields[i] == 'r' ? 0 : record->fields[i]);
  }
  if (request->records[0].tag == RL_RELEASED && request->records[0].fields[1]) PUT(RL_MAYBE_CANCELLED);
  if (is_posting && request->records[0].tag != RL_REQUEST) PUT(RL_REQUEST, 0);
}

static void put_kept_calls(struct rl_gap_thread *thread) {
  kept_requests.length = 0;
  RL_EACH(struct rl_gap_request, request, rl_gap_requests.entries) {
    if (!request->key.high || request->call.thread != thread->number) continue;
    if (is_overtaken(thread, request)) PUT(RL_DROPPED_OPERATIONS, RL_COLLECTIVE, request->records[0].fields[0], 0, 0, 1, 0);
    else rl_buffer_add(&kept_requests, &request, sizeof request);
  }
  struct rl_gap_request **requests = (struct rl_gap_request **)kept_requests.bytes;
  size_t count = kept_requests.length / sizeof *requests;
  sort(requests, count);
  for (size_t i = 0; i < count;) {
    const struct rl_gap_call *call = &requests[i]->call;
    PUT(RL_POSITION, call->start_ns, 0, call->tag, call->name, call->stack, 0);
    for (; i < count && requests[i]->call.start_ns == call->start_ns; i++) put_half(requests[i]);
    PUT(RL_LEAVE, call->end_ns - call->start_ns);
  }
}

static void put_sums(const struct rl_gap_thread *thread) {
  RL_EACH(struct rl_gap_sum, sum, thread->sums.entries) {
    enum rl_tag tag = sum->key.high >> 32;
    uint32_t subject = (uint32_t)sum->key.high;
    if (tag == RL_ENTER_MPI || tag == RL_ENTER_IO || tag == RL_BEGIN) {
      PUT(RL_DROPPED_CALLS, tag, subject, sum->count, sum->amount);
    } else if (tag == RL_EVENT || tag == RL_TOOL_EVENT) {
      /* The last of each is kept. */
      PUT(RL_DROPPED_EVENTS, tag, subject, sum->count - 1, RL_POSITION, sum->last_ns, 0, tag, subject, 0);
      if (tag == RL_EVENT) put(sum->amount);
      else PUT(RL_LEAVE, 0);
    } else if (tag) {
      PUT(RL_DROPPED_OPERATIONS, tag, subject, sum->key.low >> 32, (uint32_t)sum->key.low, sum->count, sum->amount);
    }
  }
}

static void put_regions(const struct rl_gap_thread *thread) {
  RL_EACH(struct rl_gap_region, region, thread->ended_head_regions) PUT(RL_POSITION, region->time_ns, 0, RL_END, region->name, 0);
  RL_EACH(struct rl_gap_region, region, thread->open_regions) {
    if (!region->is_in_head) PUT(RL_POSITION, region->time_ns, 0, RL_BEGIN, region->name, 0);
  }
}

static void put_thread(struct rl_gap_thread *thread) {
  const struct rl_gap_call *call = &thread->call;
  PUT(RL_GAP, thread->from_ns, call->tag ? call->start_ns : thread->position.time_ns);
  rl_buffer_add(&summary, thread->lasting.bytes, thread->lasting.length);
  put_regions(thread);
  put_sums(thread);
  put_kept_calls(thread);
  PUT(RL_GAP_END, thread->is_in_tool_event);
  if (call->tag) {
    PUT(RL_POSITION, call->start_ns, thread->request_at_entry, call->tag, call->name, call->stack, 0);
    rl_buffer_add(&summary, thread->stored_details.bytes, thread->stored_details.length);
  }
  PUT(RL_POSITION, thread->position.time_ns, thread->position.request, RL_NEXT_CHUNK);
}

const struct rl_buffer *rl_gap_summary(void) {
  rl_gap_forget_old_sends();
  summary.length = 0;
  RL_EACH(struct rl_gap_thread, thread, rl_gap_threads) {
    size_t start = summary.length;
    struct rl_gap_header header = {0, thread->number, thread->head_chunks, thread->chunks};
    rl_buffer_add(&summary, &header, sizeof header);
    put_thread(thread);
    header.bytes = (uint32_t)(summary.length - start);
    if (!rl_buffer_has_failed) memcpy(summary.bytes + start, &header, sizeof header);
  }
  return rl_buffer_has_failed ? NULL : &summary;
}

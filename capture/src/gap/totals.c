#include <string.h>

#include "gap/gap.h"

struct rl_buffer rl_gap_threads;

static struct rl_gap_thread *find_thread(uint32_t number) {
  RL_EACH(struct rl_gap_thread, thread, rl_gap_threads) if (thread->number == number) return thread;
  return NULL;
}

bool rl_gap_has_thread(uint32_t thread) { return find_thread(thread) != NULL; }

void rl_gap_add(struct rl_gap_thread *thread, struct rl_key key, uint64_t count, uint64_t amount, uint64_t time_ns) {
  struct rl_gap_sum *sum = rl_table_add(&thread->sums, key, sizeof *sum);
  if (!sum) return;
  enum rl_tag tag = key.high >> 32;
  sum->count += count;
  sum->amount = tag == RL_EVENT ? amount : sum->amount + amount;
  if (time_ns > sum->last_ns) sum->last_ns = time_ns;
}

static void end_call(struct rl_gap_thread *thread, const struct rl_record *record, bool is_head) {
  struct rl_gap_call *call = &thread->call;
  bool is_folded = record->tag == RL_LEAVE_FOLDED;
  call->end_ns = is_folded ? call->start_ns + record->fields[1] : record->fields[0];
  if (call->tag && !is_head) {
    uint64_t count = is_folded ? record->fields[0] : 1;
    rl_gap_add(thread, rl_gap_key(call->tag, call->name), count, call->end_ns - call->start_ns, call->start_ns);
    rl_gap_take_operations(thread, record->tag == RL_ESCAPED);
  }
  call->tag = 0;
}

static void end_region(struct rl_gap_thread *thread, struct rl_gap_region *region, bool is_head) {
  uint64_t now_ns = thread->position.time_ns;
  bool is_recursive = false;
  for (struct rl_gap_region *outer = (struct rl_gap_region *)thread->open_regions.bytes; outer < region; outer++)
    is_recursive |= outer->name == region->name;
  if (!region->is_in_head)
    rl_gap_add(thread, rl_gap_key(RL_BEGIN, region->name), 1, is_recursive ? 0 : now_ns - region->time_ns, region->time_ns);
  else if (!is_head)
    rl_buffer_add(&thread->ended_head_regions, &(struct rl_gap_region){region->name, now_ns, true}, sizeof *region);
  rl_buffer_remove(&thread->open_regions, region, sizeof *region);
}

/* Ends the innermost region of this name, or with no name, all of them. */
static void end_regions(struct rl_gap_thread *thread, const uint64_t *name, bool is_head) {
  struct rl_gap_region *regions = (struct rl_gap_region *)thread->open_regions.bytes;
  for (size_t i = thread->open_regions.length / sizeof *regions; i-- > 0;) {
    if (name && regions[i].name != *name) continue;
    end_region(thread, &regions[i], is_head);
    if (name) return;
  }
}

/* A program may name an event anew in every step. */
static bool is_repeated(struct rl_gap_thread *thread, enum rl_tag tag, const uint8_t *from, const uint8_t *to) {
  if (tag != RL_EVENT_NAME && tag != RL_VALUE_NAME && tag != RL_COMMUNICATOR_NAME && tag != RL_NAME) return false;
  struct rl_key key = {tag, 14695981039346656037u};
  for (; from < to; from++) key.low = (key.low ^ *from) * 1099511628211u;
  size_t count = thread->lasting_hashes.count;
  return rl_table_add(&thread->lasting_hashes, key, sizeof key) && thread->lasting_hashes.count == count;
}

static void keep_lasting(struct rl_gap_thread *thread, enum rl_tag tag, const uint8_t *from, const uint8_t *to) {
  if (is_repeated(thread, tag, from, to)) return;
  if (tag == RL_COMMUNICATOR) {
    rl_buffer_add(&thread->lasting, &(uint8_t){RL_MAKER}, 1);
    rl_buffer_add(&thread->lasting, &thread->call.name, sizeof thread->call.name);
  }
  rl_buffer_add(&thread->lasting, from, (size_t)(to - from));
}

static bool is_about_operations(enum rl_tag tag) {
  return (tag >= RL_FAILED && tag <= RL_RELEASED && tag != RL_AWAIT) || tag == RL_MAYBE_CANCELLED;
}

static void take_record(struct rl_gap_thread *thread, const struct rl_record *record, bool is_head) {
  const uint64_t *fields = record->fields;
  switch (record->tag) {
    case RL_ENTER_MPI:
    case RL_ENTER_IO:
      thread->call = (struct rl_gap_call){record->tag, thread->number, (uint32_t)fields[0], (uint32_t)fields[1], fields[2], 0};
      thread->details.length = thread->stored_details.length = 0;
      thread->request_at_entry = thread->position.request;
      break;
    case RL_LEAVE:
    case RL_LEAVE_FOLDED:
    case RL_ESCAPED:
      if (!thread->is_in_tool_event || record->tag != RL_LEAVE) end_call(thread, record, is_head);
      thread->is_in_tool_event = false;
      break;
    case RL_BEGIN:
      rl_buffer_add(&thread->open_regions, &(struct rl_gap_region){fields[0], fields[1], is_head}, sizeof(struct rl_gap_region));
      break;
    case RL_END:
    case RL_THREAD_END:
      end_regions(thread, record->tag == RL_END ? fields : NULL, is_head);
      break;
    case RL_EVENT:
    case RL_TOOL_EVENT:
      thread->is_in_tool_event = record->tag == RL_TOOL_EVENT;
      if (!is_head) rl_gap_add(thread, rl_gap_key(record->tag, fields[0]), 1, record->tag == RL_EVENT ? fields[2] : 0, fields[1]);
      break;
    default:
      if (thread->call.tag == RL_ENTER_MPI && is_about_operations(record->tag))
        rl_buffer_add(&thread->details, record, sizeof *record);
  }
}

/* Of a call that goes on in the next chunk. Records with a time are not about the call, but only lie inside it. */
static void store_details(struct rl_gap_thread *thread, const uint8_t *at, const uint8_t *end) {
  struct rl_position position = {0};
  struct rl_record record;
  for (const uint8_t *next; (next = rl_read_record(at, end, &position, &record)); at = next) {
    const struct rl_layout *layout = &RL_LAYOUTS[record.tag];
    if (layout->lifetime == RL_PASSING && !strchr(layout->fields, 't'))
      rl_buffer_add(&thread->stored_details, at, (size_t)(next - at));
  }
}

void rl_gap_take(uint32_t number, const uint8_t *at, const uint8_t *end, bool is_head) {
  if (!find_thread(number)) rl_buffer_add(&rl_gap_threads, &(struct rl_gap_thread){.number = number}, sizeof(struct rl_gap_thread));
  struct rl_gap_thread *thread = find_thread(number);
  if (!thread) return;
  const uint8_t *details = at;
  struct rl_record record;
  for (const uint8_t *next; *at != RL_NEXT_CHUNK && (next = rl_read_record(at, end, &thread->position, &record)); at = next) {
    if (RL_LAYOUTS[record.tag].lifetime == RL_PASSING) take_record(thread, &record, is_head);
    else if (!is_head) keep_lasting(thread, record.tag, at, next);
    if (record.tag == RL_ENTER_MPI || record.tag == RL_ENTER_IO) details = next;
    if (!is_head && !thread->from_ns) thread->from_ns = thread->position.time_ns;
  }
  if (thread->call.tag) store_details(thread, details, at);
  thread->chunks++;
  if (!is_head) return;
  thread->head_chunks++;
  /* The call that the head ends in belongs to the gap. */
  thread->from_ns = thread->call.tag ? thread->call.start_ns : 0;
}

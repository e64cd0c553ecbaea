#include "log/ring.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>

#include "gap/gap.h"
#include "log/file.h"
#include "log/space.h"
#include "log/storage.h"

#define MAX_CHUNK_BYTES ((uint64_t)1 << 20)
#define MAX_HEAD_BYTES ((uint64_t)16 << 20)
/* The header, a chunk of the head, two summaries and a few chunks to take turns. */
#define MIN_UNITS 8

static struct rl_space space = {UINT64_MAX, UINT64_MAX, RL_REACHED_MAX_SIZE};
static uint64_t limit = UINT64_MAX, summary_bytes, closed_count;
static uint32_t summary_count;
static bool has_head;

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }
static uint64_t most(uint64_t a, uint64_t b) { return a > b ? a : b; }

uint64_t rl_ring_limit(void) { return limit; }

/* Open chunks cannot be dropped, so however many threads there are, theirs stay a small part of the file. */
static uint64_t largest_chunk(uint64_t file_bytes) {
  uint64_t open_count = 0;
  RL_EACH_EXTENT(extent) open_count += extent->use == RL_OPEN;
  return rl_round_to_units(least(MAX_CHUNK_BYTES, file_bytes / (32 + 8 * open_count) + 1));
}

/* The next summary is written beside the last. */
static uint64_t reserve_bytes(void) { return rl_round_to_units(summary_bytes + summary_bytes / 4 + 1); }

static uint64_t live_bytes(void) {
  return rl_page_bytes() + rl_extents_bytes(RL_OPEN) + rl_extents_bytes(RL_CLOSED) + rl_extents_bytes(RL_SUMMARY);
}

static void update_limit(uint64_t wanted_bytes) {
  space = rl_space_now(rl_file_state == RL_RECORDING ? rl_extents_disk_bytes() : 0, wanted_bytes);
  space.bound = most(space.bound, MIN_UNITS * rl_extent_unit());
  /* However short the disk is, the file keeps its head and its latest chunks. */
  uint64_t floor = rl_page_bytes() + 2 * reserve_bytes() + 4 * rl_extent_unit();
  RL_EACH_EXTENT(extent) {
    if (extent->use == RL_OPEN) floor += 2 * extent->size;
    else if (extent->is_head) floor += extent->size;
  }
  limit = least(space.bound, most(space.disk_share, floor));
  rl_gap_detail_limit = least(most(space.bound / 1024, 64), 1 << 14);
}

/* The head cannot be given back later, so it is smaller where the disk is short. */
static void choose_head(void) {
  uint64_t room = least(MAX_HEAD_BYTES, limit / (space.cause == RL_DISK_WAS_SHORT ? 16 : 4)), bytes = 0;
  RL_EACH_EXTENT(extent) {
    extent->is_head = bytes == 0 || bytes + extent->size <= room;
    bytes += extent->size;
  }
  has_head = true;
}

static int sum_up(const struct rl_extent *extent) {
  static struct rl_buffer copy;
  const uint8_t *bytes = extent->held_bytes;
  if (!bytes) {
    copy.length = 0;
    if (!(bytes = rl_buffer_extend(&copy, extent->size))) return ENOMEM;
    int failure = rl_storage_read(copy.bytes, extent->size, extent->offset);
    if (failure) return failure;
  }
  rl_gap_take(extent->thread, bytes + sizeof(struct rl_chunk_header), bytes + extent->size, extent->is_head);
  return 0;
}

static struct rl_extent *oldest_chunk(void) {
  struct rl_extent *oldest = NULL;
  RL_EACH_EXTENT(extent) {
    if (extent->use == RL_CLOSED && !extent->is_head && (!oldest || extent->closing_order < oldest->closing_order)) oldest = extent;
  }
  return oldest;
}

static int drop_oldest(uint64_t bytes) {
  if (!has_head) choose_head();
  int failure = 0;
  struct rl_extent *oldest;
  for (uint64_t dropped = 0; !failure && dropped < bytes && (oldest = oldest_chunk()); dropped += oldest->size) {
    if (!rl_gap_has_thread(oldest->thread)) {
      RL_EACH_EXTENT(extent) if (extent->is_head && extent->thread == oldest->thread) failure = failure ?: sum_up(extent);
    }
    failure = failure ?: sum_up(oldest);
    oldest->use = RL_DROPPED_CHUNK;
  }
  return failure;
}

static int write_summary(const struct rl_buffer *summary) {
  struct rl_summary_part part = {0, (uint32_t)summary->length};
  size_t header_bytes = sizeof(struct rl_chunk_header) + sizeof part;
  for (summary_count++; part.offset < part.total_bytes;) {
    uint64_t size = least(MAX_CHUNK_BYTES, rl_round_to_units(header_bytes + part.total_bytes - part.offset));
    struct rl_chunk_header header = {RL_CHUNK_MAGIC, (uint32_t)size, RL_SUMMARY_CHUNK, summary_count};
    struct rl_extent *extent = rl_extent_claim(header, space.bound, space.bound);
    if (!extent && rl_extents_bytes(RL_DROPPED_CHUNK) > 0) {
      /* A kill in the next moment would cost the latest calls, which is better than to stop for certain. */
      rl_extents_free(RL_DROPPED_CHUNK);
      continue;
    }
    if (!extent) return errno;
    extent->use = RL_NEW_SUMMARY;
    size_t length = least(extent->size - header_bytes, part.total_bytes - part.offset);
    int failure = rl_storage_write(&part, sizeof part, extent->offset + sizeof header)
                      ?: rl_storage_write(summary->bytes + part.offset, length, extent->offset + header_bytes);
    if (failure) return failure;
    part.offset += (uint32_t)length;
  }
  rl_file_set_summary(summary_count, space.cause);
  rl_extents_free(RL_DROPPED_CHUNK);
  rl_extents_free(RL_SUMMARY);
  RL_EACH_EXTENT(extent) if (extent->use == RL_NEW_SUMMARY) extent->use = RL_SUMMARY;
  return 0;
}

static int make_room(uint64_t wanted_bytes) {
  const struct rl_buffer *summary = NULL;
  /* The summary may turn out larger than was allowed for. */
  for (uint64_t needed; (needed = live_bytes() + wanted_bytes + reserve_bytes()) > limit;) {
    if (!has_head) choose_head();
    if (!oldest_chunk()) break;
    /* At least a summary's worth, or writing summaries would be most of the work. */
    int failure = drop_oldest(most(needed - limit, least(summary_bytes, limit / 8)));
    if (failure || !(summary = rl_gap_summary())) return failure ?: ENOMEM;
    summary_bytes = summary->length;
  }
  if (!summary) return 0;
  /* The file is left as it is, and stays whole up to here. */
  if (live_bytes() + rl_round_to_units(summary_bytes + summary_bytes / 128 + 32) > space.bound) return EFBIG;
  return write_summary(summary);
}

int rl_ring_review(void) {
  update_limit(0);
  if (rl_extents_disk_bytes() <= limit) return 0;
  int failure = make_room(0);
  if (!failure) rl_extents_shrink(limit);
  return failure;
}

static void close_chunk(struct rl_chunk *chunk) {
  RL_EACH_EXTENT(extent) {
    if (extent->use != RL_OPEN || extent->owner != chunk) continue;
    extent->use = RL_CLOSED;
    extent->closing_order = closed_count++;
    if (!extent->held_bytes) munmap(chunk->bytes, chunk->size);
  }
  chunk->bytes = NULL;
}

static struct rl_extent *claim(struct rl_chunk_header header, uint64_t most_file_bytes) {
  update_limit(header.bytes);
  limit = least(limit, most_file_bytes);
  header.bytes = (uint32_t)least(header.bytes, largest_chunk(limit));
  if ((errno = make_room(header.bytes))) return NULL;
  return rl_extent_claim(header, limit, space.bound);
}

static struct rl_extent *hold(struct rl_chunk_header header) {
  header.bytes = (uint32_t)least(header.bytes, largest_chunk(rl_space_max_size()));
  uint64_t offset = rl_extents_end();
  uint8_t *bytes = rl_map_pages(header.bytes);
  struct rl_extent *extent = bytes ? rl_buffer_extend(&rl_extents, sizeof *extent) : NULL;
  if (!extent) return NULL;
  *extent = (struct rl_extent){offset, header.bytes, .thread = header.thread, .sequence = header.sequence, .held_bytes = bytes};
  memcpy(bytes, &header, sizeof header);
  return extent;
}

int rl_ring_next_chunk(struct rl_chunk *chunk, uint32_t thread, uint32_t sequence, size_t size) {
  struct rl_chunk_header header = {RL_CHUNK_MAGIC, (uint32_t)rl_round_to_units(least(size + 1, MAX_CHUNK_BYTES)), thread, sequence};
  close_chunk(chunk);
  struct rl_extent *extent = rl_file_state == RL_HELD_IN_MEMORY ? hold(header) : claim(header, UINT64_MAX);
  if (!extent && (errno == ENOSPC || errno == EDQUOT)) {
    rl_space_note_refusal(rl_extents_disk_bytes());
    /* The disk may give less than the floor of the limit, so the chunk must come from what the file has. */
    if ((extent = claim(header, rl_extents_disk_bytes()))) rl_extents_shrink(limit);
  }
  if (!extent) return errno;
  extent->use = RL_OPEN;
  extent->owner = chunk;
  uint8_t *bytes = extent->held_bytes ?: rl_file_needs_writes ? rl_map_pages(extent->size) : rl_storage_map(NULL, extent->size, extent->offset);
  *chunk = (struct rl_chunk){bytes, extent->size, extent->offset};
  if (bytes && rl_file_state == RL_RECORDING) rl_extents_shrink(limit);
  return bytes ? 0 : ENOMEM;
}

static int move_to_file(struct rl_extent *extent) {
  int failure = rl_storage_reserve(extent->offset, extent->size) ?: rl_storage_write(extent->held_bytes, extent->size, extent->offset);
  if (failure) return failure;
  if (extent->use != RL_OPEN) munmap(extent->held_bytes, extent->size);
  else if (!rl_file_needs_writes && !rl_storage_map(extent->held_bytes, extent->size, extent->offset)) return errno;
  if (extent->use == RL_OPEN) extent->owner->offset = extent->offset;
  extent->held_bytes = NULL;
  return 0;
}

int rl_ring_move_to_file(void) {
  update_limit(rl_extents_end());
  int failure = live_bytes() > limit / 2 ? drop_oldest(live_bytes() - limit / 2) : 0;
  bool has_dropped = rl_extents_bytes(RL_DROPPED_CHUNK) > 0;
  uint64_t offset = rl_page_bytes();
  RL_EACH_EXTENT(extent) {
    while (extent->use == RL_DROPPED_CHUNK) {
      munmap(extent->held_bytes, extent->size);
      /* Never the last: that one is open. */
      rl_buffer_remove(&rl_extents, extent, sizeof *extent);
    }
    extent->offset = offset;
    offset += extent->size;
    failure = failure ?: offset > space.bound ? EFBIG : move_to_file(extent);
  }
  if (failure || !has_dropped) return failure;
  const struct rl_buffer *summary = rl_gap_summary();
  if (summary) summary_bytes = summary->length;
  return summary ? write_summary(summary) : ENOMEM;
}

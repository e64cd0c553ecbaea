#include "log/extents.h"

#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "log/storage.h"

/* Room for the longest record. */
#define MIN_CHUNK_BYTES ((size_t)8 << 10)
#define MAX_MERGED_BYTES ((uint64_t)4 << 20)

struct rl_buffer rl_extents;

size_t rl_page_bytes(void) { return (size_t)getpagesize(); }
size_t rl_extent_unit(void) { return rl_page_bytes() > MIN_CHUNK_BYTES ? rl_page_bytes() : MIN_CHUNK_BYTES; }
uint64_t rl_round_to_units(uint64_t bytes) { return (bytes + rl_extent_unit() - 1) / rl_extent_unit() * rl_extent_unit(); }

static struct rl_extent *after_last(void) { return (struct rl_extent *)(rl_extents.bytes + rl_extents.length); }

uint64_t rl_extents_end(void) { return rl_extents.length ? after_last()[-1].offset + after_last()[-1].size : rl_page_bytes(); }

uint64_t rl_extents_bytes(enum rl_extent_use use) {
  uint64_t bytes = 0;
  RL_EACH_EXTENT(extent) if (extent->use == use) bytes += extent->size;
  return bytes;
}

uint64_t rl_extents_disk_bytes(void) {
  uint64_t bytes = rl_page_bytes(), page_bytes = bytes;
  RL_EACH_EXTENT(extent) bytes += extent->use == RL_HOLE ? page_bytes : extent->size;
  return bytes;
}

static int write_header(uint64_t offset, struct rl_chunk_header header) { return rl_storage_write(&header, sizeof header, offset); }

static int mark_free(uint64_t offset, uint64_t size) {
  return write_header(offset, (struct rl_chunk_header){RL_CHUNK_MAGIC, (uint32_t)size, RL_FREE_CHUNK, 0});
}

/* The smallest that is large enough, or else the largest. */
static struct rl_extent *best_fit(enum rl_extent_use use, uint64_t size) {
  struct rl_extent *best = NULL;
  RL_EACH_EXTENT(extent) {
    if (extent->use != use) continue;
    if (!best || (best->size < size ? extent->size > best->size : extent->size >= size && extent->size < best->size)) best = extent;
  }
  return best;
}

/* The rest gets its header first, so that it is there when the first part's header points to it. */
static struct rl_extent *split(struct rl_extent *extent, uint64_t size) {
  size_t at = (size_t)((uint8_t *)extent - rl_extents.bytes);
  if ((errno = mark_free(extent->offset + size, extent->size - size))) return NULL;
  if (!rl_buffer_extend(&rl_extents, sizeof *extent)) return NULL;
  extent = (struct rl_extent *)(rl_extents.bytes + at);
  memmove(extent + 1, extent, rl_extents.length - sizeof *extent - at);
  extent[1].offset += size;
  extent[1].size -= size;
  extent->size = size;
  return extent;
}

static int wipe(const struct rl_extent *extent) {
  size_t skipped = sizeof(struct rl_chunk_header);
  uint8_t *zeros = rl_map_pages(extent->size);
  if (!zeros) return ENOMEM;
  int failure = mark_free(extent->offset, extent->size) ?: rl_storage_write(zeros, extent->size - skipped, extent->offset + skipped);
  munmap(zeros, extent->size);
  return failure;
}

static struct rl_extent *reuse(struct rl_extent *extent, uint64_t size) {
  if (extent->size > size && !(extent = split(extent, size))) return NULL;
  if (extent->use == RL_HOLE && (errno = rl_storage_reserve(extent->offset, extent->size))) return NULL;
  return (errno = wipe(extent)) ? NULL : extent;
}

static struct rl_extent *append(uint64_t size) {
  uint64_t offset = rl_extents_end();
  int failure = rl_storage_reserve(offset, size);
  /* A refusal may leave a part of the space claimed. */
  if (failure) rl_storage_truncate(offset);
  if ((errno = failure)) return NULL;
  struct rl_extent *extent = rl_buffer_extend(&rl_extents, sizeof *extent);
  if (extent) *extent = (struct rl_extent){.offset = offset, .size = size};
  return extent;
}

static uint64_t within(uint64_t size, uint64_t taken, uint64_t limit) {
  uint64_t room = taken < limit ? (limit - taken) / rl_extent_unit() * rl_extent_unit() : 0;
  return size < room ? size : room;
}

struct rl_extent *rl_extent_claim(struct rl_chunk_header header, uint64_t limit, uint64_t bound) {
  uint64_t growth = within(header.bytes, rl_extents_disk_bytes(), limit);
  struct rl_extent *extent = best_fit(RL_FREE, header.bytes);
  errno = EFBIG;
  if (extent) extent = reuse(extent, header.bytes);
  else if (growth && (extent = best_fit(RL_HOLE, growth))) extent = reuse(extent, growth);
  else if ((growth = within(growth, rl_extents_end(), bound))) extent = append(growth);
  if (!extent) return NULL;
  header.bytes = (uint32_t)extent->size;
  if ((errno = write_header(extent->offset, header))) return NULL;
  *extent = (struct rl_extent){.offset = extent->offset, .size = extent->size, .thread = header.thread, .sequence = header.sequence};
  return extent;
}

static void merge(enum rl_extent_use use) {
  RL_EACH_EXTENT(extent) {
    while (extent + 1 < after_last() && extent->use == use && extent[1].use == use &&
           extent->size + extent[1].size <= MAX_MERGED_BYTES && mark_free(extent->offset, extent->size + extent[1].size) == 0) {
      extent->size += extent[1].size;
      rl_buffer_remove(&rl_extents, extent + 1, sizeof *extent);
    }
  }
}

void rl_extents_free(enum rl_extent_use use) {
  RL_EACH_EXTENT(extent) if (extent->use == use) extent->use = RL_FREE;
  merge(RL_FREE);
}

void rl_extents_shrink(uint64_t limit) {
  uint64_t bytes = rl_extents_disk_bytes(), page_bytes = rl_page_bytes();
  RL_EACH_EXTENT(extent) {
    /* A file near its limit would give back, and claim again, the same extent at every turn. */
    if (bytes <= limit + limit / 8) return;
    if (extent->use != RL_FREE || extent->size == page_bytes) continue;
    if (mark_free(extent->offset, extent->size) || rl_storage_punch(extent->offset + page_bytes, extent->size - page_bytes)) return;
    extent->use = RL_HOLE;
    bytes -= extent->size - page_bytes;
  }
}

/* The file as a row of extents, each a chunk or a free stretch. Every change leaves a row of chunk headers that a reader
   can follow. The caller holds the file's lock. */
#pragma once
#include "log/buffer.h"
#include "log/format.h"

enum rl_extent_use {
  RL_FREE,
  RL_HOLE,    /* free, and given back to the disk but for its first page */
  RL_OPEN,    /* its thread writes to it */
  RL_CLOSED,  /* full */
  RL_DROPPED_CHUNK, /* summed up, but needed until the new summary is on file */
  RL_SUMMARY,
  RL_NEW_SUMMARY,
};

struct rl_chunk {
  uint8_t *bytes;
  size_t size;
  uint64_t offset;
};

struct rl_extent {
  uint64_t offset, size;
  enum rl_extent_use use;
  bool is_head;
  uint32_t thread, sequence;
  uint64_t closing_order;
  uint8_t *held_bytes;    /* until there is a file */
  struct rl_chunk *owner; /* while it is open */
};

/* In the order of the file. A pointer to one is good until the next is claimed or merged. */
extern struct rl_buffer rl_extents;
#define RL_EACH_EXTENT(extent) RL_EACH(struct rl_extent, extent, rl_extents)

size_t rl_page_bytes(void);

/* Sizes are multiples of this. */
size_t rl_extent_unit(void);
uint64_t rl_round_to_units(uint64_t bytes);

uint64_t rl_extents_end(void);
uint64_t rl_extents_bytes(enum rl_extent_use use);
uint64_t rl_extents_disk_bytes(void);

/* An extent of zeros under this header, of up to `header.bytes`, in a file that stays within `limit` on disk and
   `bound` in length. NULL, with errno set, if there is none. */
struct rl_extent *rl_extent_claim(struct rl_chunk_header header, uint64_t limit, uint64_t bound);

void rl_extents_free(enum rl_extent_use use);

/* Gives free extents back to the disk until the file takes no more than `limit`. */
void rl_extents_shrink(uint64_t limit);

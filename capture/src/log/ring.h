/* Hands out the file's chunks. At its limit the file keeps its head, and turns the rest into a ring: the chunks that were
   filled longest ago are summed up (gap/gap.h) and used again. The caller holds the file's lock. Those that return int
   give 0 or an errno value. */
#pragma once
#include "log/extents.h"

/* Gives a thread its next chunk in place of `chunk`, of about `size` bytes. */
int rl_ring_next_chunk(struct rl_chunk *chunk, uint32_t thread, uint32_t sequence, size_t size);

/* Writes the chunks that were held in memory to the new file. */
int rl_ring_move_to_file(void);

/* Drops chunks, and gives their room back, if the disk has become short of it. */
int rl_ring_review(void);

/* What the file may take, as last worked out. */
uint64_t rl_ring_limit(void);

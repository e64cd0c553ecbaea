/* How large the file may be. A job's traces together take at most half of what was free when it began, and never more
   than is free now, so they give way as the job fills the disk. The caller holds the file's lock. */
#pragma once
#include "log/base.h"
#include "log/format.h"

struct rl_space {
  uint64_t bound;      /* never to be passed */
  uint64_t disk_share; /* what the disk can spare just now */
  enum rl_gap_cause cause;
};

/* RANKLINE_MAX_SIZE, or no limit. */
uint64_t rl_space_max_size(void);

/* For a file that takes `used_bytes`, and would like `wanted_bytes` more. */
struct rl_space rl_space_now(uint64_t used_bytes, uint64_t wanted_bytes);

/* The disk refused to let the file grow, perhaps under a quota that its free space does not show. */
void rl_space_note_refusal(uint64_t used_bytes);

/* The traces hold enough of the disk for the job to miss it. */
extern bool rl_is_disk_tight;

/* What the program may write before the disk is looked at again. */
extern int64_t rl_write_allowance;

/* Whether a write to this descriptor would leave less free than the traces hold. Renews the allowance. */
bool rl_space_is_needed(int descriptor, uint64_t bytes);

/* While this is on, every rank that writes to this folder gives up all the room that it can. */
void rl_space_ask_for_room(bool is_asking);

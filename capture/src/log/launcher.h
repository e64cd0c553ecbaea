/* What the launcher says about this process, before MPI can be asked. */
#pragma once
#include <stdint.h>

struct rl_launcher {
  int rank, size;     /* -1 when not given */
  uint32_t job;       /* the same on all ranks of a job; differs between jobs where the launcher tells them apart */
  uint64_t record_id; /* of the `rankline record` that started the job, or 0 */
};

/* Read once, early: MPI_Init may add such variables of its own. */
const struct rl_launcher *rl_launcher(void);

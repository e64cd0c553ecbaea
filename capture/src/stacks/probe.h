/* Reading memory and /proc without the risk of a fault or a lock. All of it is safe in a signal handler. */
#pragma once
#include <string.h>

#include "log/base.h"

/* Memory that is known to be readable: a range given beforehand, and the page that was probed last. */
struct rl_readable {
  uintptr_t low, size;
  uintptr_t page;
};

bool rl_is_readable(uintptr_t address, size_t bytes);

static inline bool rl_read_word(struct rl_readable *known, uintptr_t address, uintptr_t *word) {
  if (RL_UNLIKELY(address - known->low >= known->size)) {
    if (address % sizeof *word || address < 4096) return false;
    if (address / 4096 != known->page && !rl_is_readable(address, sizeof *word)) return false;
    known->page = address / 4096;
  }
  memcpy(word, (const void *)address, sizeof *word);
  return true;
}

int rl_thread_id(void);

/* Reads the start of /proc/self/task/TID/NAME as a string. */
bool rl_read_task_file(int tid, const char *name, char *text, size_t room);

/* Reads a number in base 10 or 16, and moves past it and the character after it. */
uint64_t rl_parse_number(const char **text, unsigned base);

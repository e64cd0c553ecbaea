/* Every thread's stack, taken without disturbing any. Only the watching thread calls these. */
#pragma once
#include "log/base.h"

/* `done_tid` has taken its own already. `main_python_thread` is the main thread's PyThreadState, or 0. */
void rl_take_final_stacks(int done_tid, uintptr_t main_python_thread);

/* Whether the file `take-stacks` has appeared in the trace folder since the last look. */
bool rl_are_final_stacks_requested(void);

/* Adds a byte to that file, by which whoever made it counts the answers. */
void rl_answer_request(void);

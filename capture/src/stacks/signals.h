/* The handlers that take a stack at a crash, at the end of a job and for a sample. The program never sees them: each is
   taken away while the program asks for or sets that signal's action, and before the signal is passed on. */
#pragma once
#include <stdbool.h>

/* Call it once MPI has installed its own, since Open MPI installs none where it finds one. */
void rl_hold_ending_signals(void);

/* False if the program has a handler of its own. */
bool rl_hold_timer_signal(void);

void rl_release_signals(void);

/* The frames of CPython 3.8 to 3.14. They are read straight from the interpreter's structures: its API needs the GIL,
   which mpi4py has released by the time of the call, and taking it could change the order of the program's threads. */
#pragma once
#include "stacks/unwind.h"

/* One frame, before its names and line are looked up. */
struct rl_python_frame {
  uintptr_t code, file, function;
  int instruction;
};

/* An address in the interpreter's code, or 0 in a process without a known Python. */
extern uintptr_t rl_interpreter_address;

static inline bool rl_is_interpreter(const struct rl_module *module) {
  return rl_module_holds(module, rl_interpreter_address);
}

/* Uses the loader, so it must not be called from a signal handler or an I/O call. */
void rl_find_python(void);

/* The calling thread's PyThreadState, or 0. */
uintptr_t rl_python_thread(void);

/* A thread's innermost frame, for `rl_next_python_frame`. `is_steady` says that the thread is in a call of its own, and
   so cannot be halfway through changing its frames; otherwise every pointer is probed. */
uintptr_t rl_first_python_frame(uintptr_t thread, bool is_steady);
/* Reads the frame at `*next` and moves to its caller; false at the end. */
bool rl_next_python_frame(uintptr_t *next, bool is_steady, struct rl_python_frame *frame);

/* Its name is "FUNCTION\nFILE". Without `wants_line` it has the function's first line, and no Python code is run. */
struct rl_place rl_python_place(const struct rl_python_frame *frame, bool wants_line);

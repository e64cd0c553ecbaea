/* The records of modules, stacks and samples, with tags 96 to 127. log/format.h explains the columns. */
#pragma once

/* Times here are numbers of nanoseconds from the file's origin, since one thread writes those of others. */
#define RL_STACK_RECORDS(X)                    \
  X(RL_NATIVE_FRAME, 96, "nnnn", RL_LASTING)   \
  X(RL_PYTHON_FRAME, 97, "nnnn", RL_LASTING)   \
  X(RL_JOINED_STACK, 98, "nnn", RL_LASTING)    \
  X(RL_THREAD_ID, 99, "nn", RL_LASTING)        \
  X(RL_SAMPLE, 100, "nnnn", RL_PASSING)        \
  X(RL_FINAL_STACK, 101, "nnnn", RL_PASSING)   \
  X(RL_CPU_TIME, 102, "nnnn", RL_PASSING)

/* Why a final stack was taken, besides the number of the signal that the thread got. */
enum { RL_ON_REQUEST = 0, RL_ON_EXIT = 255 };

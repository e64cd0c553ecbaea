/* How to get from a frame to its caller, from the .eh_frame tables that compilers emit even without -g. Only the stack
   pointer, the frame pointer and the return address are followed; a frame that needs more ends the stack. */
#pragma once
#include "stacks/modules.h"

/* What a value is found from. The CFA is the caller's stack pointer. */
enum rl_base { RL_UNKNOWN, RL_UNCHANGED, RL_FROM_SP, RL_FROM_FP, RL_FROM_CFA };

struct rl_frame_rule {
  int32_t cfa_offset, return_offset, fp_offset;
  uint8_t cfa_base, return_base, fp_base;
  bool is_cfa_stored : 1; /* the CFA is read from its address, as the other two always are */
  bool is_signal_frame : 1;
  bool is_outermost : 1;
  bool is_plain : 1; /* the CFA is found from the stack pointer, and all that was saved lies between the two */
};

/* What helps to find a frame pointer that is not known. */
struct rl_function {
  uintptr_t start;
  int32_t saved_bytes; /* from the CFA down to the last register that it saved */
};

/* A rule whose `cfa_base` is RL_UNKNOWN ends the stack. `function` may be NULL. */
struct rl_frame_rule rl_frame_rule_at(const struct rl_module *module, uintptr_t address, struct rl_function *function);

/* Steps from a frame to its caller. Every read is checked, so a wrong table ends a stack and cannot harm the job. */
#pragma once
#include "stacks/frame_rules.h"
#include "stacks/probe.h"
#include "stacks/registers.h"

/* A frame as it is recorded: an address in a module, or a line of a Python function. */
struct rl_place {
  const struct rl_name *name;
  uint64_t offset : 63;
  uint64_t is_python : 1;
};

static inline uintptr_t rl_address_from(uint8_t base, int32_t offset, const struct rl_registers *now, uintptr_t cfa) {
  return (base == RL_FROM_CFA ? cfa : base == RL_FROM_SP ? now->sp : now->fp) + (uintptr_t)(intptr_t)offset;
}

static inline bool rl_move_to(struct rl_registers *now, uintptr_t pc, uintptr_t sp, uintptr_t fp) {
#if defined(__aarch64__)
  pc &= ((uintptr_t)1 << 48) - 1; /* less its signature */
#endif
  *now = (struct rl_registers){pc, sp, fp, 0};
  return pc != 0;
}

/* False at the end of the stack. */
static inline bool rl_step(const struct rl_frame_rule *rule, struct rl_registers *now, struct rl_readable *stack) {
  uintptr_t cfa = now->sp + (uintptr_t)(intptr_t)rule->cfa_offset, pc = now->link, fp = now->fp;
  if (__builtin_expect(rule->is_plain && now->sp >= stack->low && cfa - stack->low <= stack->size, 1)) {
    if (rule->fp_base == RL_FROM_CFA) memcpy(&fp, (const char *)cfa + rule->fp_offset, sizeof fp);
    memcpy(&pc, (const char *)cfa + rule->return_offset, sizeof pc);
    return rl_move_to(now, pc, cfa, fp);
  }
  if (rule->cfa_base == RL_UNKNOWN) return false;
  cfa = rl_address_from(rule->cfa_base, rule->cfa_offset, now, 0);
  if (RL_UNLIKELY(rule->is_cfa_stored) && !rl_read_word(stack, cfa, &cfa)) return false;
  if (RL_UNLIKELY(cfa < now->sp) && !rule->is_signal_frame) return false;
  if (rule->return_base != RL_UNCHANGED &&
      !rl_read_word(stack, rl_address_from(rule->return_base, rule->return_offset, now, cfa), &pc))
    return false;
  if (rule->fp_base != RL_UNCHANGED &&
      (rule->fp_base == RL_UNKNOWN || !rl_read_word(stack, rl_address_from(rule->fp_base, rule->fp_offset, now, cfa), &fp)))
    fp = 0;
  return rl_move_to(now, pc, cfa, fp);
}

/* Of the code that a signal interrupted. */
struct rl_registers rl_registers_of(const void *signal_context);

/* The frames of a thread that stands at `registers`, innermost first, less this library's and those that it called.
   With `stops_at_python` they end before the interpreter's first. Safe in a signal handler. */
size_t rl_unwind(struct rl_registers registers, bool stops_at_python, struct rl_place *places, size_t room);

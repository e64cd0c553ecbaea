#include "stacks/unwind.h"

#include <ucontext.h>

#include "stacks/python.h"

#define MAX_STEPS 1024

struct rl_registers rl_registers_of(const void *signal_context) {
  const mcontext_t *machine = &((const ucontext_t *)signal_context)->uc_mcontext;
#if defined(__x86_64__)
  const greg_t *all = machine->gregs;
  return (struct rl_registers){(uintptr_t)all[REG_RIP], (uintptr_t)all[REG_RSP], (uintptr_t)all[REG_RBP], 0};
#elif defined(__aarch64__)
  return (struct rl_registers){machine->pc, machine->sp, machine->regs[29], machine->regs[30]};
#else
  (void)machine;
  return (struct rl_registers){0};
#endif
}

#if defined(__x86_64__)
#define PROLOGUE_BYTES 48
#define MAX_SEARCHED_BYTES 65536

static int32_t int_at(const uint8_t *code) {
  int32_t value;
  memcpy(&value, code, sizeof value);
  return value;
}

/* What the first `sub $N, %rsp` of a function reserves. */
static uintptr_t local_bytes_of(const struct rl_function *function, uintptr_t pc) {
  const uint8_t *code = (const uint8_t *)function->start;
  for (const uint8_t *at = code; at < code + PROLOGUE_BYTES && (uintptr_t)at + 7 <= pc; at++) {
    if (at[0] != 0x48) continue;
    if (at[1] == 0x83 && (at[2] == 0xec || (at[2] == 0xc4 && at[3] == 0x80))) return at[3];
    if (at[1] == 0x81 && at[2] == 0xec) return (uint32_t)int_at(at + 3);
  }
  return 0;
}

/* The kernel does not tell the frame pointer of a sleeping thread. It is where the function's prologue puts it, if a
   return address lies there; after alloca it is further up, beside a return from a direct call of this very function. */
static uintptr_t find_frame_pointer(const struct rl_function *function, const struct rl_registers *now,
                                    struct rl_readable *stack) {
  uintptr_t expected = now->sp + local_bytes_of(function, now->pc) + (uintptr_t)function->saved_bytes - 16, pc;
  for (uintptr_t fp = expected; fp < expected + MAX_SEARCHED_BYTES && rl_read_word(stack, fp + 8, &pc); fp += 8) {
    if (pc < 8 || !rl_is_readable(pc - 8, 8)) continue;
    const uint8_t *after = (const uint8_t *)pc;
    bool is_direct = after[-5] == 0xe8;
    if (is_direct && pc + (uintptr_t)(intptr_t)int_at(after - 4) == function->start) return fp;
    bool is_call = is_direct || after[-2] == 0xff || after[-3] == 0xff || after[-6] == 0xff || after[-7] == 0xff;
    if (fp == expected && is_call && rl_frame_rule_at(rl_module_at(pc), pc - 1, NULL).cfa_base != RL_UNKNOWN) return fp;
  }
  return 0;
}
#else
#define find_frame_pointer(function, now, stack) 0
#endif

size_t rl_unwind(struct rl_registers registers, bool stops_at_python, struct rl_place *places, size_t room) {
  struct rl_readable stack = {0};
  const struct rl_module *module = NULL;
  size_t count = 0;
  /* A return address lies after its call, perhaps on the next line or in the next function. */
  uintptr_t address = registers.pc;
  for (int step = 0; step < MAX_STEPS && count < room; step++) {
    if (!rl_module_holds(module, address)) module = rl_module_at(address);
    if (!module || !module->name || (stops_at_python && rl_is_interpreter(module))) break;
    if (rl_is_own_module(module)) count = 0;
    else places[count++] = (struct rl_place){module->name, address - module->bias, false};
    struct rl_function function = {0};
    struct rl_frame_rule rule = rl_frame_rule_at(module, address, &function);
    if (rule.cfa_base == RL_FROM_FP && !registers.fp && !rule.is_cfa_stored)
      registers.fp = find_frame_pointer(&function, &registers, &stack);
    if (!rl_step(&rule, &registers, &stack)) break;
    address = registers.pc - !rule.is_signal_frame;
  }
  return count;
}

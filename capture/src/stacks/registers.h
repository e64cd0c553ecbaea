/* What it takes to unwind from a frame. */
#pragma once
#include <stdint.h>

struct rl_registers {
  uintptr_t pc, sp;
  uintptr_t fp;   /* 0 where it is not known */
  uintptr_t link; /* AArch64's return register, in an interrupted frame */
};

/* A place to start: the caller of the function that uses this or, where compilers disagree on that, the function
   itself. `pc` lies after its instruction, as a return address does. Other machines get no stacks. */
#if defined(__x86_64__)
#define RL_CALLER_REGISTERS()                                                                      \
  ((struct rl_registers){(uintptr_t)__builtin_return_address(0), (uintptr_t)__builtin_dwarf_cfa(), \
                         *(uintptr_t *)__builtin_frame_address(0), 0})
#elif defined(__aarch64__)
__attribute__((always_inline)) static inline struct rl_registers *rl_own_registers(struct rl_registers *own) {
  /* Naming the return register makes the function save it first. */
  __asm__ volatile("adr %0, .+4; mov %1, sp; mov %2, x29" : "=r"(own->pc), "=r"(own->sp), "=r"(own->fp) : : "x30");
  return own;
}
#define RL_CALLER_REGISTERS() (*rl_own_registers(&(struct rl_registers){0}))
#else
#define RL_CALLER_REGISTERS() ((struct rl_registers){.pc = 1})
#endif

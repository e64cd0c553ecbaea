/* The program and the libraries that hold code. They are found in /proc/self/maps when an address in them is first
   met, which takes none of the loader's locks and so is safe in a signal handler. */
#pragma once
#include "log/base.h"
#include "log/names.h"

struct rl_module {
  uintptr_t start, end; /* of its code */
  uintptr_t bias;       /* added to the file's addresses */
  /* "BUILD PATH", where BUILD is its build id or, without one, "SIZE-MTIME". NULL for code that is in no file. */
  const struct rl_name *name;
  const uint8_t *frame_index; /* .eh_frame_hdr, or NULL */
  uint8_t frame_index_start[12];
  uint32_t unload_count;
};

/* Changes whenever a library may have been unloaded. */
extern uint32_t rl_unload_count;

const struct rl_module *rl_module_at(uintptr_t address);

static inline bool rl_module_holds(const struct rl_module *module, uintptr_t address) {
  return module && address >= module->start && address < module->end;
}

static inline bool rl_is_own_module(const struct rl_module *module) {
  return rl_module_holds(module, (uintptr_t)rl_module_at);
}

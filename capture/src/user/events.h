/* The program's own events. The bindings find these by name at run time, so the names and types are fixed for good. */
#pragma once
#include "log/base.h"

RL_EXPORT void rankline_shim_event(uint32_t type, uint64_t value);
RL_EXPORT void rankline_shim_name_event(uint32_t type, const char *name);
RL_EXPORT void rankline_shim_name_value(uint32_t type, uint64_t value, const char *name);
RL_EXPORT void rankline_shim_begin(const char *name);
RL_EXPORT void rankline_shim_end(const char *name);
RL_EXPORT void rankline_shim_step(void);

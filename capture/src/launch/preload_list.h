/* `rankline record` starts a job's script with the library preloaded, and the ranks inherit it. These two variables
   are set only there, and let the library keep itself in the environment on the way to the ranks. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <string.h>

/* Rankline's own entries of LD_PRELOAD. */
#define RL_OWN_PRELOAD "RANKLINE_PRELOAD"
/* The names of the settings that each rank needs, joined by commas. */
#define RL_FORWARDED_NAMES "RANKLINE_FORWARD"

/* The value if `entry` reads NAME=VALUE, or NULL. */
static inline const char *rl_value_of(const char *entry, const char *name) {
  size_t length = strlen(name);
  return strncmp(entry, name, length) == 0 && entry[length] == '=' ? entry + length + 1 : NULL;
}

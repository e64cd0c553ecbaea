/* Finds the functions that this library stands in front of. */
#pragma once
#include "log/base.h"

/* The next definition in the program, or else one in a library that was opened privately, as Python and Julia do.
   Never this library's own; NULL if there is none. */
void *rl_find_symbol(const char *name);

/* The same, but the library's handle, for finding its other symbols. */
void *rl_find_library(const char *symbol_name);

/* A symbol of that library, or NULL. */
void *rl_library_symbol(void *library, const char *name);

/* The C library's own function, found on first use: calls arrive before any constructor has run. */
void *rl_find_libc(const char *name);
#define RL_LIBC(name)                                   \
  ({                                                    \
    static void *cached;                                \
    void *found = RL_LOAD(cached);                      \
    if (!found) RL_STORE(cached, found = rl_find_libc(#name)); \
    (__typeof__(&name))found;                           \
  })

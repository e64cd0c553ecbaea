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

struct rl_libc_function {
  const char *name;
  void *address;
} __attribute__((aligned(16)));

/* The C library's own function. All are found at load time, since dlsym takes the loader's lock, which a signal handler
   or a thread that holds one of ours must not wait for. Some calls arrive before that. */
void *rl_find_libc(const char *name);
#define RL_LIBC(symbol)                                                                            \
  ({                                                                                               \
    static struct rl_libc_function function __attribute__((section("rl_libc"))) = {#symbol, NULL}; \
    void *found = RL_LOAD(function.address);                                                       \
    if (RL_UNLIKELY(!found)) RL_STORE(function.address, found = rl_find_libc(#symbol));            \
    (__typeof__(&symbol))found;                                                                    \
  })

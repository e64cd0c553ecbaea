/* Finds the functions that this library stands in front of. */
#pragma once

/* The next definition in the program, or else one in a library that was opened privately, as Python and Julia do.
   Never this library's own; NULL if there is none. */
void *rl_find_symbol(const char *name);

/* The same, but the library's handle, for finding its other symbols. */
void *rl_find_library(const char *symbol_name);

/* A symbol of that library, or NULL. */
void *rl_library_symbol(void *library, const char *name);

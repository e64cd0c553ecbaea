/* Picks the file to write. Ranks cannot talk to each other, so each applies the same rule: take the first of
   DIR, DIR.2, DIR.3, ... that belongs to no other job and does not hold this rank's file yet. */
#pragma once
#include <limits.h>

/* Fixes the folder's absolute path, before the program can change directory. */
void rl_folder_prepare(void);

/* Creates the file and returns its descriptor, or -1 with errno set. Either way `path` tells where. */
int rl_folder_create(const char *file_name, char path[PATH_MAX]);

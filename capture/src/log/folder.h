/* Picks the file to write. Ranks cannot talk to each other, so each applies the same rule: take the first of
   DIR, DIR.2, DIR.3, ... that belongs to no other job and in which this rank has not run before. */
#pragma once
#include <limits.h>

#include "log/format.h"

/* Fixes the folder's absolute path, before the program can change directory. */
void rl_folder_prepare(void);

/* Creates a file that holds the header, and returns its descriptor, or -1 with errno set. Either way `path` tells
   where. It is named by host and pid if the rank is negative, or if another process of the job has taken its name. */
int rl_folder_create(int rank, const struct rl_header *header, char path[PATH_MAX]);

/* The system calls behind the trace file. Those that return int give 0 or an errno value, and leave errno alone. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "log/format.h"

int rl_storage_create(int rank, const struct rl_header *header);

/* Keeps the old name if the new one cannot be had. */
void rl_storage_rename(int rank, const struct rl_header *header);
const char *rl_storage_path(void);
int rl_storage_descriptor(void);

/* Claims disk space first, since a store to a mapped page that the disk has no room for raises SIGBUS. */
int rl_storage_reserve(uint64_t offset, size_t bytes);
int rl_storage_write(const void *data, size_t bytes, uint64_t offset);
int rl_storage_read(void *data, size_t bytes, uint64_t offset);

/* These two give space back to the disk. */
int rl_storage_punch(uint64_t offset, uint64_t bytes);
int rl_storage_truncate(uint64_t bytes);

/* Maps part of the file, over `address` if that is not NULL. Gives NULL and sets errno on failure. */
void *rl_storage_map(void *address, size_t bytes, uint64_t offset);

#include "log/space.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/statfs.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "log/file.h"
#include "log/storage.h"

/* Traces smaller than this part of the free space are not worth asking the disk about often. */
#define TIGHT_FRACTION 32
#define CALM_PERIOD_NS 5000000000u
#define REQUEST_NAME ".make-room"

bool rl_is_disk_tight;
int64_t rl_write_allowance = INT64_MAX;

static uint64_t first_free_bytes, free_bytes, measured_ns, last_used_bytes, refused_bytes = UINT64_MAX;
static uint64_t counted_files;

static uint64_t least(uint64_t a, uint64_t b) { return a < b ? a : b; }

uint64_t rl_space_max_size(void) {
  static uint64_t bytes;
  if (bytes) return bytes;
  uint64_t given = 0;
  for (const char *digit = getenv("RANKLINE_MAX_SIZE"); digit && *digit >= '0' && *digit <= '9' && given < UINT64_MAX / 16; digit++)
    given = given * 10 + (uint64_t)(*digit - '0');
  return bytes = given ?: UINT64_MAX;
}

static uint64_t file_size_limit(void) {
  struct rlimit limit;
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY ? limit.rlim_cur : UINT64_MAX;
}

static const char *beside_trace(const char *name, char path[PATH_MAX]) {
  const char *trace = rl_storage_path(), *slash = strrchr(trace, '/');
  snprintf(path, PATH_MAX, "%.*s%s", slash ? (int)(slash + 1 - trace) : 0, trace, name);
  return path;
}

/* With node-local folders, only some of the ranks share this disk. opendir would call malloc. */
static uint64_t count_traces(void) {
  static char entries[PATH_MAX] __attribute__((aligned(8)));
  uint64_t count = 0;
  int folder = (int)syscall(SYS_openat, AT_FDCWD, beside_trace(".", entries), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (folder < 0) return 0;
  for (long length; (length = syscall(SYS_getdents64, folder, entries, sizeof entries)) > 0;) {
    for (struct dirent64 *entry = (void *)entries; (char *)entry < entries + length; entry = (void *)((char *)entry + entry->d_reclen))
      count += strcmp(strrchr(entry->d_name, '.') ?: "", ".rkl") == 0;
  }
  syscall(SYS_close, folder);
  return count;
}

static uint64_t sharers(void) { return counted_files ?: (uint64_t)rl_file_rank_count(); }

/* A file system that does not say is taken to be endless. */
static void measure(void) {
  struct statfs disk;
  bool is_known = fstatfs(rl_storage_descriptor(), &disk) == 0 && disk.f_blocks > 0;
  free_bytes = is_known ? disk.f_bavail * (uint64_t)(disk.f_frsize ?: disk.f_bsize) : INT64_MAX;
  if (!measured_ns) first_free_bytes = free_bytes;
  measured_ns = rl_now_ns();
  RL_STORE(rl_write_allowance, (int64_t)(free_bytes / 4 / sharers()));
}

static bool is_room_asked_for(void) {
  static char path[PATH_MAX];
  return access(beside_trace(REQUEST_NAME, path), F_OK) == 0;
}

struct rl_space rl_space_now(uint64_t used_bytes, uint64_t wanted_bytes) {
  last_used_bytes = used_bytes;
  bool is_tight = (used_bytes + wanted_bytes) * sharers() > free_bytes / TIGHT_FRACTION;
  if (is_tight || !measured_ns || rl_now_ns() - measured_ns > CALM_PERIOD_NS) measure();
  is_tight = (used_bytes + wanted_bytes) * sharers() > free_bytes / TIGHT_FRACTION;
  /* Every rank has its file by the time that MPI_Init returns. */
  if (is_tight && !counted_files && rl_file_has_rank()) counted_files = least(count_traces(), sharers()) ?: sharers();
  RL_STORE(rl_is_disk_tight, is_tight);

  uint64_t size_limit = least(rl_space_max_size(), file_size_limit());
  struct rl_space space = {least(size_limit, first_free_bytes / 2 / sharers()), 0, RL_DISK_WAS_SHORT};
  space.disk_share = is_tight && is_room_asked_for() ? 0 : least(refused_bytes, (free_bytes / sharers() + used_bytes) / 2);
  if (size_limit == space.bound && size_limit <= space.disk_share)
    space.cause = size_limit == rl_space_max_size() ? RL_REACHED_MAX_SIZE : RL_REACHED_ULIMIT;
  return space;
}

void rl_space_note_refusal(uint64_t used_bytes) { refused_bytes = used_bytes / 2; }

bool rl_space_is_needed(int descriptor, uint64_t bytes) {
  struct stat trace, other;
  measure();
  if (bytes + last_used_bytes * sharers() <= free_bytes) return false;
  return syscall(SYS_fstat, descriptor, &other) == 0 && S_ISREG(other.st_mode) &&
         syscall(SYS_fstat, rl_storage_descriptor(), &trace) == 0 && trace.st_dev == other.st_dev;
}

void rl_space_ask_for_room(bool is_asking) {
  static char path[PATH_MAX];
  if (is_asking) mkdir(beside_trace(REQUEST_NAME, path), 0777);
  else rmdir(beside_trace(REQUEST_NAME, path));
}

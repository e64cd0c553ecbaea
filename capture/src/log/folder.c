#include "log/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/base.h"

#define MAX_RUNS 10000
#define NAME_ROOM 256
#define LOCK_WAIT_NS 5000000000u
#define LOCK_POLL_NS 20000000

static char base[PATH_MAX - 2 * NAME_ROOM];

void rl_folder_prepare(void) {
  if (base[0]) return;
  const char *folder = getenv("RANKLINE_DIR");
  if (!folder || !*folder) folder = "rankline-trace";
  if (folder[0] == '/' || !getcwd(base, sizeof base / 2)) base[0] = '\0';
  size_t length = strlen(base);
  snprintf(base + length, sizeof base - length, "%s%s", length ? "/" : "", folder);
  for (length = strlen(base); length > 1 && base[length - 1] == '/';) base[--length] = '\0';
}

static void make_folders(char *path) {
  if (mkdir(path, 0777) == 0 || errno != ENOENT) return;
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, 0777);
    *slash = '/';
  }
  mkdir(path, 0777);
}

static bool read_header(int folder, const char *name, struct rl_header *header) {
  const char *ending = strrchr(name, '.');
  int file = ending && strcmp(ending, ".rkl") == 0 ? openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0) return false;
  *header = (struct rl_header){0};
  bool is_whole = read(file, header, sizeof *header) > (ssize_t)offsetof(struct rl_header, program);
  close(file);
  return is_whole && memcmp(header->magic, RL_MAGIC, sizeof header->magic) == 0;
}

enum owner { NOBODY, THIS_JOB, ANOTHER_JOB };

/* One header tells. */
static enum owner owner_of(const char *path, const struct rl_header *own) {
  DIR *folder = opendir(path);
  if (!folder) return NOBODY;
  struct rl_header header;
  bool has_trace = false;
  for (struct dirent *entry; !has_trace && (entry = readdir(folder));)
    has_trace = read_header(dirfd(folder), entry->d_name, &header);
  closedir(folder);
  if (!has_trace) return NOBODY;
  return header.job == own->job && header.record_id == own->record_id ? THIS_JOB : ANOTHER_JOB;
}

/* Jobs that start together race for an empty folder. Whoever makes `lock` writes the first header, and the others
   wait to read it. A lock that outlasts the wait was left by a killed process, and is taken over. */
static enum owner owner_or_lock(const char *folder, const char *lock, const struct rl_header *own) {
  enum owner owner = owner_of(folder, own);
  for (uint64_t deadline_ns = rl_now_ns() + LOCK_WAIT_NS; owner == NOBODY;) {
    bool is_locked = mkdir(lock, 0777) == 0;
    bool must_wait = !is_locked && errno == EEXIST && rl_now_ns() < deadline_ns;
    if (must_wait) nanosleep(&(struct timespec){0, LOCK_POLL_NS}, NULL);
    owner = owner_of(folder, own);
    if (is_locked && owner != NOBODY) rmdir(lock);
    if (!must_wait) break;
  }
  return owner;
}

static int create_with_header(const char *path, const struct rl_header *header) {
  int file = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  /* A failure shows again, and is reported, when the caller reserves the first page. */
  if (file >= 0 && rl_fits_size_limit(sizeof *header) && pwrite(file, header, sizeof *header, 0) < 0) errno = 0;
  return file;
}

/* A file that MPI has not confirmed as this rank's may be a sibling's, misled by an inherited variable. */
static bool has_run_before(const char *path, int rank) {
  struct rl_header header;
  return read_header(AT_FDCWD, path, &header) && (header.rank == rank || header.world_size == 1 || header.has_exited);
}

/* Fails with EEXIST if the folder is an earlier run's. */
static int create_in(const char *folder, int rank, const struct rl_header *header, char path[PATH_MAX]) {
  if (rank >= 0) {
    snprintf(path, PATH_MAX, "%s/rank-%d.rkl", folder, rank);
    int file = create_with_header(path, header);
    if (file >= 0 || errno != EEXIST) return file;
    if (has_run_before(path, rank)) return errno = EEXIST, -1;
  }
  /* The second name is for a process that has the first, and is being renamed. */
  snprintf(path, PATH_MAX, "%s/process-%s-%u%s.rkl", folder, header->host, header->pid, header->rank < 0 ? "" : "-mpi");
  return create_with_header(path, header);
}

int rl_folder_create(int rank, const struct rl_header *header, char path[PATH_MAX]) {
  rl_folder_prepare();
  for (int run = 1; run <= MAX_RUNS; run++) {
    char folder[PATH_MAX - NAME_ROOM], lock[PATH_MAX];
    if (run == 1) snprintf(folder, sizeof folder, "%s", base);
    else snprintf(folder, sizeof folder, "%s.%d", base, run);
    snprintf(lock, sizeof lock, "%s/.lock", folder);
    make_folders(folder);
    enum owner owner = owner_or_lock(folder, lock, header);
    if (owner == ANOTHER_JOB) continue;
    int file = create_in(folder, rank, header, path), failure = errno;
    if (owner == NOBODY) {
      /* On a network file system, other nodes see the header only once it is written back. */
      if (file >= 0) close(dup(file));
      rmdir(lock);
    }
    if (file < 0 && failure == EEXIST) continue;
    if (file >= 0 && run > 1 && owner == NOBODY)
      rl_warn("%s holds another job's trace, so this one goes to %s", base, folder);
    errno = failure;
    return file;
  }
  errno = EEXIST;
  return -1;
}

#include "log/folder.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "log/base.h"
#include "log/launcher.h"

#define MAX_RUNS 10000
#define NAME_ROOM 256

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

/* The first rank to arrive writes the job's mark. A regular file, as users copy and archive these folders. */
static bool belongs_to_another_job(const char *folder) {
  const char *job = rl_launcher()->job;
  size_t length = strlen(job);
  char mark[PATH_MAX], owner[sizeof rl_launcher()->job];
  snprintf(mark, sizeof mark, "%s/.job", folder);
  bool is_first = rl_fits_size_limit(length);
  int descriptor = is_first ? open(mark, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666) : -1;
  if (descriptor < 0) is_first = false;
  if (!is_first) descriptor = open(mark, O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) return false;
  ssize_t done = is_first ? write(descriptor, job, length) : read(descriptor, owner, sizeof owner);
  close(descriptor);
  /* A mark that is still empty is being written by a rank that started at the same moment. */
  return !is_first && done > 0 && ((size_t)done != length || memcmp(owner, job, length) != 0);
}

int rl_folder_create(const char *file_name, char path[PATH_MAX]) {
  rl_folder_prepare();
  for (int run = 1; run <= MAX_RUNS; run++) {
    char folder[PATH_MAX - NAME_ROOM];
    if (run == 1) snprintf(folder, sizeof folder, "%s", base);
    else snprintf(folder, sizeof folder, "%s.%d", base, run);
    snprintf(path, PATH_MAX, "%s/%.200s", folder, file_name);
    make_folders(folder);
    if (belongs_to_another_job(folder)) continue;
    int descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (descriptor < 0 && errno == EEXIST) continue;
    if (descriptor >= 0 && run > 1 && strcmp(file_name, "rank-0.rkl") == 0)
      rl_warn("%s holds an earlier trace, so this one goes to %s", base, folder);
    return descriptor;
  }
  errno = EEXIST;
  return -1;
}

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
#include "log/format.h"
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

static bool read_header(DIR *folder, const char *name, struct rl_header *header) {
  const char *ending = strrchr(name, '.');
  int file = ending && strcmp(ending, ".rkl") == 0 ? openat(dirfd(folder), name, O_RDONLY | O_CLOEXEC | O_NONBLOCK) : -1;
  if (file < 0) return false;
  bool is_whole = read(file, header, sizeof *header) == sizeof *header;
  close(file);
  return is_whole && memcmp(header->magic, RL_MAGIC, sizeof header->magic) == 0;
}

/* One header tells. A file without one is being created by a rank that started at the same moment. */
static bool belongs_to_another_job(const char *path) {
  DIR *folder = opendir(path);
  if (!folder) return false;
  struct rl_header header;
  bool has_trace = false;
  for (struct dirent *entry; !has_trace && (entry = readdir(folder));) has_trace = read_header(folder, entry->d_name, &header);
  closedir(folder);
  return has_trace && header.job != rl_launcher()->job;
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
      rl_warn("%s holds another job's trace, so this one goes to %s", base, folder);
    return descriptor;
  }
  errno = EEXIST;
  return -1;
}

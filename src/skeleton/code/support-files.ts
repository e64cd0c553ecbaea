export const SUPPORT_FILES = `/* The skeleton's files. They are numbered, and all lie in one folder that did not exist before. */
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>

struct file *files;

static char folder[4200];

/* Every rank looks before MPI_Init, and none makes the folder until after it, so all agree without a message. */
void choose_folder(const char *parent) {
  struct stat status;
  int number = 1;
  do snprintf(folder, sizeof folder, "%.4096s/skeleton-files-%d", parent, number++);
  while (lstat(folder, &status) == 0);
}

const char *make_folder(int file_count) {
  if (file_count == 0) return NULL;
  files = memset(resized(NULL, file_count * sizeof *files), 0, file_count * sizeof *files);
  if (mkdir(folder, 0700) != 0 && errno != EEXIST) fail(folder);
  MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
  return folder;
}

static const char *path_of(int id, int is_shared) {
  static char path[4300];
  snprintf(path, sizeof path, is_shared ? "%s/file-%d" : "%s/file-%d.rank-%d", folder, id, rank);
  return path;
}

void open_file(int id, enum way way) {
  struct file *it = &files[id];
  const char *path = path_of(id, 0);
  close_file(id);
  if (way == BY_STREAM) it->descriptor = (it->stream = fopen(path, it->exists ? "r+" : "w+")) ? fileno(it->stream) : -1;
  else it->descriptor = open(path, O_RDWR | O_CREAT, 0600);
  if (it->descriptor < 0) fail(path);
  it->is_open = it->exists = 1, it->position = 0;
}

void close_file(int id) {
  struct file *it = &files[id];
  if (it->is_open && (it->stream ? fclose(it->stream) : close(it->descriptor)) != 0) fail(path_of(id, 0));
  it->is_open = 0, it->stream = NULL;
}

int descriptor_of(int id) {
  if (!files[id].is_open) open_file(id, BY_DESCRIPTOR);
  return files[id].descriptor;
}

FILE *stream_of(int id) {
  if (!files[id].is_open) open_file(id, BY_STREAM);
  if (!files[id].stream && !(files[id].stream = fdopen(files[id].descriptor, "r+"))) fail(path_of(id, 0));
  return files[id].stream;
}

/* What the run read and did not write is a hole in the file. */
static void extend(int descriptor, long long bytes) {
  struct stat status;
  if (fstat(descriptor, &status) != 0 || (status.st_size < bytes && ftruncate(descriptor, bytes) != 0)) fail(folder);
}

static void transfer(int id, enum way way, long long bytes, long calls, int is_write) {
  FILE *stream = way == BY_STREAM ? stream_of(id) : NULL;
  int descriptor = descriptor_of(id);
  if (!is_write) extend(descriptor, files[id].position + bytes);
  for (long call = 0; call < calls; call++) {
    size_t part = bytes / calls + (call < bytes % calls);
    void *memory = is_write ? zeros(part) : inbox(part);
    off_t at = files[id].position;
    ssize_t moved;
    if (stream) moved = is_write ? fwrite(memory, 1, part, stream) : fread(memory, 1, part, stream);
    else if (way == BY_OFFSET) moved = is_write ? pwrite(descriptor, memory, part, at) : pread(descriptor, memory, part, at);
    else moved = is_write ? write(descriptor, memory, part) : read(descriptor, memory, part);
    if (is_write && moved != (ssize_t)part) fail(path_of(id, 0));
    files[id].position += part;
  }
}

void write_file(int id, enum way way, long long bytes, long calls) { transfer(id, way, bytes, calls, 1); }

void read_file(int id, enum way way, long long bytes, long calls) { transfer(id, way, bytes, calls, 0); }

const char *shared_path(int id, long long region_bytes, int is_read) {
  files[id].region = region_bytes, files[id].position = files[id].has_view = 0;
  if (is_read) {
    int descriptor = open(path_of(id, 1), O_RDWR | O_CREAT, 0600);
    extend(descriptor, size * region_bytes);
    close(descriptor);
  }
  return path_of(id, 1);
}

MPI_Offset view_start(int id) {
  files[id].has_view = 1;
  return rank * files[id].region;
}

MPI_Offset advance(int id, long long bytes) {
  struct file *it = &files[id];
  if (it->position + bytes > it->region) it->position = 0;
  it->position += bytes;
  return (it->has_view ? 0 : rank * it->region) + it->position - bytes;
}
`;

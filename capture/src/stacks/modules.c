#include "stacks/modules.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "io/descriptors.h"
#include "stacks/probe.h"

#define MAX_MODULES 2048
#define MAX_BUILD_ID_BYTES 64

uint32_t rl_unload_count;
static struct rl_module modules[MAX_MODULES];
static uint32_t module_count;

struct mapping {
  uintptr_t start, end;
  uintptr_t file_start; /* where the run of mappings of its file begins */
  uint64_t inode;
  const char *path;
};

/* Too large for the stack of a signal handler. */
struct scratch {
  char maps[16384];
  char name[RL_MAX_TEXT_BYTES];
};

static void parse_mapping(const char *line, struct mapping *mapping) {
  mapping->start = rl_parse_number(&line, 16);
  mapping->end = rl_parse_number(&line, 16);
  line += sizeof "r-xp";
  for (int field = 0; field < 3; field++) rl_parse_number(&line, 16);
  uint64_t inode = rl_parse_number(&line, 10);
  if (inode != mapping->inode || !inode) mapping->file_start = mapping->start;
  mapping->inode = inode;
  mapping->path = line + strspn(line, " ");
}

static bool find_mapping(uintptr_t address, struct scratch *scratch, struct mapping *mapping) {
  long file = syscall(SYS_openat, AT_FDCWD, "/proc/self/maps", O_RDONLY | O_CLOEXEC), got;
  if (file < 0) return false;
  size_t held = 0;
  while (mapping->end <= address && (got = syscall(SYS_read, file, scratch->maps + held, sizeof scratch->maps - held)) > 0) {
    char *line = scratch->maps, *end;
    held += (size_t)got;
    for (; mapping->end <= address && (end = memchr(line, '\n', held)); line = end + 1) {
      *end = 0;
      held -= (size_t)(end + 1 - line);
      parse_mapping(line, mapping);
    }
    if (mapping->end <= address) memmove(scratch->maps, line, held);
  }
  syscall(SYS_close, file);
  return mapping->start <= address && address < mapping->end;
}

/* Writes the build id in hexadecimal, and gives its length. */
static size_t put_build_id(char *text, uintptr_t notes, const Elf64_Phdr *segment) {
  size_t padding = segment->p_align == 8 ? 7 : 3;
  if (!rl_is_readable(notes, segment->p_memsz)) return 0;
  for (size_t at = 0; at + sizeof(Elf64_Nhdr) <= segment->p_memsz;) {
    const Elf64_Nhdr *note = (const void *)(notes + at);
    size_t id_at = (at + sizeof *note + note->n_namesz + padding) & ~padding;
    at = (id_at + note->n_descsz + padding) & ~padding;
    if (id_at + note->n_descsz > segment->p_memsz || note->n_descsz > MAX_BUILD_ID_BYTES) continue;
    if (note->n_type != NT_GNU_BUILD_ID || note->n_namesz != 4 || memcmp(note + 1, "GNU", 4) != 0) continue;
    for (size_t i = 0; i < 2 * note->n_descsz; i++)
      text[i] = "0123456789abcdef"[((const uint8_t *)(notes + id_at))[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return 2 * note->n_descsz;
  }
  return 0;
}

/* A file that was replaced is listed as "PATH (deleted)", which is not found here, and so matches nothing later. */
static size_t put_file_stamp(char *text, const char *path) {
  struct stat file = {0};
  syscall(SYS_newfstatat, AT_FDCWD, path, &file, 0);
  return (size_t)snprintf(text, 64, "%lld-%lld%09ld", (long long)file.st_size, (long long)file.st_mtim.tv_sec,
                          file.st_mtim.tv_nsec);
}

static void read_elf(const struct mapping *mapping, uintptr_t address, char *name, struct rl_module *module) {
  const Elf64_Ehdr *header = (const void *)mapping->file_start;
  if (!rl_is_readable(mapping->file_start, sizeof *header) || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0) return;
  const Elf64_Phdr *first = (const void *)(mapping->file_start + header->e_phoff), *end = first + header->e_phnum;
  if (!rl_is_readable((uintptr_t)first, header->e_phnum * sizeof *first)) return;
  const Elf64_Phdr *code = NULL, *index = NULL;
  bool has_bias = false;
  for (const Elf64_Phdr *segment = first; segment < end; segment++) {
    if (segment->p_type == PT_GNU_EH_FRAME) index = segment;
    if (segment->p_type != PT_LOAD) continue;
    if (!has_bias) module->bias = mapping->file_start - (segment->p_vaddr - segment->p_offset);
    has_bias = true;
    if (segment->p_flags & PF_X && address - module->bias - segment->p_vaddr < segment->p_memsz) code = segment;
  }
  if (!code) return;
  module->start = module->bias + code->p_vaddr;
  module->end = module->start + code->p_memsz;
  if (index && rl_is_readable(module->bias + index->p_vaddr, sizeof module->frame_index_start)) {
    module->frame_index = (const uint8_t *)(module->bias + index->p_vaddr);
    memcpy(module->frame_index_start, module->frame_index, sizeof module->frame_index_start);
  }
  size_t length = 0;
  for (const Elf64_Phdr *segment = first; segment < end && !length; segment++)
    if (segment->p_type == PT_NOTE) length = put_build_id(name, module->bias + segment->p_vaddr, segment);
  if (!length) length = put_file_stamp(name, mapping->path);
  name[length++] = ' ';
  memcpy(name + length, mapping->path, strnlen(mapping->path, RL_MAX_TEXT_BYTES - 1 - length));
  module->name = rl_intern(name);
}

static uint32_t count_modules(void) { return RL_LOAD(module_count) < MAX_MODULES ? RL_LOAD(module_count) : MAX_MODULES; }

/* Two threads may add one module at once, which only costs an entry. */
static const struct rl_module *add_module(struct rl_module found) {
  for (struct rl_module *known = modules; known < modules + count_modules(); known++) {
    if (RL_LOAD(known->end) != found.end || known->start != found.start || known->name != found.name) continue;
    RL_STORE(known->unload_count, found.unload_count);
    return known;
  }
  if (count_modules() == MAX_MODULES) return NULL;
  uint32_t index = __atomic_fetch_add(&module_count, 1, __ATOMIC_RELAXED);
  if (index >= MAX_MODULES) return NULL;
  uintptr_t end = found.end;
  found.end = 0;
  modules[index] = found;
  RL_STORE(modules[index].end, end);
  return &modules[index];
}

static const struct rl_module *discover(uintptr_t address) {
  struct rl_module found = {.unload_count = RL_LOAD(rl_unload_count)};
  struct mapping mapping = {0};
  struct scratch *scratch = rl_is_readable(address, 1) ? rl_map_pages(sizeof *scratch) : NULL;
  if (!scratch) return NULL;
  if (find_mapping(address, scratch, &mapping)) {
    found.start = mapping.start;
    found.end = mapping.end;
    read_elf(&mapping, address, scratch->name, &found);
  }
  munmap(scratch, sizeof *scratch);
  return found.end ? add_module(found) : NULL;
}

/* The C library unloads its own plug-ins without a call to dlclose. */
static bool is_still_loaded(const struct rl_module *module) {
  size_t bytes = sizeof module->frame_index_start;
  if (RL_LOAD(module->unload_count) != RL_LOAD(rl_unload_count)) return false;
  return !module->frame_index || (rl_is_readable((uintptr_t)module->frame_index, bytes) &&
                                  memcmp(module->frame_index, module->frame_index_start, bytes) == 0);
}

const struct rl_module *rl_module_at(uintptr_t address) {
  for (const struct rl_module *module = modules; module < modules + count_modules(); module++)
    if (address < RL_LOAD(module->end) && address >= module->start && is_still_loaded(module)) return module;
  int saved_errno = errno;
  const struct rl_module *found = discover(address);
  errno = saved_errno;
  return found;
}

/* Another library may take the addresses of this one. */
RL_EXPORT int dlclose(void *library) {
  int result = RL_LIBC(dlclose)(library);
  __atomic_add_fetch(&rl_unload_count, 1, __ATOMIC_RELEASE);
  return result;
}

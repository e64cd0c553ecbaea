/* Shows the program only the MPI functions that its MPI has.

   This library defines the functions of every MPI, and programs probe for newer ones, or for any MPI at all, by weak
   reference or dlsym. So it marks as local, in its own symbol table, each one that no loaded MPI defines, and the
   loader passes over those. That must be done before a library is bound to them, and the C library's start-up code
   gives the occasion: every shared object refers to the profiler's hook __gmon_start__, and calls it before its own
   constructors. The first such call hides the symbols, and clears the weak references that were bound at start-up.
   It also turns the hook into an indirect function, which the loader itself runs whenever it relocates a new object.
   By then dlopen has mapped all that it brings in, and has bound nothing that depends on an MPI among them. */
#include <dlfcn.h>
#include <errno.h>
#include <string.h>

#include "log/base.h"
#include "mpi/elf.h"

#define LOAD_HOOK "__gmon_start__"
#define MAX_MPIS 8

struct loaded {
  struct dl_phdr_info own, mpis[MAX_MPIS];
  size_t mpi_count;
  /* Changes when an MPI comes or goes. */
  uintptr_t mpi_checksum;
  bool is_hook_shadowed;
};

static bool is_mpi_name(const char *name) { return strncmp(name + (name[0] == 'P'), "MPI_", 4) == 0; }

static void copy_object(struct dl_phdr_info *to, const struct dl_phdr_info *from) {
  *to = (struct dl_phdr_info){.dlpi_addr = from->dlpi_addr, .dlpi_phdr = from->dlpi_phdr, .dlpi_phnum = from->dlpi_phnum};
}

static int note_object(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  struct loaded *loaded = data;
  struct rl_elf elf;
  if (!rl_elf_read(&elf, object)) return 0;
  if (rl_elf_segment(object, PT_LOAD, note_object)) {
    copy_object(&loaded->own, object);
    return 0;
  }
  if (!loaded->own.dlpi_phdr && rl_elf_definition(&elf, LOAD_HOOK)) loaded->is_hook_shadowed = true;
  /* Another copy of this library is no MPI. */
  if (rl_elf_definition(&elf, "rankline_shim_event")) return 0;
  const ElfW(Sym) *init = rl_elf_definition(&elf, "MPI_Init");
  if (!init) init = rl_elf_definition(&elf, "PMPI_Init");
  if (init && loaded->mpi_count < MAX_MPIS) {
    copy_object(&loaded->mpis[loaded->mpi_count++], object);
    loaded->mpi_checksum += (uintptr_t)init + init->st_value;
  }
  return 0;
}

static bool is_offered(const struct loaded *loaded, const char *name) {
  struct rl_elf mpi;
  for (size_t i = 0; i < loaded->mpi_count; i++)
    if (rl_elf_read(&mpi, &loaded->mpis[i]) && rl_elf_definition(&mpi, name)) return true;
  return false;
}

/* Each change is of one byte, since other threads may be looking symbols up. */
static void update_symbols(const struct loaded *loaded, const struct rl_elf *own) {
  size_t count = rl_elf_symbol_count(own);
  if (!rl_elf_set_writable(own->object, own->symbols, count * sizeof *own->symbols, true)) return;
  for (ElfW(Sym) *symbol = own->symbols; symbol < own->symbols + count; symbol++) {
    const char *name = own->strings + symbol->st_name;
    if (symbol->st_shndx == SHN_UNDEF) continue;
    if (is_mpi_name(name)) symbol->st_info = ELF64_ST_INFO(is_offered(loaded, name) ? STB_GLOBAL : STB_LOCAL, STT_FUNC);
    else if (strcmp(name, LOAD_HOOK) == 0) symbol->st_info = ELF64_ST_INFO(STB_GLOBAL, STT_GNU_IFUNC);
  }
  rl_elf_set_writable(own->object, own->symbols, count * sizeof *own->symbols, false);
}

static int rebind_weak_references(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  const struct rl_elf *own = data;
  struct rl_elf elf;
  if (!rl_elf_read(&elf, object)) return 0;
  for (const ElfW(Rela) *entry = elf.relocations; entry < elf.relocations + elf.relocation_count; entry++) {
    const ElfW(Sym) *reference = &elf.symbols[ELF64_R_SYM(entry->r_info)];
    const char *name = elf.strings + reference->st_name;
    if (ELF64_ST_BIND(reference->st_info) != STB_WEAK || !is_mpi_name(name)) continue;
    const ElfW(Sym) *wrapper = rl_elf_definition(own, name);
    void **slot = (void **)(object->dlpi_addr + entry->r_offset);
    if (!wrapper || ELF64_ST_BIND(wrapper->st_info) != STB_LOCAL) continue;
    if (*slot != (void *)(own->object->dlpi_addr + wrapper->st_value)) continue;
    /* A library other than the MPI may supply it. */
    void *function = dlsym(RTLD_DEFAULT, name);
    if (!function) dlerror();
    if (!rl_elf_set_writable(object, slot, sizeof *slot, true)) continue;
    *slot = function;
    rl_elf_set_writable(object, slot, sizeof *slot, false);
  }
  return 0;
}

/* The loader runs one of these at a time. */
__attribute__((constructor)) static void review_exports(void) {
  static bool has_started;
  static uintptr_t mpi_checksum;
  int saved_errno = errno;
  struct loaded loaded = {0};
  struct rl_elf own;
  dl_iterate_phdr(note_object, &loaded);
  /* A program built for gprof has a hook of its own, so an MPI that it loads later would go unnoticed. */
  bool must_keep_all = loaded.is_hook_shadowed && loaded.mpi_count == 0;
  if ((!has_started || loaded.mpi_checksum != mpi_checksum) && !must_keep_all && rl_elf_read(&own, &loaded.own)) {
    update_symbols(&loaded, &own);
    if (!has_started) dl_iterate_phdr(rebind_weak_references, &own);
  }
  has_started = true;
  mpi_checksum = loaded.mpi_checksum;
  errno = saved_errno;
}

static void do_nothing(void) {}

/* As an indirect function, it gives the loader the function that new objects are to call. */
RL_EXPORT void *__gmon_start__(void) {
  review_exports();
  return do_nothing;
}

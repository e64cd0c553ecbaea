/* Reads the dynamic symbols of loaded objects. The loader's own functions cannot be used while it is relocating. */
#pragma once
#include <link.h>
#include <stdbool.h>
#include <stddef.h>

struct rl_elf {
  const struct dl_phdr_info *object;
  ElfW(Sym) *symbols;
  const char *strings;
  const uint32_t *gnu_hash, *hash;
  /* Without the relative ones, which name no symbol. */
  const ElfW(Rela) *relocations;
  size_t relocation_count;
};

/* False for an object without dynamic symbols. */
bool rl_elf_read(struct rl_elf *elf, const struct dl_phdr_info *object);
size_t rl_elf_symbol_count(const struct rl_elf *elf);

/* NULL unless the object defines it. */
ElfW(Sym) *rl_elf_definition(const struct rl_elf *elf, const char *name);

/* The segment of that type which holds the address, or NULL. */
const ElfW(Phdr) *rl_elf_segment(const struct dl_phdr_info *object, ElfW(Word) type, const void *address);

/* Lifts the write protection of some of an object's bytes, or puts it back. False if the system refuses. */
bool rl_elf_set_writable(const struct dl_phdr_info *object, void *start, size_t bytes, bool is_writable);

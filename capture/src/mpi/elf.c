#include "mpi/elf.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* The loader makes these addresses absolute, except where the dynamic section is read-only. */
static void *address_of(const struct dl_phdr_info *object, const ElfW(Dyn) *entry) {
  ElfW(Addr) address = entry->d_un.d_ptr;
  return (void *)(address < object->dlpi_addr ? address + object->dlpi_addr : address);
}

bool rl_elf_read(struct rl_elf *elf, const struct dl_phdr_info *object) {
  const ElfW(Dyn) *entry = NULL;
  size_t relative_count = 0;
  *elf = (struct rl_elf){.object = object};
  for (int i = 0; i < object->dlpi_phnum; i++)
    if (object->dlpi_phdr[i].p_type == PT_DYNAMIC) entry = (void *)(object->dlpi_addr + object->dlpi_phdr[i].p_vaddr);
  for (; entry && entry->d_tag != DT_NULL; entry++) {
    if (entry->d_tag == DT_SYMTAB) elf->symbols = address_of(object, entry);
    else if (entry->d_tag == DT_STRTAB) elf->strings = address_of(object, entry);
    else if (entry->d_tag == DT_GNU_HASH) elf->gnu_hash = address_of(object, entry);
    else if (entry->d_tag == DT_HASH) elf->hash = address_of(object, entry);
    else if (entry->d_tag == DT_RELA) elf->relocations = address_of(object, entry);
    else if (entry->d_tag == DT_RELASZ) elf->relocation_count = entry->d_un.d_val / sizeof(ElfW(Rela));
    else if (entry->d_tag == DT_RELACOUNT) relative_count = entry->d_un.d_val;
  }
  elf->relocations += relative_count;
  elf->relocation_count -= relative_count;
  return elf->symbols && elf->strings && (elf->gnu_hash || elf->hash);
}

/* A bucket holds the index of a chain's first symbol. The lowest bit of a link marks the chain's last. */
struct gnu_table {
  uint32_t bucket_count, first_hashed;
  const uint32_t *buckets, *links;
};

static struct gnu_table gnu_table_of(const uint32_t *words) {
  const uint32_t *buckets = words + 4 + words[2] * (sizeof(ElfW(Addr)) / sizeof *words);
  return (struct gnu_table){words[0], words[1], buckets, buckets + words[0]};
}

size_t rl_elf_symbol_count(const struct rl_elf *elf) {
  if (!elf->gnu_hash) return elf->hash[1];
  struct gnu_table table = gnu_table_of(elf->gnu_hash);
  uint32_t last = 0;
  for (uint32_t i = 0; i < table.bucket_count; i++)
    if (table.buckets[i] > last) last = table.buckets[i];
  if (!last) return table.first_hashed;
  while (!(table.links[last - table.first_hashed] & 1)) last++;
  return last + 1;
}

static bool defines(const struct rl_elf *elf, uint32_t index, const char *name) {
  return elf->symbols[index].st_shndx != SHN_UNDEF && strcmp(elf->strings + elf->symbols[index].st_name, name) == 0;
}

ElfW(Sym) *rl_elf_definition(const struct rl_elf *elf, const char *name) {
  if (!elf->gnu_hash) {
    for (uint32_t index = 0; index < elf->hash[1]; index++)
      if (defines(elf, index, name)) return &elf->symbols[index];
    return NULL;
  }
  struct gnu_table table = gnu_table_of(elf->gnu_hash);
  uint32_t hash = 5381;
  for (const char *letter = name; *letter; letter++) hash = hash * 33 + (uint8_t)*letter;
  for (uint32_t index = table.bucket_count ? table.buckets[hash % table.bucket_count] : 0; index; index++) {
    uint32_t link = table.links[index - table.first_hashed];
    if ((link | 1) == (hash | 1) && defines(elf, index, name)) return &elf->symbols[index];
    if (link & 1) break;
  }
  return NULL;
}

const ElfW(Phdr) *rl_elf_segment(const struct dl_phdr_info *object, ElfW(Word) type, const void *address) {
  for (const ElfW(Phdr) *segment = object->dlpi_phdr; segment < object->dlpi_phdr + object->dlpi_phnum; segment++)
    if (segment->p_type == type && (uintptr_t)address - object->dlpi_addr - segment->p_vaddr < segment->p_memsz)
      return segment;
  return NULL;
}

static int protection_at(const struct dl_phdr_info *object, const void *address, uintptr_t page_mask) {
  const ElfW(Phdr) *relro = rl_elf_segment(object, PT_GNU_RELRO, address);
  /* The loader protects only whole pages of it. */
  if (relro && (uintptr_t)address < ((object->dlpi_addr + relro->p_vaddr + relro->p_memsz) & page_mask)) return PROT_READ;
  ElfW(Word) flags = rl_elf_segment(object, PT_LOAD, address)->p_flags;
  return PROT_READ | (flags & PF_W ? PROT_WRITE : 0) | (flags & PF_X ? PROT_EXEC : 0);
}

bool rl_elf_set_writable(const struct dl_phdr_info *object, void *start, size_t bytes, bool is_writable) {
  uintptr_t page_mask = ~(uintptr_t)(getpagesize() - 1), page = (uintptr_t)start & page_mask;
  int protection = protection_at(object, start, page_mask) | (is_writable ? PROT_WRITE : 0);
  return mprotect((void *)page, (uintptr_t)start + bytes - page, protection) == 0;
}

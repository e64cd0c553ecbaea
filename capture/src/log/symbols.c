#include "log/symbols.h"

#include <dlfcn.h>
#include <errno.h>
#include <link.h>
#include <stdio.h>

static bool is_own(void *address) {
  static char own_data;
  Dl_info own, other;
  return dladdr(&own_data, &own) && dladdr(address, &other) && own.dli_fbase == other.dli_fbase;
}

void *rl_library_symbol(void *library, const char *name) {
  void *address = dlsym(library, name);
  if (!address) dlerror();
  return address && !is_own(address) ? address : NULL;
}

struct search {
  int skip;
  char path[4096];
};

static int copy_path(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size;
  struct search *search = data;
  if (search->skip-- > 0) return 0;
  snprintf(search->path, sizeof search->path, "%s", object->dlpi_name);
  return 1;
}

void *rl_find_library(const char *symbol_name) {
  if (rl_library_symbol(RTLD_NEXT, symbol_name)) return RTLD_NEXT;
  /* One object per pass: dlopen must not be called while dl_iterate_phdr holds the loader's lock. */
  for (int index = 1;; index++) {
    struct search search = {.skip = index};
    if (!dl_iterate_phdr(copy_path, &search)) return NULL;
    void *library = search.path[0] ? dlopen(search.path, RTLD_LAZY | RTLD_NOLOAD) : NULL;
    if (!library) dlerror();
    else if (rl_library_symbol(library, symbol_name)) return library;
    else dlclose(library);
  }
}

void *rl_find_symbol(const char *name) {
  void *library = rl_find_library(name);
  return library ? rl_library_symbol(library, name) : NULL;
}

/* Before glibc 2.34 some of its functions are in libraries of their own, which a plug-in may have opened privately. */
void *rl_find_libc(const char *name) {
  int saved_errno = errno;
  void *function = dlsym(RTLD_NEXT, name) ?: rl_find_symbol(name);
  errno = saved_errno;
  return function;
}

__attribute__((constructor)) static void find_all_of_libc(void) {
  extern struct rl_libc_function __start_rl_libc[] __attribute__((visibility("hidden")));
  extern struct rl_libc_function __stop_rl_libc[] __attribute__((visibility("hidden")));
  int saved_errno = errno;
  for (struct rl_libc_function *function = __start_rl_libc; function < __stop_rl_libc; function++) {
    void *address = dlsym(RTLD_NEXT, function->name);
    if (address) RL_STORE(function->address, address);
    else dlerror();
  }
  errno = saved_errno;
}

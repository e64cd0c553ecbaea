/* A second, optional preload. A program that looks MPI functions up on the library's own handle, as Julia's
   ccall((:f, lib)) and Python's ctypes do, would go round the wrappers; this hands it the wrappers instead. */
#include <dlfcn.h>
#include <stddef.h>
#include <string.h>

typedef void *lookup(void *library, const char *name);

static lookup *real_dlsym(void) {
  static lookup *real;
  static const char *const VERSIONS[] = {"GLIBC_2.34", "GLIBC_2.2.5", "GLIBC_2.17", "GLIBC_2.27"};
  for (size_t i = 0; !real && i < sizeof VERSIONS / sizeof *VERSIONS; i++) real = dlvsym(RTLD_NEXT, "dlsym", VERSIONS[i]);
  return real;
}

__attribute__((noinline)) static void *wrapper_or_real(void *library, const char *name) {
  lookup *real = real_dlsym();
  void *event = real(RTLD_DEFAULT, "rankline_shim_event"), *wrapper = real(RTLD_DEFAULT, name);
  Dl_info shim, place;
  int is_wrapped = event && wrapper && dladdr(event, &shim) && dladdr(wrapper, &place) && shim.dli_fbase == place.dli_fbase;
  /* Last, so that dlerror tells of this lookup. What the library lacks stays missing. */
  void *function = real(library, name);
  return function && is_wrapped ? wrapper : function;
}

/* The real dlsym finds RTLD_NEXT from its return address, so it must be reached by a jump, not a call. */
__attribute__((visibility("default"))) void *dlsym(void *library, const char *name) {
  if (library != RTLD_NEXT && library != RTLD_DEFAULT && strncmp(name, "MPI_", 4) == 0) return wrapper_or_real(library, name);
  return real_dlsym()(library, name);
}

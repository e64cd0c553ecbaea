/* Probes for MPI functions in every way that programs do, and prints what it finds.
   With -DLIBRARY it is a library that is linked to an MPI; else a program that opens the library named by argv[1]. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

int MPI_Init(int *, char ***) __attribute__((weak));
int MPI_Finalize(void) __attribute__((weak));
int MPI_Bcast_c(void) __attribute__((weak));
int PMPI_Isendrecv(void) __attribute__((weak));
int MPI_Buffer_flush(void) __attribute__((weak));

static void probe(const char *when) {
  static const char *const NAMES[] = {"MPI_Init", "MPI_Bcast_c", "PMPI_Isendrecv", "MPI_Buffer_flush"};
  printf("%s: weak %d%d%d%d, dlsym ", when, !!MPI_Init, !!MPI_Bcast_c, !!PMPI_Isendrecv, !!MPI_Buffer_flush);
  for (int i = 0; i < 4; i++) printf("%s", dlsym(RTLD_DEFAULT, NAMES[i]) ? "1" : dlerror() ? "0" : "?");
  printf("\n");
}

#ifdef LIBRARY
__attribute__((constructor)) static void on_load(void) { probe("constructor"); }

int run(void) { return MPI_Init(NULL, NULL) || MPI_Finalize(); }
#else
int main(int argc, char **argv) {
  probe("main");
  void *library = argc > 1 ? dlopen(argv[1], RTLD_NOW) : NULL;
  int (*run)(void) = library ? dlsym(library, "run") : NULL;
  return run ? run() : 0;
}
#endif

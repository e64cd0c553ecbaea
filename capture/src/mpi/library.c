#include "mpi/library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "log/symbols.h"

struct rl_library rl_mpi = {.tag_bound = INT32_MAX};

static void *library;
static pthread_once_t library_once = PTHREAD_ONCE_INIT;

static void *find(const char *name) { return library ? rl_library_symbol(library, name) : NULL; }

static bool has_standard_abi(void) {
  int (*get_abi_version)(int *, int *) = find("PMPI_Abi_get_version");
  int major = -1, minor = -1;
  return get_abi_version && get_abi_version(&major, &minor) == 0 && major == 1;
}

/* MPICH 4.2 and 4.3 ship drafts of the standard ABI, with other constants. */
static bool is_in_abi_library(void *function) {
  Dl_info place;
  if (!dladdr(function, &place) || !place.dli_fname) return false;
  const char *slash = strrchr(place.dli_fname, '/');
  return strstr(slash ? slash : place.dli_fname, "mpi_abi") != NULL;
}

static const struct rl_abi *identify(void) {
  static char version[8192];
  int (*get_version)(char *, int *) = find("PMPI_Get_library_version");
  int length;
  if (!get_version || get_version(version, &length) != 0) return NULL;
  snprintf(rl_mpi.version, sizeof rl_mpi.version, "%.*s", (int)strcspn(version, ",\n"), version);
  for (char *tab; (tab = strchr(rl_mpi.version, '\t'));) *tab = ' ';
  /* A translation layer reports the library behind it, but has an ABI of its own. */
  if (strstr(version, "MPItrampoline") || strstr(version, "MPIwrapper")) return NULL;
  if (is_in_abi_library(get_version)) return has_standard_abi() ? &RL_STANDARD_ABI : NULL;
  if (find("ompi_mpi_comm_world")) return &RL_OPEN_MPI;
  if (strstr(version, "MPICH") || strstr(version, "MVAPICH") || strstr(version, "Intel(R) MPI")) return &RL_MPICH;
  return has_standard_abi() ? &RL_STANDARD_ABI : NULL;
}

/* The global scope comes first: a C program holds its own copy of each object, and the library uses that copy. */
static rl_handle value_of(const struct rl_constant *constant) {
  if (!constant->symbol) return constant->value;
  void *address = rl_library_symbol(RTLD_DEFAULT, constant->symbol);
  return (rl_handle)(address ? address : find(constant->symbol));
}

static bool find_queries(void) {
  bool has_all = true;
#define FIND_QUERY(name, ...) rl_mpi.name = find("PMPI_" #name);
  RL_QUERIES(FIND_QUERY)
  if (!rl_mpi.Type_size_x) rl_mpi.Type_size_x = find("PMPI_Type_size_c");
  if (!rl_mpi.Get_elements_x) rl_mpi.Get_elements_x = find("PMPI_Get_elements_c");
#define CHECK_QUERY(name, ...) has_all = has_all && rl_mpi.name;
  RL_QUERIES(CHECK_QUERY)
  return has_all;
}

static void load(void) {
  rl_depth++;
  library = rl_find_library("PMPI_Init");
  if (!library) library = rl_find_library("MPI_Init");
  const struct rl_abi *abi = identify();
  if (abi && find_queries()) {
    for (int i = 0; i < RL_CONSTANT_COUNT; i++) rl_mpi.constants[i] = value_of(&abi->constants[i]);
    rl_mpi.abi = abi;
  } else {
    rl_warn("this MPI library (%s) is not Open MPI, of the MPICH family or of the standard ABI; its calls are not traced",
            rl_mpi.version[0] ? rl_mpi.version : "no version given");
  }
  rl_depth--;
}

void *rl_mpi_symbol(const char *name) {
  pthread_once(&library_once, load);
  return find(name);
}

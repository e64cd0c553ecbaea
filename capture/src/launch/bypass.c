/* Says why a process that used MPI has left no MPI calls. Only the process itself can tell. */
#include <errno.h>
#include <link.h>
#include <string.h>

#include "log/base.h"
#include "log/launcher.h"
#include "log/symbols.h"
#include "mpi/library.h"

static int is_mpi_library(struct dl_phdr_info *object, size_t size, void *data) {
  (void)size, (void)data;
  return strstr(object->dlpi_name, "libmpi") != NULL;
}

__attribute__((destructor)) static void report_bypass(void) {
  if (rl_mpi.abi || rl_mpi.version[0] || rl_launcher()->rank > 0 || !dl_iterate_phdr(is_mpi_library, NULL)) return;
  int saved_errno = errno, is_initialized = 0;
  int (*ask)(int *) = rl_find_symbol("PMPI_Initialized");
  if (ask && ask(&is_initialized) == 0 && is_initialized)
    rl_warn("%s looked its MPI functions up on the library's own handle, which goes round the recorder; "
            "record it again with --hook-dlsym",
            program_invocation_short_name);
  errno = saved_errno;
}

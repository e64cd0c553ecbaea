// As a library, this finalizes MPI from a static destructor, which runs after those of a preloaded library.
#include <mpi.h>
#include <rankline.h>

#ifdef LIBRARY
static struct Runtime {
  ~Runtime() {
    MPI_Barrier(MPI_COMM_WORLD);
    MPI_Finalize();
    rankline_event(2, 1);
  }
} runtime;

void start() { MPI_Init(nullptr, nullptr); }
#else
void start();

int main() { start(); }
#endif

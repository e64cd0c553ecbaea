#include <mpi.h>

#include <fstream>
#include <vector>

namespace grid {
template <typename T> struct Halo {
  __attribute__((noinline)) T exchange(std::vector<T> &cells) {
    MPI_Bcast(cells.data(), 1, MPI_INT, 0, MPI_COMM_WORLD); // at:exchange
    return cells[0];
  }
};
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  std::vector<int> cells(4);
  std::ofstream out("out.txt"); // at:open
  out << grid::Halo<int>().exchange(cells) << std::endl;
  MPI_Finalize();
}

/* As a library, an MPI with an ABI of its own; otherwise, a program that uses it. */
#include <stdio.h>
#include <string.h>

#ifdef LIBRARY
int PMPI_Get_library_version(char *version, int *length) { return *length = sprintf(version, "Other MPI 1.0"), 0; }
int PMPI_Init(int *argc, char ***argv) { return 0; }
int MPI_Init(int *argc, char ***argv) { return 0; }
int MPI_Send(const char *data, int count, int type, int peer, int tag, int comm) {
  return printf("%s %d %d %d %d %d\n", data, count, type, peer, tag, comm), 3;
}
#else
int MPI_Init(int *argc, char ***argv);
int MPI_Send(const char *data, int count, int type, int peer, int tag, int comm);

int main(int argc, char **argv) { return MPI_Init(&argc, &argv) + MPI_Send("sent", 1, 2, 3, 4, 5); }
#endif

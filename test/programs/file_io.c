/* File I/O before, during and after MPI, with errno checked on the way. */
#include <errno.h>
#include <fcntl.h>
#include <mpi.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "check.h"

int main(int argc, char **argv) {
  static char block[10000];
  int pipe_ends[2], number;
  struct stat status;
  volatile size_t wanted = sizeof block;

  int file = open("raw.dat", O_CREAT | O_RDWR, 0640);
  CHECK(write(file, block, 3000) == 3000 && pread(file, block, wanted, 1000) == 2000);
  CHECK(fstat(file, &status) == 0 && (status.st_mode & 0700) == 0600 && close(file) == 0);

  MPI_Init(&argc, &argv);
  CHECK(open("missing.dat", O_RDONLY) == -1 && errno == ENOENT);
  FILE *stream = fopen("text.dat", "w+");
  errno = EDOM;
  for (int i = 0; i < 20000; i++) {
    fprintf(stream, "%05d", i);
    fwrite(" ok\n", 2, 2, stream);
  }
  CHECK(errno == EDOM);
  CHECK(fwrite(block, 1, sizeof block, stream) == sizeof block && fseek(stream, 0, SEEK_SET) == 0);
  CHECK(fgets(block, (int)wanted, stream) && fscanf(stream, "%d", &number) == 1 && number == 1);
  CHECK(fread(block, 1, wanted, stream) == wanted && fclose(stream) == 0);

  CHECK(pipe(pipe_ends) == 0 && write(pipe_ends[1], "x", 1) == 1 && read(pipe_ends[0], block, 1) == 1);
  file = open("/proc/self/stat", O_RDONLY);
  CHECK(read(file, block, 10) == 10 && close(file) == 0);
  MPI_Finalize();

  file = open("raw.dat", O_RDONLY);
  CHECK(read(file, block, wanted) == 3000);
  return 0;
}

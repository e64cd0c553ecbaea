export const SUPPORT_RUN = String.raw`/* Flags, the places of the ranks, the data, and the steps. */
#include "support.h"

#include <errno.h>
#include <fcntl.h>
#include <getopt.h>
#include <sys/mman.h>
#include <time.h>

static const char USAGE[] =
    "Usage: mpiexec -n RANKS ./skeleton [options]\n"
    "  --steps N      run N time steps, repeating or skipping recorded ones evenly\n"
    "  --scale X      multiply every computation's time by X; 0 leaves only the calls\n"
    "  --sleep        sleep for the computation; --spin, the default, keeps the core busy\n"
    "  --folder DIR   make the new folder for its files in DIR (default: the current folder)\n"
    "  --data DIR     where its data is (default: data, beside the program)\n";

int rank, size, recorded_size, model, behaviour, extents[3];

static const struct layout *layout;
static double scale = 1, started_s;
static int sleeps, stays_forever;
static const char *cursor, *data_end, *step_line;
static long long step_count, repeatable_count, repeats_wanted, steps_read, repeatables_read, repeats_left;

void fail(const char *what) {
  fprintf(stderr, "skeleton: rank %d: %s%s%s\n", rank, what, errno ? ": " : "", errno ? strerror(errno) : "");
  MPI_Abort(MPI_COMM_WORLD, 1);
}

void *resized(void *memory, size_t bytes) {
  if (!(memory = realloc(memory, bytes + 1))) fail("out of memory");
  return memory;
}

/* Every rank comes to the same refusal, so they can end in good order. */
static void refuse(const char *text, const char *more) {
  if (rank == 0) fprintf(stderr, "skeleton: %s%s\n", text, more);
  MPI_Finalize();
  exit(2);
}

static double now_s(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec + now.tv_nsec * 1e-9;
}

/* The data is numbers between spaces and line ends. A comment runs from # to the end of its line. */
long long next(void) {
  for (int is_comment = 0; cursor < data_end && (is_comment || *cursor < '0' || *cursor > '9'); cursor++)
    is_comment = *cursor == '#' || (is_comment && *cursor != '\n');
  if (cursor == data_end) errno = 0, fail("its data ends early; the code and the data must be edited together");
  long long number = 0, sign = cursor[-1] == '-' ? -1 : 1;
  while (cursor < data_end && *cursor >= '0' && *cursor <= '9') number = 10 * number + (*cursor++ - '0');
  return sign * number;
}

void next_list(struct list *list) {
  list->count = (int)next();
  list->items = resized(list->items, list->count * sizeof(int));
  for (int i = 0; i < list->count; i++) list->items[i] = (int)next();
}

/* What one computation overran, up to a millisecond, the next ones make up for. */
void compute(void) {
  static double owed_s;
  double begun_s = now_s();
  owed_s += next() * 1e-9 * scale;
  if (sleeps && owed_s > 1e-4) nanosleep(&(struct timespec){(time_t)owed_s, (long)((owed_s - (time_t)owed_s) * 1e9)}, NULL);
  double ended_s = now_s();
  while (!sleeps && ended_s - begun_s < owed_s) ended_s = now_s();
  owed_s -= ended_s - begun_s;
  if (owed_s < -1e-3) owed_s = -1e-3;
}

/* Edges play edges, and inner ranks play inner ranks, even and odd in turn. */
static int model_coordinate(int coordinate, int extent, int recorded) {
  if (extent == recorded) return coordinate;
  if (recorded <= 2) return coordinate % recorded;
  if (coordinate == 0 || coordinate == extent - 1) return coordinate == 0 ? 0 : recorded - 1;
  return 1 + (coordinate - 1) % (recorded == 3 ? 1 : (recorded - 2) & ~1);
}

int model_of(int world_rank) {
  if (layout->kind == WORKERS) return world_rank == 0 ? 0 : 1 + (world_rank - 1) % (recorded_size - 1);
  int played = 0, span = 1;
  for (int d = layout->dimension_count - 1; d >= 0; world_rank /= extents[d], span *= layout->dimensions[d--].extent)
    played += span * model_coordinate(world_rank % extents[d], extents[d], layout->dimensions[d].extent);
  return layout->kind == GRID ? played : world_rank;
}

int rank_at(const int offset[3]) {
  int peer = 0, span = 1;
  for (int d = layout->dimension_count - 1; d >= 0; span *= extents[d--]) {
    int coordinate = rank / span % extents[d] + offset[d];
    if (!layout->dimensions[d].is_periodic && (coordinate < 0 || coordinate == extents[d])) return MPI_PROC_NULL;
    peer += span * ((coordinate + extents[d]) % extents[d]);
  }
  return peer;
}

int ahead(MPI_Comm communicator, int places) {
  int own;
  MPI_Comm_rank(communicator, &own);
  return (own + places + members(communicator)) % members(communicator);
}

static int may_have(int d, int extent) {
  if (d >= layout->dimension_count) return extent == 1;
  struct dimension it = layout->dimensions[d];
  return extent == it.extent || (it.stride > 0 && extent >= it.least && (extent - it.least) % it.stride == 0);
}

/* The recorded shape, or else the allowed one that is nearest to a cube. */
static int fits_layout(void) {
  for (int d = 0; d < layout->dimension_count; d++) extents[d] = layout->dimensions[d].extent;
  if (size == recorded_size || layout->kind != GRID) return size == recorded_size || (layout->kind == WORKERS && size > 1);
  int best = 0;
  for (int x = size; x >= 1; x--) {
    for (int y = size % x ? 0 : size / x; y >= 1; y--) {
      int z = size / x / y;
      if (x * y * z != size || !may_have(0, x) || !may_have(1, y) || !may_have(2, z) || (best && x + y + z >= best)) continue;
      best = x + y + z, extents[0] = x, extents[1] = y, extents[2] = z;
    }
  }
  return best > 0;
}

/* Mapped, so that a recording of the skeleton shows only the reads that the run had. */
static void open_data(const char *folder, const char *program) {
  char path[8400], own[4096] = "";
  if (readlink("/proc/self/exe", own, sizeof own - 1) < 0) snprintf(own, sizeof own, "%s", program);
  if (folder) snprintf(path, sizeof path, "%.4096s/rank-%d.txt", folder, model);
  else snprintf(path, sizeof path, "%.*sdata/rank-%d.txt", strrchr(own, '/') ? (int)(strrchr(own, '/') - own + 1) : 0, own, model);
  int descriptor = open(path, O_RDONLY);
  off_t bytes = descriptor < 0 ? 0 : lseek(descriptor, 0, SEEK_END);
  if (descriptor < 0 || (cursor = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE, descriptor, 0)) == MAP_FAILED) fail(path);
  data_end = cursor + bytes;
  close(descriptor);
}

void set_up(int *argc, char ***argv, const struct layout *given) {
  static const struct option OPTIONS[] = {{"steps", 1, 0, 'n'},  {"scale", 1, 0, 'x'}, {"sleep", 0, 0, 's'}, {"spin", 0, 0, 'p'},
                                          {"folder", 1, 0, 'f'}, {"data", 1, 0, 'd'},  {"help", 0, 0, 'h'},  {0, 0, 0, 0}};
  const char *parent = ".", *data = NULL;
  long long steps = -1;
  int is_misused = 0;
  opterr = 0;
  for (int option; (option = getopt_long(*argc, *argv, "h", OPTIONS, NULL)) != -1;) {
    char *end = "";
    if (option == 'n') is_misused |= (steps = strtoll(optarg, &end, 10)) < 0 || end == optarg;
    else if (option == 'x') is_misused |= !((scale = strtod(optarg, &end)) >= 0) || end == optarg;
    else if (option == 's' || option == 'p') sleeps = option == 's';
    else if (option == 'f') parent = optarg;
    else if (option == 'd') data = optarg;
    else if (option == 'h') fputs(USAGE, stdout), exit(0);
    is_misused |= option == '?' || *end;
  }
  is_misused |= optind < *argc;
  choose_folder(parent);
  MPI_Init(argc, argv);
  started_s = now_s();
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  layout = given, recorded_size = given->ranks;
  if (is_misused) refuse("a flag is wrong\n", USAGE);
  if (!fits_layout()) refuse("it cannot run on this number of ranks. ", layout->other_sizes);
  model = model_of(rank);
  open_data(data, (*argv)[0]);

  behaviour = (int)next(), stays_forever = (int)next(), step_count = next(), repeatable_count = next();
  long long comm_count = next(), buffered_bytes = next(), file_count = next(), bytes_once = next(), bytes_in_repeatables = next();
  repeats_wanted = (steps < 0 ? step_count : steps) - (step_count - repeatable_count);
  if (repeats_wanted < 0 || (repeats_wanted > 0 && repeatable_count == 0))
    refuse("it cannot run that number of steps. ", step_count == 0 ? "The run had no time steps." : "Steps whose messages, requests or communicators reach into other steps can be neither repeated nor skipped.");
  comms = resized(NULL, comm_count * sizeof *comms);
  comms[0] = MPI_COMM_WORLD, comms[1] = MPI_COMM_SELF;
  if (buffered_bytes > 0) MPI_Buffer_attach(resized(NULL, buffered_bytes), (int)buffered_bytes);
  const char *folder = make_folder((int)file_count);
  double written = (bytes_once + bytes_in_repeatables * (repeats_wanted / (repeatable_count + 1e-9))) * size / recorded_size;
  if (rank > 0) return;
  if (folder) printf("skeleton: it will write %s%.0f bytes (%.1f MiB) into the new folder %s\n", size == recorded_size && steps < 0 ? "" : "about ", written, written / 1048576, folder);
  else printf("skeleton: it will write no files\n");
  fflush(stdout);
}

/* Each step is a line of the data, which starts with 1 if the step may be repeated or skipped. */
int next_step(void) {
  while (repeats_left == 0 && steps_read < step_count) {
    int is_repeatable = (int)next();
    step_line = cursor, steps_read++, repeats_left = 1;
    if (!is_repeatable) break;
    repeatables_read++;
    repeats_left = repeatables_read * repeats_wanted / repeatable_count - (repeatables_read - 1) * repeats_wanted / repeatable_count;
    while (repeats_left == 0 && cursor < data_end && *cursor != '\n') cursor++;
  }
  if (repeats_left == 0) return 0;
  repeats_left--, cursor = step_line;
  return 1;
}

int finish(void) {
  /* This rank never reached MPI_Finalize in the run. */
  while (stays_forever) pause();
  finish_unawaited();
  double elapsed_s = now_s() - started_s;
  MPI_Finalize();
  if (rank == 0) printf("skeleton: %.3f s on rank 0, from MPI_Init to MPI_Finalize\n", elapsed_s);
  return 0;
}
`;

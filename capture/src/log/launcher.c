#include "log/launcher.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "log/base.h"

#define MAX_ANCESTORS 16
#define FNV_BASIS 2166136261u

/* Slurm comes last: a launcher inside an allocation leaves Slurm's variables in place. */
static const struct {
  const char *rank, *size;
} RANK_VARIABLES[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"PMI_ID", "PMI_SIZE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
    {"PALS_RANKID", "PMI_SIZE"},
    {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

/* Launchers set these for all ranks of a job alike. Open MPI 4's namespace has only 16 bits, so its key counts too. */
static const char *const JOB_VARIABLES[] = {
    "PMIX_NAMESPACE", "OMPI_MCA_orte_precondition_transports", "I_MPI_HYDRA_UUID", "MPIRUN_ID", "FLUX_JOB_ID", "PALS_APID",
};

static const char *text_in(const char *variable) {
  const char *text = getenv(variable);
  return text ? text : "";
}

/* The number that a text starts with, or -1. */
static int64_t leading_number(const char *text) {
  size_t digits = strspn(text, "0123456789");
  int64_t number = digits == 0 || digits > 18 ? -1 : 0;
  for (size_t i = 0; i < digits && number >= 0; i++) number = number * 10 + (text[i] - '0');
  return number;
}

static int number_in(const char *variable) {
  int64_t number = leading_number(text_in(variable));
  return number > INT32_MAX ? -1 : (int)number;
}

static uint32_t hash_text(uint32_t hash, const char *text) {
  do hash = (hash ^ (uint8_t)*text) * 16777619u;
  while (*text++);
  return hash;
}

static size_t read_process_file(int64_t pid, const char *name, char *text, size_t room) {
  snprintf(text, room, "/proc/%d/%s", (int)pid, name);
  int file = open(text, O_RDONLY | O_CLOEXEC);
  ssize_t length = file < 0 ? 0 : read(file, text, room - 1);
  if (file >= 0) close(file);
  if (length < 0) length = 0;
  text[length] = '\0';
  return (size_t)length;
}

/* MPICH's launcher names the job in no variable. Its proxy on each node is an ancestor of the ranks, and is told the
   launcher's address and the process group, which no other running job shares. */
static uint32_t hash_hydra_proxy(uint32_t hash) {
  char text[1024];
  int64_t pid = getppid();
  for (int generation = 0; generation < MAX_ANCESTORS && pid > 0; generation++) {
    const char *end = text + read_process_file(pid, "cmdline", text, sizeof text);
    if (strstr(text, "pmi_proxy")) {
      for (const char *word = text, *next; (next = word + strlen(word) + 1) < end; word = next)
        if (strcmp(word, "--control-port") == 0 || strcmp(word, "--pgid") == 0) hash = hash_text(hash, next);
      break;
    }
    /* The parent follows the name in brackets and a letter for the state. */
    end = text + read_process_file(pid, "stat", text, sizeof text);
    const char *name_end = strrchr(text, ')');
    pid = name_end && name_end + 4 < end ? leading_number(name_end + 4) : -1;
  }
  return hash;
}

static bool is_started_by_hydra(void) { return getenv("MPI_LOCALRANKID") != NULL; }

static uint32_t identify_job(const struct rl_launcher *launcher) {
  uint32_t hash = FNV_BASIS ^ (uint32_t)launcher->size;
  for (size_t i = 0; i < RL_COUNT_OF(JOB_VARIABLES); i++) hash = hash_text(hash, text_in(JOB_VARIABLES[i]));
  if (is_started_by_hydra()) return hash_hydra_proxy(hash);
  /* Only srun's own tasks all share a step: mpiexec may start some ranks outside it. */
  bool is_started_by_srun = !getenv("PMIX_NAMESPACE") && !getenv("MV2_COMM_WORLD_RANK") && !getenv("SLURM_HET_SIZE") &&
                            !getenv("OMPI_COMM_WORLD_RANK") && number_in("SLURM_PROCID") == launcher->rank;
  return is_started_by_srun ? hash_text(hash_text(hash, text_in("SLURM_JOB_ID")), text_in("SLURM_STEP_ID")) : hash;
}

/* A batch script, and whatever it starts without srun, is Slurm's task 0 of no step. */
static bool is_inherited(const char *rank_variable) {
  if (strcmp(rank_variable, "PMI_RANK") == 0) return is_started_by_hydra() && getenv("PMI_ID") && getenv("PMI_PORT");
  return strcmp(rank_variable, "SLURM_PROCID") == 0 && (is_started_by_hydra() || !getenv("SLURM_STEP_NUM_TASKS"));
}

const struct rl_launcher *rl_launcher(void) {
  static struct rl_launcher launcher;
  if (launcher.job) return &launcher;
  launcher.rank = launcher.size = -1;
  for (size_t i = 0; i < RL_COUNT_OF(RANK_VARIABLES) && launcher.rank < 0; i++) {
    if (!is_inherited(RANK_VARIABLES[i].rank)) launcher.rank = number_in(RANK_VARIABLES[i].rank);
    if (launcher.rank >= 0) launcher.size = number_in(RANK_VARIABLES[i].size);
  }
  int64_t record_id = leading_number(text_in("RANKLINE_RECORD_ID"));
  launcher.record_id = record_id < 0 ? 0 : (uint64_t)record_id;
  rl_depth++;
  launcher.job = identify_job(&launcher) | 1;
  rl_depth--;
  return &launcher;
}

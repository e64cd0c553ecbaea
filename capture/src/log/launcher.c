#include "log/launcher.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

#include "log/base.h"

/* Slurm comes last: mpirun inside an allocation leaves Slurm's variables in place. */
static const struct {
  const char *rank, *size;
} VARIABLES[] = {
    {"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
    {"PMI_RANK", "PMI_SIZE"},
    {"MV2_COMM_WORLD_RANK", "MV2_COMM_WORLD_SIZE"},
    {"FLUX_TASK_RANK", "FLUX_JOB_SIZE"},
    {"PALS_RANKID", "PMI_SIZE"},
    {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"},
    {"SLURM_PROCID", "SLURM_STEP_NUM_TASKS"},
};

static int number_in(const char *variable) {
  const char *text = getenv(variable);
  if (!text || !*text) return -1;
  char *end;
  long number = strtol(text, &end, 10);
  return *end || number < 0 || number > INT_MAX ? -1 : (int)number;
}

static const char *text_in(const char *variable) {
  const char *text = getenv(variable);
  return text ? text : "";
}

static void describe_job(struct rl_launcher *launcher) {
  const char *job = text_in("PMIX_NAMESPACE"), *step = "";
  /* Only srun's own tasks all share a step: mpiexec may start some ranks outside it. */
  bool is_started_by_srun = !getenv("MPI_LOCALRANKID") && !getenv("MV2_COMM_WORLD_RANK") && !getenv("SLURM_HET_SIZE") &&
                            !getenv("OMPI_COMM_WORLD_RANK") && number_in("SLURM_PROCID") == launcher->rank;
  if (!*job && is_started_by_srun) {
    job = text_in("SLURM_JOB_ID");
    step = text_in("SLURM_STEP_ID");
  }
  char text[400];
  snprintf(text, sizeof text, "%.300s.%.20s.%d", job, step, launcher->size);
  uint32_t hash = 2166136261u;
  for (const char *letter = text; *letter; letter++) hash = (hash ^ (uint8_t)*letter) * 16777619u;
  launcher->job = hash ? hash : 1;
}

const struct rl_launcher *rl_launcher(void) {
  static struct rl_launcher launcher;
  if (launcher.job) return &launcher;
  launcher.rank = launcher.size = -1;
  for (size_t i = 0; i < RL_COUNT_OF(VARIABLES) && launcher.rank < 0; i++) {
    launcher.rank = number_in(VARIABLES[i].rank);
    if (launcher.rank >= 0) launcher.size = number_in(VARIABLES[i].size);
  }
  describe_job(&launcher);
  return &launcher;
}

/* srun and MPICH's launcher give the ranks their whole environment, unless an option says otherwise: --export=NONE,
   -genvlist, -genv LD_PRELOAD. Such an option may stand deep in a job script, where `record` cannot see it. But the
   launcher has this library preloaded too, so it amends those options before the launcher's main() reads them. */
#include <errno.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#include "launch/preload_list.h"
#include "log/base.h"

static const char *own_preload, *forwarded_names;

/* Gives `unchanged` if there is no memory. */
__attribute__((format(printf, 2, 3))) static char *amended(const char *unchanged, const char *format, ...) {
  char *text;
  va_list arguments;
  va_start(arguments, format);
  int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return length < 0 ? (char *)unchanged : text;
}

static bool is_one_of(const char *word, const char *const choices[]) {
  while (*choices && strcmp(word, *choices) != 0) choices++;
  return *choices != NULL;
}

#define IS_ONE_OF(word, ...) is_one_of(word, (const char *const[]){__VA_ARGS__, NULL})

static bool is_executable(const char *path) {
  struct stat status;
  return stat(path, &status) == 0 && S_ISREG(status.st_mode) && access(path, X_OK) == 0;
}

/* The words from the program on are the program's own. */
static bool is_program(const char *word) {
  if (word[0] == '-') return false;
  if (is_executable(word)) return true;
  for (const char *folder = getenv("PATH"); folder; folder = strchr(folder, ':') ? strchr(folder, ':') + 1 : NULL) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s/%s", (int)strcspn(folder, ":"), folder, word);
    if (is_executable(path)) return true;
  }
  return false;
}

/* The item of a list with commas that is `name`, or that starts with NAME=; or NULL. */
static const char *item_in(const char *list, const char *name) {
  size_t length = strlen(name);
  for (const char *item = list; item; item = strchr(item, ',') ? strchr(item, ',') + 1 : NULL)
    if (strncasecmp(item, name, length) == 0 && strchr(",=", item[length])) return item;
  return NULL;
}

static char *amended_export(const char *list) {
  if (item_in(list, "NONE")) return amended(list, "LD_PRELOAD=%s,%s", own_preload, forwarded_names);
  const char *preload = item_in(list, "LD_PRELOAD"), *value = preload ? rl_value_of(preload, "LD_PRELOAD") : NULL;
  if (value && !strstr(value, own_preload)) {
    const char *end = value + strcspn(value, ",");
    list = amended(list, "%.*s:%s%s", (int)(end - list), list, own_preload, end);
    /* Beside ALL, Slurm prefers the caller's variable, which would have been unset. */
    if (strcmp(getenv("LD_PRELOAD") ?: "", own_preload) == 0)
      setenv("LD_PRELOAD", amended(own_preload, "%.*s:%s", (int)(end - value), value, own_preload), 1);
  }
  if (item_in(list, "ALL") || strstr(list, forwarded_names)) return (char *)list;
  if (preload) return amended(list, "%s,%s", list, forwarded_names);
  return amended(list, "%s,LD_PRELOAD=%s,%s", list, own_preload, forwarded_names);
}

/* Gives how many of the following words are the option's values, where one could be mistaken for a program. */
static int amend_srun_option(char **word) {
  const char *list = rl_value_of(word[0], "--export");
  if (list) word[0] = amended(word[0], "--export=%s", amended_export(list));
  else if (strcmp(word[0], "--export") == 0 && word[1]) word[1] = amended_export(word[1]);
  return IS_ONE_OF(word[0], "--export", "-J", "--job-name", "-p", "--partition", "-A", "--account", "--task-prolog");
}

static int amend_hydra_option(char **word) {
  if (word[0][0] != '-') return 0;
  const char *option = word[0] + strspn(word[0], "-");
  if (IS_ONE_OF(option, "genvnone", "envnone")) {
    word[0] = amended(word[0], "-%slist=LD_PRELOAD,%s", option[0] == 'g' ? "genv" : "env", forwarded_names);
  } else if (IS_ONE_OF(option, "genvlist", "envlist") && word[1]) {
    word[1] = amended(word[1], "%s,LD_PRELOAD,%s", word[1], forwarded_names);
  } else if (IS_ONE_OF(option, "genv", "env") && word[1]) {
    int value = strchr(word[1], '=') ? 1 : 2;
    if (item_in(word[1], "LD_PRELOAD") == word[1] && word[value] && !strstr(word[value], own_preload))
      word[value] = amended(word[value], "%s:%s", word[value], own_preload);
    return value;
  }
  return IS_ONE_OF(option, "launcher", "launcher-exec", "bootstrap", "bootstrap-exec", "rmk");
}

__attribute__((constructor)) static void amend_launcher_options(int count, char **words) {
  own_preload = getenv(RL_OWN_PRELOAD);
  forwarded_names = getenv(RL_FORWARDED_NAMES);
  const char *name = program_invocation_short_name;
  bool is_srun = strcmp(name, "srun") == 0;
  if (!own_preload || !forwarded_names || !(is_srun || strncmp(name, "mpirun", 6) == 0 || strncmp(name, "mpiexec", 7) == 0))
    return;
  int saved_errno = errno;
  /* `sbatch --export=NONE` passes itself on to srun in this way. */
  if (is_srun && getenv("SLURM_EXPORT_ENV")) setenv("SLURM_EXPORT_ENV", amended_export(getenv("SLURM_EXPORT_ENV")), 1);
  bool is_in_options = true;
  for (int i = 1; i < count; i++) {
    if (!is_in_options) is_in_options = strcmp(words[i], ":") == 0;
    else if (is_program(words[i])) is_in_options = false;
    else i += is_srun ? amend_srun_option(words + i) : amend_hydra_option(words + i);
  }
  errno = saved_errno;
}

/* A job script that sets LD_PRELOAD to a tool of its own would end the recording. The two exec functions that shells
   and `env` use therefore add this library again. Clearing or unsetting LD_PRELOAD is left alone: that is on purpose. */
#include <dlfcn.h>
#include <errno.h>
#include <unistd.h>

#include "launch/preload_list.h"
#include "log/base.h"

/* The copy is on the stack, since exec may follow a vfork or run in a signal handler. */
#define MAX_VARIABLES 4096
#define MAX_PRELOAD_BYTES 8192

typedef int exec_function(const char *program, char *const arguments[], char *const environment[]);

/* Ranks may do anything, such as pass a bad pointer, so only a shell has its environment read. */
static bool is_shell;
static exec_function *real_execve;
static int (*real_execvp)(const char *program, char *const arguments[]);

__attribute__((constructor)) static void find_real_functions(void) {
  size_t length = strlen(program_invocation_short_name);
  is_shell = length >= 2 && strcmp(program_invocation_short_name + length - 2, "sh") == 0;
  real_execve = dlsym(RTLD_NEXT, "execve");
  real_execvp = dlsym(RTLD_NEXT, "execvp");
}

struct lost_preload {
  const char *own;
  size_t index, count;
};

static bool has_lost_preload(char *const environment[], struct lost_preload *lost) {
  const char *preload = NULL, *value;
  *lost = (struct lost_preload){0};
  for (; environment && environment[lost->count]; lost->count++) {
    if ((value = rl_value_of(environment[lost->count], RL_OWN_PRELOAD))) lost->own = value;
    if ((value = rl_value_of(environment[lost->count], "LD_PRELOAD"))) preload = value, lost->index = lost->count;
  }
  return lost->own && preload && *preload && !strstr(preload, "librankline") && lost->count < MAX_VARIABLES &&
         strlen(preload) + strlen(lost->own) < MAX_PRELOAD_BYTES;
}

static int exec_with_preload(exec_function *exec, const char *program, char *const arguments[], char *const environment[],
                             const struct lost_preload *lost) {
  char *copy[lost->count + 1], preload[strlen(environment[lost->index]) + strlen(lost->own) + 2];
  memcpy(copy, environment, sizeof copy);
  stpcpy(stpcpy(stpcpy(preload, environment[lost->index]), ":"), lost->own);
  copy[lost->index] = preload;
  return exec(program, arguments, copy);
}

RL_EXPORT int execve(const char *program, char *const arguments[], char *const environment[]) {
  struct lost_preload lost;
  if (!real_execve) find_real_functions();
  if (!is_shell || !has_lost_preload(environment, &lost)) return real_execve(program, arguments, environment);
  return exec_with_preload(real_execve, program, arguments, environment, &lost);
}

RL_EXPORT int execvp(const char *program, char *const arguments[]) {
  struct lost_preload lost;
  if (!real_execvp) find_real_functions();
  if (!has_lost_preload(environ, &lost)) return real_execvp(program, arguments);
  return exec_with_preload(execvpe, program, arguments, environ, &lost);
}

#include "log/clock.h"

#if defined(__x86_64__)
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#define VALID_NS 20000
#define CALIBRATION_NS 10000000
/* A reading that took longer was interrupted, and its two halves are not of one instant. */
#define MAX_READING_TICKS 300

RL_THREAD_LOCAL struct rl_clock rl_clock;

/* The kernel uses the ticks itself only where they are steady, and the same on every core. */
static bool are_ticks_steady(void) {
  static int answer = -1;
  if (RL_LOAD(answer) >= 0) return answer;
  int saved_errno = errno;
  char source[8] = "";
  rl_depth++;
  int file = open("/sys/devices/system/clocksource/clocksource0/current_clocksource", O_RDONLY | O_CLOEXEC);
  RL_STORE(answer, file >= 0 && read(file, source, sizeof source - 1) > 0 && strcmp(source, "tsc\n") == 0);
  if (file >= 0) close(file);
  rl_depth--;
  errno = saved_errno;
  return answer;
}

uint64_t rl_clock_anchor(void) {
  struct rl_clock *clock = &rl_clock;
  if (!are_ticks_steady()) return rl_now_ns();
  uint64_t before = __builtin_ia32_rdtsc(), now_ns = rl_now_ns(), taken = __builtin_ia32_rdtsc() - before;
  clock->valid_ticks = 0;
  if (taken > MAX_READING_TICKS) return now_ns;
  clock->anchor_ticks = before + taken / 2;
  clock->anchor_ns = now_ns;
  uint64_t elapsed_ns = now_ns - clock->first_ns;
  if (elapsed_ns >= CALIBRATION_NS) {
    bool has_baseline = clock->first_ns && clock->anchor_ticks > clock->first_ticks;
    double ticks = (double)(clock->anchor_ticks - clock->first_ticks);
    clock->ns_per_tick = has_baseline ? (uint64_t)((double)elapsed_ns / ticks * 0x1p32) : 0;
    clock->first_ticks = clock->anchor_ticks;
    clock->first_ns = now_ns;
  }
  if (clock->ns_per_tick) clock->valid_ticks = ((uint64_t)VALID_NS << 32) / clock->ns_per_tick;
  return now_ns;
}
#endif

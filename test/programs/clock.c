/* Each event's value is the monotonic time just before it. */
#include <rankline.h>
#include <time.h>

int main(void) {
  struct timespec now;
  for (int i = 0; i < 400000; i++) {
    clock_gettime(CLOCK_MONOTONIC, &now);
    rankline_event(1, (uint64_t)(now.tv_sec % 1000000) * 1000000000 + (uint64_t)now.tv_nsec);
  }
  return 0;
}

#include "log/escape.h"

#include <errno.h>
#include <setjmp.h>
#include <string.h>
#include <unwind.h>

#include "log/reading.h"
#include "log/symbols.h"

RL_THREAD_LOCAL struct rl_span *rl_open_span;

/* A signal may come between any two stores. The batch keeps its whole records, and the times start afresh. */
static void mend_batch(struct rl_log *log) {
  if (log->withdrawn) rl_log_withdraw(log, log->withdrawn);
  if (log->batch) {
    struct rl_position position = {0};
    struct rl_record record;
    const uint8_t *end = log->batch;
    for (const uint8_t *next = rl_read_fields(log->batch_tag, end + 1, log->cursor, &position, &record); next;)
      next = rl_read_record(end = next, log->cursor, &position, &record);
    log->cursor -= log->cursor - end;
    if (end == log->batch) log->batch = NULL;
  }
  size_t room = (size_t)(log->limit - log->cursor);
  memset(log->cursor, 0, room < sizeof log->sink ? room : sizeof log->sink);
  if (log->written_names) memset(log->written_names, 0, log->written_names_bytes);
  memset(log->written_paths, 0, sizeof log->written_paths);
  log->fold_count = 0;
  rl_put_record(log, RL_POSITION, log->last_ns - rl_file_origin_ns());
  rl_put(log, log->last_request);
  rl_log_commit(log);
}

static void end_open_span(void) {
  struct rl_span *span = rl_open_span;
  struct rl_log *log = rl_log_begin();
  if (log) {
    if (span->abandon) span->abandon(span, log);
    rl_put_tag(log, RL_ESCAPED);
    rl_put_time(log, rl_event_ns());
    rl_log_commit(log);
  }
  rl_span_close();
}

static void escape(bool leaves_batch, bool leaves_span) {
  int saved_errno = errno;
  sigset_t before;
  rl_block_signals(&before);
  if (leaves_batch) mend_batch(rl_thread_log);
  while ((leaves_batch || leaves_span) && rl_held_lock_count > 0) {
    rl_lock *lock = rl_held_locks[(rl_held_lock_count - 1) % RL_MAX_HELD_LOCKS];
    /* The table behind it may be half changed, so nobody may use that again. */
    if (lock != &rl_memory_lock) rl_file_stop(EINTR);
    rl_release(lock);
  }
  if (leaves_span) end_open_span();
  rl_restore_signals(&before);
  errno = saved_errno;
}

__attribute__((used)) _Unwind_Reason_Code rl_personality(int version, _Unwind_Action actions) {
  (void)version;
  if (actions & _UA_CLEANUP_PHASE && rl_open_span) escape(rl_thread_log && rl_thread_log->writer, true);
  return _URC_CONTINUE_UNWIND;
}

/* The stack pointer that a jump restores; the C library stores it scrambled. Where the scheme is not the one known
   here, every jump is taken to leave the call. */
static uintptr_t target_of(const struct __jmp_buf_tag *target) {
#if defined(__x86_64__) && defined(__GLIBC__)
  uintptr_t stored = (uintptr_t)target->__jmpbuf[6], guard;
  __asm__("mov %%fs:0x30, %0" : "=r"(guard));
  return (stored >> 17 | stored << 47) ^ guard;
#else
  (void)target;
  return UINTPTR_MAX;
#endif
}

static bool is_on(const stack_t *stack, uintptr_t address) { return address - (uintptr_t)stack->ss_sp < stack->ss_size; }

static bool passes(uintptr_t target, const void *frame) {
  stack_t signal_stack = {0};
  if (!frame) return false;
  sigaltstack(NULL, &signal_stack);
  bool is_frame_there = is_on(&signal_stack, (uintptr_t)frame);
  return is_on(&signal_stack, target) == is_frame_there ? target > (uintptr_t)frame : is_frame_there;
}

static void before_jump(const struct __jmp_buf_tag *buffer) {
  const void *writer = rl_thread_log ? rl_thread_log->writer : NULL;
  if (!writer && !rl_open_span) return;
  uintptr_t target = target_of(buffer);
  escape(passes(target, writer), passes(target, rl_open_span));
}

void __longjmp_chk(sigjmp_buf target, int value);

/* The headers declare these in ways that differ, so they are spelled out for the linker. */
#define JUMP(name)                                                                                   \
  RL_EXPORT __attribute__((noreturn)) void jump_##name(sigjmp_buf target, int value) __asm__(#name); \
  void jump_##name(sigjmp_buf target, int value) {                                                   \
    before_jump(target);                                                                             \
    RL_LIBC(name)(target, value);                                                                    \
    __builtin_unreachable();                                                                         \
  }

JUMP(longjmp)
JUMP(_longjmp)
JUMP(siglongjmp)
JUMP(__longjmp_chk)

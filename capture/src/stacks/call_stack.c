/* Unwinding from the tables takes microseconds, so each thread keeps the stacks that it has met as a tree, innermost
   frame first. A node holds its frame's rule, and the caller that came after it last time. A known stack then costs one
   read of each return address, which is compared with that caller's: nothing is assumed, so two callers of one helper
   are never confused. The node at which the stack ends holds its id. */
#include "stacks/call_stack.h"

#include <errno.h>
#include <pthread.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "stacks/stack_ids.h"

#define MAX_DEPTH 256
#define MAX_PYTHON_DEPTH 128
#define MAX_NODES (1 << 16)
#define BUCKET_BITS 13

struct node {
  uintptr_t pc;
  struct node *last_caller;
  struct rl_frame_rule rule;
  const struct rl_module *module;
  struct node *callee, *next_in_bucket;
  /* Set where a stack has ended, each one more than the id: the whole stack, and the frames that Python has called. */
  uint32_t whole, under_python;
};

struct rl_stack_cache {
  const int *thread_errno; /* tells whose stack that is */
  struct rl_readable stack;
  uint32_t unload_count, node_count;
  struct rl_stack_ids ids;
  struct node root;
  struct rl_python_frame python_frames[MAX_PYTHON_DEPTH];
  struct node *buckets[1 << BUCKET_BITS];
  struct node nodes[MAX_NODES];
};

static bool is_switched_off;

bool rl_are_stacks_wanted(void) { return !rl_is_switched_off("RANKLINE_STACKS"); }

/* A log, and its cache with it, passes from a thread that has ended to a new one. */
static struct rl_stack_cache *adopt_cache(struct rl_log *log) {
  if (!log->stack_cache && rl_are_stacks_wanted()) log->stack_cache = rl_map_pages(sizeof *log->stack_cache);
  struct rl_stack_cache *cache = log->stack_cache;
  if (!cache) {
    RL_STORE(is_switched_off, true);
    return NULL;
  }
  /* The kernel's start-up data lies above the main stack, and the C library's own above any other. */
  uintptr_t top = rl_thread_id() == getpid() ? getauxval(AT_RANDOM) : (uintptr_t)pthread_self();
  cache->stack = (struct rl_readable){.low = top & ~(uintptr_t)15};
  cache->thread_errno = log->error_number;
  cache->root.last_caller = &cache->root;
  return cache;
}

/* With no hole between here and the known stack, it is the same one. Any other, such as a coroutine's, is probed. */
static void extend_stack(struct rl_readable *stack, uintptr_t sp) {
  uintptr_t low = sp & ~(getauxval(AT_PAGESZ) - 1);
  int saved_errno = errno;
  bool has_hole = syscall(SYS_msync, low, stack->low - low, MS_ASYNC) != 0;
  errno = saved_errno;
  if (has_hole) return;
  stack->size += stack->low - low;
  stack->low = low;
}

static void forget_nodes(struct rl_stack_cache *cache) {
  if (cache->node_count) memset(cache->buckets, 0, sizeof cache->buckets);
  cache->node_count = 0;
  cache->root.last_caller = &cache->root;
  cache->unload_count = RL_LOAD(rl_unload_count);
}

static uintptr_t address_of(const struct node *node) { return node->pc - !node->callee->rule.is_signal_frame; }

__attribute__((noinline)) static void add_node(struct rl_stack_cache *cache, struct node **bucket, struct node *callee, uintptr_t pc) {
  struct node *node = &cache->nodes[cache->node_count++];
  *node = (struct node){.pc = pc, .last_caller = &cache->root, .callee = callee, .next_in_bucket = *bucket};
  node->module = rl_module_at(address_of(node));
  node->rule = rl_frame_rule_at(node->module, address_of(node), NULL);
  *bucket = node;
}

static inline struct node *caller_of(struct rl_stack_cache *cache, struct node *callee, uintptr_t pc) {
  if (callee->last_caller->pc == pc) return callee->last_caller;
  struct node **bucket = &cache->buckets[(pc + (uintptr_t)callee * 31) * 0x9e3779b97f4a7c15u >> (64 - BUCKET_BITS)];
  struct node *node = *bucket;
  while (node && (node->pc != pc || node->callee != callee)) node = node->next_in_bucket;
  if (!node) add_node(cache, bucket, callee, pc);
  return callee->last_caller = node ? node : *bucket;
}

/* Defines the frames from `outermost` inwards. */
static uint32_t define_stack(struct rl_stack_cache *cache, struct rl_log *log, const struct node *outermost) {
  uint32_t stack = 0;
  for (const struct node *node = outermost; node != &cache->root; node = node->callee) {
    const struct rl_module *module = node->module;
    if (!module || !module->name || rl_is_own_module(module)) continue;
    stack = rl_push_frame(&cache->ids, log, stack, (struct rl_place){module->name, address_of(node) - module->bias, false});
    if (!stack) break;
  }
  return stack;
}

static uint32_t native_stack_under_python(struct rl_stack_cache *cache, struct rl_log *log, struct node *end) {
  if (!end->under_python) {
    const struct node *outermost = end;
    for (const struct node *node = end; node != &cache->root; node = node->callee)
      if (rl_is_interpreter(node->module)) outermost = node->callee;
    end->under_python = 1 + define_stack(cache, log, outermost);
  }
  return end->under_python - 1;
}

/* The script's frames stand in for the interpreter's. 0 if the thread runs no Python code. */
__attribute__((noinline)) static uint32_t python_stack(struct rl_stack_cache *cache, struct rl_log *log, struct node *end) {
  uintptr_t next = rl_first_python_frame(rl_python_thread(), true);
  size_t count = 0;
  while (count < MAX_PYTHON_DEPTH && rl_next_python_frame(&next, true, &cache->python_frames[count])) count++;
  uint32_t stack = 0;
  while (count > 0)
    if (!(stack = rl_push_python_frame(&cache->ids, log, stack, &cache->python_frames[--count]))) return 0;
  return stack ? rl_join_stacks(&cache->ids, log, stack, native_stack_under_python(cache, log, end)) : 0;
}

/* The C library's frames above `main` or a thread's function are always the same, so later walks stop at the first. */
__attribute__((noinline)) static struct node *cut_start_up(struct node *outermost) {
  struct node *end = outermost;
  while (rl_module_holds(end->callee->module, (uintptr_t)getauxval)) end = end->callee;
  end->rule = (struct rl_frame_rule){0};
  return end;
}

uint32_t rl_stack_of_call(struct rl_log *log, const struct rl_registers *caller) {
  struct rl_stack_cache *cache = log->stack_cache;
  if (RL_UNLIKELY(!cache || cache->thread_errno != log->error_number) && (RL_LOAD(is_switched_off) || !(cache = adopt_cache(log))))
    return 0;
  struct rl_registers registers = {caller->pc, caller->sp, caller->fp, 0};
  if (RL_UNLIKELY(registers.sp < cache->stack.low)) extend_stack(&cache->stack, registers.sp);
  if (RL_UNLIKELY(cache->unload_count != RL_LOAD(rl_unload_count) || cache->node_count > MAX_NODES - MAX_DEPTH))
    forget_nodes(cache);
  struct rl_readable stack = cache->stack;
  struct node *node = &cache->root;
  int depth = 0;
  do node = caller_of(cache, node, registers.pc);
  while (++depth < MAX_DEPTH && rl_step(&node->rule, &registers, &stack));
  if (RL_UNLIKELY(node->rule.is_outermost)) node = cut_start_up(node);
  uint32_t scripted = rl_interpreter_address ? python_stack(cache, log, node) : 0;
  if (scripted) return scripted;
  if (RL_UNLIKELY(!node->whole)) node->whole = 1 + define_stack(cache, log, node);
  return node->whole - 1;
}

__attribute__((constructor)) static void on_load(void) {
  int saved_errno = errno;
  if (rl_are_stacks_wanted()) rl_find_python();
  errno = saved_errno;
}

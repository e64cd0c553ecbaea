#include "mpi/signatures.h"

#include <stdio.h>
#include <string.h>

#include "log/base.h"

/* A program may build a structure of another shape in every step. */
#define MAX_SIGNATURES 256

static rl_lock lock;
static struct rl_signature *signatures;
static int signature_count;

const struct rl_signature *rl_unknown_signature(void) {
  static struct rl_label label = {.text = "unknown (1 B)"};
  static struct rl_signature unknown = {.bytes = 1};
  RL_STORE(unknown.text, rl_label_name(&label));
  return &unknown;
}

static const struct rl_name *text_of(const struct rl_signature *signature) {
  char text[RL_MAX_RUNS * 64 + 32];
  int length = 0;
  for (const struct rl_run *run = signature->runs; run < signature->runs + signature->run_count; run++) {
    if (length > 0) length += sprintf(text + length, ", ");
    if (run->count > 1) length += sprintf(text + length, "%llu ", (unsigned long long)run->count);
    length += sprintf(text + length, "%.40s", run->basic_type->text);
  }
  sprintf(text + length, " (%llu B)", (unsigned long long)signature->bytes);
  return rl_intern(text);
}

static bool is_equal(const struct rl_signature *a, const struct rl_signature *b) {
  return a->bytes == b->bytes && a->run_count == b->run_count && memcmp(a->runs, b->runs, (size_t)a->run_count * sizeof *a->runs) == 0;
}

static const struct rl_signature *intern(struct rl_signature *wanted) {
  if (wanted->run_count == 1) {
    wanted->bytes /= wanted->runs[0].count;
    wanted->runs[0].count = 1;
  }
  rl_acquire(&lock);
  struct rl_signature *found = signatures;
  while (found && !is_equal(found, wanted)) found = found->next;
  if (!found && (signature_count < MAX_SIGNATURES || wanted->run_count == 1) && (found = rl_allocate(sizeof *found))) {
    *found = *wanted;
    found->text = text_of(found);
    found->next = signatures;
    signatures = found;
    signature_count++;
  }
  rl_release(&lock);
  return found ? found : rl_unknown_signature();
}

const struct rl_signature *rl_predefined_signature(const char *name, uint64_t bytes) {
  static const char *const PAIRED_WITH_INT[] = {"MPI_FLOAT", "MPI_DOUBLE", "MPI_LONG", "MPI_SHORT", "MPI_LONG_DOUBLE"};
  char half[48];
  if (strncmp(name, "MPI_", 4) != 0 || bytes == 0) return rl_unknown_signature();
  struct rl_signature signature = {.bytes = bytes, .run_count = 1, .runs = {{rl_intern(name), 1}}};
  if (name[4] == '2') {
    snprintf(half, sizeof half, "MPI_%.40s", name + 5);
    signature.runs[0] = (struct rl_run){rl_intern(half), 2};
  }
  for (size_t i = 0; i < RL_COUNT_OF(PAIRED_WITH_INT); i++) {
    size_t length = strlen(PAIRED_WITH_INT[i]);
    if (strncmp(name, PAIRED_WITH_INT[i], length) != 0 || strcmp(name + length, "_INT") != 0) continue;
    signature.runs[0].basic_type = rl_intern(PAIRED_WITH_INT[i]);
    signature.runs[signature.run_count++] = (struct rl_run){rl_intern("MPI_INT"), 1};
  }
  return intern(&signature);
}

static bool append_run(struct rl_signature *joined, const struct rl_name *basic_type, uint64_t count) {
  if (joined->run_count == 0 || joined->runs[joined->run_count - 1].basic_type != basic_type) {
    if (joined->run_count == RL_MAX_RUNS) return false;
    joined->runs[joined->run_count++] = (struct rl_run){basic_type, 0};
  }
  joined->runs[joined->run_count - 1].count += count;
  return true;
}

void rl_append_block(struct rl_signature_builder *builder, const struct rl_signature *signature, uint64_t bytes) {
  if (bytes == 0) return;
  if (!builder->first) builder->first = signature;
  builder->is_mixed |= signature != builder->first;
  builder->is_unknown |= signature->run_count == 0;
  builder->joined.bytes += bytes;
  uint64_t periods = bytes / signature->bytes;
  if (signature->run_count == 1) {
    builder->is_unknown |= !append_run(&builder->joined, signature->runs[0].basic_type, periods);
    return;
  }
  for (uint64_t period = 0; period < periods && !builder->is_unknown; period++)
    for (int i = 0; i < signature->run_count; i++)
      builder->is_unknown |= !append_run(&builder->joined, signature->runs[i].basic_type, signature->runs[i].count);
}

const struct rl_signature *rl_built_signature(struct rl_signature_builder *builder) {
  if (builder->first && !builder->is_mixed) return builder->first;
  return !builder->first || builder->is_unknown ? rl_unknown_signature() : intern(&builder->joined);
}

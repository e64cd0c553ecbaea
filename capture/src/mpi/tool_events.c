#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "mpi/tools.h"

#define MAX_EVENT_TYPES 256
#define MAX_FIELDS 16
#define TEXT_BYTES 256

enum field_kind { UNREADABLE, SIGNED, UNSIGNED, REAL };

struct field {
  const struct rl_name *name;
  enum field_kind kind;
  int64_t bytes;
};

struct event_type {
  const struct rl_name *name;
  void *registration;
  int field_count;
  struct field fields[MAX_FIELDS];
};

#define FUNCTIONS(X)                                                                                            \
  X(source_get_num, int *)                                                                                      \
  X(source_get_info, int, char *, int *, char *, int *, int *, int64_t *, int64_t *, rl_handle *)               \
  X(event_get_num, int *)                                                                                       \
  X(event_get_info, int, char *, int *, int *, void *, intptr_t *, int *, void **, rl_handle *, char *, int *, int *) \
  X(event_handle_alloc, int, void *, rl_handle, void **)                                                        \
  X(event_handle_free, void *, void *, void *)                                                                  \
  X(event_register_callback, void *, int, rl_handle, void *, void *)                                            \
  X(event_set_dropped_handler, void *, void *)                                                                  \
  X(event_read, void *, int, void *)                                                                            \
  X(enum_get_item, void *, int, int *, char *, int *)

#define DECLARE(name, ...) int (*name)(__VA_ARGS__);
static struct { FUNCTIONS(DECLARE) } mpi_t;

static struct event_type *types[MAX_EVENT_TYPES];
static int type_count;

static void put_field(struct rl_log *log, const struct field *field, void *instance, int index) {
  union {
    uint64_t bits;
    float single;
    double real;
  } value = {0};
  if (field->kind == UNREADABLE || mpi_t.event_read(instance, index, &value) != 0) return;
  if (field->kind == REAL) {
    char text[32];
    snprintf(text, sizeof text, "%.17g", field->bytes == 4 ? value.single : value.real);
    rl_put_text_record(log, RL_TEXT, field->name->text, text);
    return;
  }
  rl_put_record(log, RL_NUMBER, rl_name_id(log, field->name));
  rl_put_signed(log, field->kind == SIGNED ? (int32_t)value.bits : (int64_t)value.bits);
}

/* The time is taken here: an event's own timestamp is on its source's clock. */
static void on_event(void *instance, void *registration, int safety, void *data) {
  (void)registration, (void)safety;
  const struct event_type *type = data;
  int saved_errno = errno;
  struct rl_log *log = rl_log_begin();
  if (!log) return;
  rl_depth++;
  rl_put_record(log, RL_TOOL_EVENT, rl_name_id(log, type->name));
  rl_put_time(log, rl_event_ns());
  for (int i = 0; i < type->field_count; i++) put_field(log, &type->fields[i], instance, i);
  rl_put_tag(log, RL_LEAVE);
  rl_put(log, 0);
  rl_log_commit(log);
  rl_depth--;
  errno = saved_errno;
}

static void on_dropped(int64_t count, void *registration, int source, int safety, void *data) {
  (void)registration, (void)source, (void)safety, (void)data;
  struct rl_log *log = count > 0 ? rl_log_begin() : NULL;
  if (!log) return;
  rl_put_record(log, RL_DROPPED, (uint64_t)count);
  rl_log_commit(log);
}

static struct field describe_field(rl_handle datatype, void *names, int index) {
  char name[TEXT_BYTES];
  int value, length = sizeof name;
  if (!names || mpi_t.enum_get_item(names, index, &value, name, &length) != 0)
    snprintf(name, sizeof name, "field %d", index);
  struct field field = {rl_intern(name), UNSIGNED, 0};
  if (rl_mpi.Type_size_x(datatype, &field.bytes) != 0 || field.bytes < 1 || field.bytes > 8) field.kind = UNREADABLE;
  else if (datatype == rl_mpi.constants[RL_INT]) field.kind = SIGNED;
  else if (datatype == rl_mpi.constants[RL_FLOAT] || datatype == rl_mpi.constants[RL_DOUBLE]) field.kind = REAL;
  return field;
}

static void release_info(rl_handle info) {
  int (*info_free)(rl_handle *) = rl_mpi_symbol("PMPI_Info_free");
  if (info && info != rl_mpi.constants[RL_INFO_NULL] && info_free) info_free(&info);
}

static struct event_type *describe_type(int index, int *binding) {
  char name[TEXT_BYTES], description[TEXT_BYTES];
  int name_length = sizeof name, description_length = sizeof description, verbosity, field_count = MAX_FIELDS;
  rl_handle datatypes[MAX_FIELDS] = {0}, info = 0;
  intptr_t offsets[MAX_FIELDS];
  void *field_names = NULL;
  if (mpi_t.event_get_info(index, name, &name_length, &verbosity, datatypes, offsets, &field_count, &field_names, &info,
                           description, &description_length, binding) != 0)
    return NULL;
  release_info(info);
  struct event_type *type = rl_allocate(sizeof *type);
  if (!type) return NULL;
  type->name = rl_intern(name);
  /* MPICH fires this one with a payload that points at nothing, and reading it crashes the program. */
  if (strcmp(name, "unexp_message_dequeued") == 0) field_count = 0;
  type->field_count = field_count < MAX_FIELDS ? field_count : MAX_FIELDS;
  for (int i = 0; i < type->field_count; i++)
    type->fields[i] = describe_field(rl_handle_at((rl_arg)datatypes, (size_t)i), field_names, i);
  return type;
}

static void register_type(struct rl_log *log, int index) {
  int binding;
  struct event_type *type = describe_type(index, &binding);
  if (!type) return;
  rl_handle no_info = rl_mpi.constants[RL_INFO_NULL];
  void *object = binding == rl_mpi.abi->bind_communicator ? &rl_mpi.constants[RL_COMM_WORLD] : NULL;
  if (!object && binding != rl_mpi.abi->bind_no_object) return;
  if (mpi_t.event_handle_alloc(index, object, no_info, &type->registration) != 0) return;
  types[type_count++] = type;
  mpi_t.event_set_dropped_handler(type->registration, (void *)on_dropped);
  mpi_t.event_register_callback(type->registration, rl_mpi.abi->callback_thread_safe, no_info, type, (void *)on_event);
  rl_put_text_record(log, RL_INFO, "mpi_t.event", type->name->text);
}

static void list_sources(struct rl_log *log) {
  int count = 0;
  mpi_t.source_get_num(&count);
  for (int i = 0; i < count; i++) {
    char name[TEXT_BYTES], description[TEXT_BYTES];
    int name_length = sizeof name, description_length = sizeof description, ordering;
    int64_t ticks_per_second, max_ticks;
    rl_handle info = 0;
    if (mpi_t.source_get_info(i, name, &name_length, description, &description_length, &ordering, &ticks_per_second,
                              &max_ticks, &info) != 0)
      continue;
    release_info(info);
    rl_put_text_record(log, RL_INFO, "mpi_t.source", name);
  }
}

int rl_register_events(struct rl_log *log) {
#define FIND(name, ...) \
  if (!(mpi_t.name = rl_mpi_symbol("PMPI_T_" #name))) return 0;
  FUNCTIONS(FIND)
  int count = 0;
  if (mpi_t.event_get_num(&count) != 0) return 0;
  list_sources(log);
  for (int i = 0; i < count && type_count < MAX_EVENT_TYPES; i++) register_type(log, i);
  return type_count;
}

static void on_freed(void *registration, int safety, void *data) { (void)registration, (void)safety, (void)data; }

void rl_unregister_events(void) {
  while (type_count > 0) mpi_t.event_handle_free(types[--type_count]->registration, NULL, (void *)on_freed);
}

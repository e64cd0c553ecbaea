/* Caliper's annotations become regions. One with a text is named by the text, and any other by its attribute. Its C++
   classes are caught by their mangled names; the first argument of each is the object. */
#include <stdio.h>

#include "log/names.h"
#include "mpi/handles.h"
#include "user/caliper_regions.h"
#include "user/forwarding.h"

static const void *attribute_named(const char *name) { return rl_intern(name ? name : "")->text; }

static void begin(const char *attribute, const char *text) { rl_caliper_begin(attribute_named(attribute), text ? text : attribute); }

static void end(const char *attribute) { rl_caliper_end(attribute_named(attribute)); }

/* Setting an attribute replaces its innermost region. Outside any, it is a fact about the run, and no region. */
static void set(const char *attribute, const char *text) {
  if (attribute && rl_caliper_end(attribute_named(attribute))) begin(attribute, text);
}

static const char *name_of_id(uint64_t id) {
  static struct rl_next next;
  const char *(*attribute_name)(uint64_t) = rl_find_next(&next, "cali_attribute_name");
  return attribute_name ? attribute_name(id) : "caliper";
}

/* The C interface, which the Fortran one calls too. */
#define NAMED_REGION(kind, attribute)                                                     \
  RL_ANNOTATION(cali_begin_##kind, (const char *name), (name), begin(attribute, name)) \
  RL_ANNOTATION(cali_end_##kind, (const char *name), (name), end(attribute))

NAMED_REGION(region, "region")
NAMED_REGION(phase, "phase")
NAMED_REGION(comm_region, "comm.region")

#define BY_ID_AND_NAME(function, parameters, arguments, action, text)                                             \
  RL_ANNOTATION(function, (uint64_t id parameters), (id arguments), action(name_of_id(id), text))                 \
  RL_ANNOTATION(function##_byname, (const char *name parameters), (name arguments), action(name, text))
#define AND(...) , __VA_ARGS__

BY_ID_AND_NAME(cali_begin, , , begin, NULL)
BY_ID_AND_NAME(cali_begin_int, AND(int value), AND(value), begin, NULL)
BY_ID_AND_NAME(cali_begin_double, AND(double value), AND(value), begin, NULL)
BY_ID_AND_NAME(cali_begin_string, AND(const char *value), AND(value), begin, value)
BY_ID_AND_NAME(cali_set_string, AND(const char *value), AND(value), set, value)
RL_ANNOTATION(cali_end, (uint64_t id), (id), end(name_of_id(id)))
RL_ANNOTATION(cali_end_byname, (const char *name), (name), end(name))
RL_ANNOTATION(cali_safe_end_string, (uint64_t id, const char *value), (id, value), end(name_of_id(id)))

/* cali::Function and cali::ScopeAnnotation */
#define SCOPE(class)                                                                                         \
  RL_ANNOTATION(class##C1EPKc, (void *self, const char *name), (self, name), rl_caliper_begin(self, name)) \
  RL_ANNOTATION(class##D1Ev, (void *self), (self), rl_caliper_end(self))

SCOPE(_ZN4cali8Function)
SCOPE(_ZN4cali15ScopeAnnotation)

/* cali::Loop and cali::Annotation hold nothing but a pointer to their state, which copies and guards share. */
static const void *state_of(void *self) { return *(void **)self; }

static rl_lock lock;
static struct rl_handle_table names = {.entry_bytes = sizeof(const char *)};

/* Sets the name first, unless that is NULL. */
static const char *name_of_state(const void *state, const char *new_name) {
  const char *kept = new_name ? rl_intern(new_name)->text : NULL;
  rl_acquire(&lock);
  const char **name = rl_handle_entry(&names, (rl_handle)state);
  if (name && kept) *name = kept;
  rl_release(&lock);
  return name ? *name : NULL;
}

static void begin_loop(void *self, const char *name) {
  char iteration[256];
  snprintf(iteration, sizeof iteration, "iteration#%s", name);
  name_of_state(state_of(self), iteration);
  rl_caliper_begin(self, name);
}

RL_ANNOTATION_THEN(_ZN4cali4LoopC1EPKc, (void *self, const char *name), (self, name), (void)0, begin_loop(self, name))
RL_ANNOTATION(_ZN4cali4Loop3endEv, (void *self), (self), rl_caliper_end(self))
RL_ANNOTATION(_ZN4cali4LoopD1Ev, (void *self), (self), rl_caliper_end(self))
RL_ANNOTATION(_ZN4cali4Loop9IterationC1EPKNS0_4ImplEi, (void *self, const void *loop, int index), (self, loop, index),
              rl_caliper_begin(self, name_of_state(loop, NULL)))
RL_ANNOTATION(_ZN4cali4Loop9IterationD1Ev, (void *self), (self), rl_caliper_end(self))

/* cali::Variant */
struct variant {
  uint64_t type_and_size;
  const char *value;
};

enum { STRING_TYPE = 4 };

static const char *text_of(const struct variant *variant, char text[static 256]) {
  if ((variant->type_and_size & 0xff) != STRING_TYPE) return NULL;
  snprintf(text, 256, "%.*s", (int)(variant->type_and_size >> 32), variant->value);
  return text;
}

static const char *attribute_of(void *self) { return name_of_state(state_of(self), NULL); }

#define CONSTRUCTOR(name)                                                                                  \
  RL_ANNOTATION_THEN(name, (void *self, const char *attribute, void *a, void *b), (self, attribute, a, b), \
                     (void)0, name_of_state(state_of(self), attribute))

CONSTRUCTOR(_ZN4cali10AnnotationC1EPKci)
CONSTRUCTOR(_ZN4cali10AnnotationC1EPKcRKSt3mapIS2_NS_7VariantESt4lessIS2_ESaISt4pairIKS2_S4_EEEi)
RL_ANNOTATION(_ZN4cali10Annotation5beginEv, (void *self), (self), begin(attribute_of(self), NULL))
RL_ANNOTATION(_ZN4cali10Annotation5beginEi, (void *self, int value), (self, value), begin(attribute_of(self), NULL))
RL_ANNOTATION(_ZN4cali10Annotation5beginEd, (void *self, double value), (self, value), begin(attribute_of(self), NULL))
RL_ANNOTATION(_ZN4cali10Annotation5beginERKNS_7VariantE, (void *self, const struct variant *value), (self, value),
              begin(attribute_of(self), text_of(value, (char[256]){0})))
RL_ANNOTATION(_ZN4cali10Annotation3setEPKc, (void *self, const char *value), (self, value), set(attribute_of(self), value))
RL_ANNOTATION(_ZN4cali10Annotation3setERKNS_7VariantE, (void *self, const struct variant *value), (self, value),
              set(attribute_of(self), text_of(value, (char[256]){0})))
RL_ANNOTATION(_ZN4cali10Annotation3endEv, (void *self), (self), end(attribute_of(self)))
RL_ANNOTATION(_ZN4cali10Annotation5GuardD1Ev, (void *self), (self), end(attribute_of(self)))

// A stand-in with the symbols that Caliper's macros call. With -DLIBRARY it defines them, and they do nothing.
#include <cstdint>
#include <cstring>

#ifdef LIBRARY
#define BODY(...) { __VA_ARGS__; }
#define KEPT __attribute__((used))
#else
#define BODY(...) ;
#define KEPT
#endif

namespace cali {
struct Variant { uint64_t type_and_size; const char *value; };
struct Function { KEPT Function(const char *) BODY() KEPT ~Function() BODY() };
struct ScopeAnnotation { KEPT ScopeAnnotation(const char *) BODY() KEPT ~ScopeAnnotation() BODY() };

struct Loop {
  struct Impl {} *state;
  struct Iteration { KEPT Iteration(const Impl *, int) BODY() KEPT ~Iteration() BODY() };
  KEPT Loop(const char *) BODY(state = new Impl)
  KEPT ~Loop() BODY()
  KEPT void end() BODY()
};

struct Annotation {
  char *state;
  struct Guard { char *state; KEPT Guard(Annotation &of) BODY(state = of.state) KEPT ~Guard() BODY() };
  KEPT Annotation(const char *, int = 0) BODY(state = new char)
  KEPT Annotation &begin() BODY(return *this)
  KEPT Annotation &begin(int) BODY(return *this)
  KEPT Annotation &begin(const Variant &) BODY(return *this)
  Annotation &begin(const char *text) { return begin(Variant{strlen(text) << 32 | 4, text}); }
  KEPT Annotation &set(int) BODY(return *this)
  KEPT Annotation &set(const char *) BODY(return *this)
  KEPT void end() BODY()
};
}

// An attribute's id is the address of its name.
extern "C" {
const char *cali_attribute_name(uint64_t id) BODY(return (const char *)id)
void cali_begin_phase(const char *) BODY()
void cali_end_phase(const char *) BODY()
void cali_begin_comm_region(const char *) BODY()
void cali_end_comm_region(const char *) BODY()
void cali_begin_string(uint64_t, const char *) BODY()
void cali_begin_int(uint64_t, int) BODY()
void cali_end(uint64_t) BODY()
void cali_begin_string_byname(const char *, const char *) BODY()
void cali_end_byname(const char *) BODY()
}

#define CALI_CXX_MARK_FUNCTION cali::Function function_(__func__)
#define CALI_CXX_MARK_SCOPE(name) cali::ScopeAnnotation scope_(name)
#define CALI_CXX_MARK_LOOP_BEGIN(id, name) cali::Loop id(name)
#define CALI_CXX_MARK_LOOP_ITERATION(id, i) cali::Loop::Iteration iteration_(id.state, i)
#define CALI_CXX_MARK_LOOP_END(id) id.end()
#define CALI_MARK_PHASE_BEGIN cali_begin_phase
#define CALI_MARK_PHASE_END cali_end_phase
#define CALI_MARK_COMM_REGION_BEGIN cali_begin_comm_region
#define CALI_MARK_COMM_REGION_END cali_end_comm_region
#define CALI_MARK_LOOP_BEGIN(id, name) uint64_t id = (uint64_t) "iteration#" name; cali_begin_string((uint64_t) "loop", name)
#define CALI_MARK_LOOP_END(id) cali_end((uint64_t) "loop")
#define CALI_MARK_ITERATION_BEGIN cali_begin_int
#define CALI_MARK_ITERATION_END cali_end

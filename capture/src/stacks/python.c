#include "stacks/python.h"

#include <dlfcn.h>

#include "log/symbols.h"

#define FIRST_MINOR 8
#define MAX_FILE_BYTES 400
#define MAX_FUNCTION_BYTES 100

enum { OBJECT_TYPE = 8, STRING_LENGTH = 16, STRING_STATE = 32, FIRST_OWNER_WITHOUT_CODE = 3 };

/* Offsets on 64-bit Linux, by offsetof in each version's headers; -1 for what a version lacks. */
static const struct layout {
  int thread_frame, cframe_frame;
  int previous, code, instruction, owner;
  int file, first_line, bytecode; /* in a code object, where the function's name follows the file's */
  int ascii_text, wide_text;
} LAYOUTS[] = {
    {24, -1, 24, 32, 104, -1, 104, 40, -1, 48, 72}, /* 3.8 */
    {24, -1, 24, 32, 104, -1, 104, 40, -1, 48, 72}, /* 3.9 */
    {24, -1, 24, 32, 96, -1, 104, 40, -1, 48, 72},  /* 3.10 */
    {56, 8, 48, 32, 56, -1, 112, 72, 184, 48, 72},  /* 3.11 */
    {56, 0, 8, 0, 56, 70, 112, 68, 192, 40, 56},    /* 3.12 */
    {72, -1, 8, 0, 56, 70, 112, 68, 200, 40, 56},   /* 3.13 */
    {72, -1, 8, 0, 56, 74, 112, 68, 208, 40, 56},   /* 3.14 */
};

uintptr_t rl_interpreter_address;
static const struct layout *layout;
static int minor_version;
static uintptr_t code_type, string_type;
static void *(*this_thread)(void);
static int (*line_of)(uintptr_t code, int byte_offset);
/* A frame has been read with probes, so this build has the layout of its version. */
static bool is_layout_proven;

void rl_find_python(void) {
  const char *(*version_of)(void) = layout ? NULL : rl_library_symbol(RTLD_DEFAULT, "Py_GetVersion");
  const char *version = version_of ? version_of() : "";
  if (rl_parse_number(&version, 10) != 3) return;
  minor_version = (int)rl_parse_number(&version, 10);
  if (minor_version < FIRST_MINOR || minor_version >= FIRST_MINOR + (int)RL_COUNT_OF(LAYOUTS)) return;
  code_type = (uintptr_t)rl_library_symbol(RTLD_DEFAULT, "PyCode_Type");
  string_type = (uintptr_t)rl_library_symbol(RTLD_DEFAULT, "PyUnicode_Type");
  this_thread = rl_library_symbol(RTLD_DEFAULT, "PyGILState_GetThisThreadState");
  line_of = rl_library_symbol(RTLD_DEFAULT, "PyCode_Addr2Line");
  if (!code_type || !string_type || !this_thread || !line_of) return;
  layout = &LAYOUTS[minor_version - FIRST_MINOR];
  RL_STORE(rl_interpreter_address, (uintptr_t)line_of);
}

/* A program that embeds Python may have unloaded it since. */
uintptr_t rl_python_thread(void) {
  static uint32_t checked_unload_count;
  if (!RL_LOAD(rl_interpreter_address)) return 0;
  uint32_t unload_count = RL_LOAD(rl_unload_count);
  if (unload_count != checked_unload_count && !rl_is_readable(rl_interpreter_address, 1))
    return rl_interpreter_address = 0;
  checked_unload_count = unload_count;
  return (uintptr_t)this_thread();
}

static bool may_read(uintptr_t object, int bytes, bool is_steady) {
  return object && ((is_steady && is_layout_proven) || (object % 8 == 0 && rl_is_readable(object, (size_t)bytes)));
}

static uintptr_t field(uintptr_t object, int offset) { return *(const uintptr_t *)(object + (uintptr_t)offset); }

uintptr_t rl_first_python_frame(uintptr_t thread, bool is_steady) {
  uintptr_t frame = may_read(thread, 80, is_steady) ? field(thread, layout->thread_frame) : 0;
  if (!frame || layout->cframe_frame < 0) return frame;
  return may_read(frame, 16, is_steady) ? field(frame, layout->cframe_frame) : 0;
}

bool rl_next_python_frame(uintptr_t *next, bool is_steady, struct rl_python_frame *frame) {
  uintptr_t at = *next;
  /* The interpreter puts a frame of its own where C has called it. */
  for (int skipped = 0;; skipped++, at = field(at, layout->previous)) {
    if (!at || skipped > 8 || !may_read(at, layout->owner < 0 ? layout->instruction + 8 : 80, is_steady)) return false;
    if (layout->owner < 0 || ((const char *)at)[layout->owner] < FIRST_OWNER_WITHOUT_CODE) break;
  }
  uintptr_t code = field(at, layout->code) & ~(uintptr_t)7, instruction = field(at, layout->instruction);
  if (!may_read(code, layout->file + 16, is_steady) || field(code, OBJECT_TYPE) != code_type) return false;
  if (layout->bytecode >= 0) instruction -= code + (uintptr_t)layout->bytecode;
  else if (minor_version == 10) instruction *= 2;
  *frame = (struct rl_python_frame){code, field(code, layout->file), field(code, layout->file + 8), (int)instruction};
  *next = field(at, layout->previous);
  is_layout_proven = true;
  return true;
}

/* Writes the end of a string as UTF-8, and gives where that ends. */
static char *put_string(char *text, uintptr_t string, size_t room) {
  if (!may_read(string, layout->ascii_text, false) || field(string, OBJECT_TYPE) != string_type) return text;
  uint8_t state = ((const uint8_t *)string)[STRING_STATE];
  size_t length = field(string, STRING_LENGTH), width = state >> 2 & 7;
  bool is_compact = state & 0x20, is_ascii = state & 0x40;
  uintptr_t from = string + (uintptr_t)(is_ascii ? layout->ascii_text : layout->wide_text);
  size_t most = is_ascii ? room : room / (width == 4 ? 4 : width + 1), first = length > most ? length - most : 0;
  if (!is_compact || width > 4 || !rl_is_readable(from + first * width, (length - first) * width)) return text;
  for (size_t i = first; i < length; i++) {
    uint32_t point = 0;
    memcpy(&point, (const void *)(from + i * width), width);
    int more = point < 0x80 ? 0 : point < 0x800 ? 1 : point < 0x10000 ? 2 : 3;
    *text++ = (char)(more ? 0xff80u >> more | point >> 6 * more : point);
    while (more-- > 0) *text++ = (char)(0x80 | (point >> 6 * more & 0x3f));
  }
  return text;
}

struct rl_place rl_python_place(const struct rl_python_frame *frame, bool wants_line) {
  char text[MAX_FUNCTION_BYTES + MAX_FILE_BYTES + 2], *end = put_string(text, frame->function, MAX_FUNCTION_BYTES);
  *end++ = '\n';
  *put_string(end, frame->file, MAX_FILE_BYTES) = 0;
  int line = wants_line ? line_of(frame->code, frame->instruction) : *(const int *)(frame->code + (uintptr_t)layout->first_line);
  return (struct rl_place){rl_intern(text), line > 0 ? (unsigned)line : 0, true};
}

/* A module's index is searched for the function's entry (FDE), whose instructions, after those of its common part (CIE),
   are run up to the address. The formats are those of DWARF 5, section 6.4, and of the Linux Standard Base. The
   compiler's own unwinder is not used: it takes locks, and it aborts or faults on a table that is wrong. */
#include "stacks/frame_rules.h"

#include <string.h>

#if defined(__x86_64__)
enum { SP_REGISTER = 7, FP_REGISTER = 6 };
#elif defined(__aarch64__)
enum { SP_REGISTER = 31, FP_REGISTER = 29 };
#else
enum { SP_REGISTER = -1, FP_REGISTER = -1 };
#endif

enum { INDEX_ENCODING = 0x3b, OP_DEREF = 0x06, OP_BREG0 = 0x70, MAX_REMEMBERED = 6 };

struct machine {
  const uint8_t *at;
  uint64_t code_alignment, return_register;
  int64_t data_alignment;
  uint8_t pointer_encoding;
  uintptr_t location, target;
  int32_t saved_bytes;
  struct rl_frame_rule rule, initial, remembered[MAX_REMEMBERED];
  int remembered_count;
};

static uint64_t fixed(const uint8_t **at, size_t bytes) {
  uint64_t value = 0;
  memcpy(&value, *at, bytes);
  *at += bytes;
  return value;
}

static uint64_t leb128(const uint8_t **at, bool is_signed) {
  uint64_t value = 0;
  unsigned shift = 0;
  uint8_t byte;
  do {
    byte = *(*at)++;
    value |= (uint64_t)(byte & 0x7f) << shift;
    shift += 7;
  } while (byte & 0x80 && shift < 64);
  return is_signed && byte & 0x40 && shift < 64 ? value | ~(uint64_t)0 << shift : value;
}

/* Without the base that the encoding's upper half names: only lengths are read, and pointers are skipped. */
static uint64_t encoded(const uint8_t **at, uint8_t encoding) {
  static const uint8_t bytes[8] = {8, 0, 2, 4, 8};
  return (encoding & 7) == 1 ? leb128(at, false) : fixed(at, bytes[encoding & 7]);
}

static uint8_t base_of(uint64_t reg) {
  return reg == (uint64_t)SP_REGISTER ? RL_FROM_SP : reg == (uint64_t)FP_REGISTER ? RL_FROM_FP : RL_UNKNOWN;
}

static void set_register(struct machine *m, uint64_t reg, uint8_t base, int64_t offset) {
  if (base == RL_FROM_CFA && -offset > m->saved_bytes) m->saved_bytes = (int32_t)-offset;
  if (reg == m->return_register) m->rule.return_base = base, m->rule.return_offset = (int32_t)offset;
  if (reg == (uint64_t)FP_REGISTER) m->rule.fp_base = base, m->rule.fp_offset = (int32_t)offset;
}

static void restore_register(struct machine *m, uint64_t reg) {
  if (reg == m->return_register) set_register(m, reg, m->initial.return_base, m->initial.return_offset);
  else set_register(m, reg, m->initial.fp_base, m->initial.fp_offset);
}

/* Knows a register plus an offset, perhaps read from memory: what realigned stacks and signal frames use. */
static uint8_t read_expression(struct machine *m, int32_t *offset, bool *is_stored) {
  uint64_t length = leb128(&m->at, false);
  const uint8_t *at = m->at, *end = m->at += length;
  uint8_t base = base_of((uint64_t)(*at++ - OP_BREG0));
  *offset = (int32_t)leb128(&at, true);
  *is_stored = at < end && *at == OP_DEREF;
  if (at + *is_stored == end) return base;
#if defined(__x86_64__)
  /* A PLT entry has pushed a word by its eleventh byte. */
  if (length == 11 && *at == OP_BREG0 + 16) {
    *offset += m->target % 16 >= (uintptr_t)(end[-5] - 0x30) ? 8 : 0;
    return base;
  }
#endif
  return RL_UNKNOWN;
}

/* False for an instruction that is not known. */
static bool run_instruction(struct machine *m) {
  const uint8_t **at = &m->at;
  uint8_t op = *(*at)++, base;
  uint64_t reg = op & 0x3f;
  int32_t offset;
  bool is_stored;
  if (op >= 0x40) op &= 0xc0;
  else if ((op >= 0x05 && op <= 0x09) || op == 0x0c || op == 0x0d || (op >= 0x10 && op <= 0x16 && op != 0x13))
    reg = leb128(at, false);
  switch (op) {
    case 0x00: /* nop */
    case 0x2d: /* AArch64: the return address is signed */ break;
    case 0x2e: /* GNU_args_size */ leb128(at, false); break;
    case 0x40: /* advance_loc */ m->location += reg * m->code_alignment; break;
    case 0x02 ... 0x04: /* advance_loc1, 2, 4 */ m->location += fixed(at, 1u << (op - 2)) * m->code_alignment; break;
    case 0x80: /* offset */
    case 0x05: /* offset_extended */
    case 0x11: /* offset_extended_sf */
      set_register(m, reg, RL_FROM_CFA, (int64_t)leb128(at, op == 0x11) * m->data_alignment);
      break;
    case 0xc0: /* restore */
    case 0x06: /* restore_extended */ restore_register(m, reg); break;
    case 0x07: /* undefined */ set_register(m, reg, RL_UNKNOWN, 0); break;
    case 0x08: /* same_value */ set_register(m, reg, RL_UNCHANGED, 0); break;
    case 0x09: /* register */
    case 0x14: /* val_offset */
    case 0x15: /* val_offset_sf */
      leb128(at, false);
      set_register(m, reg, RL_UNKNOWN, 0);
      break;
    case 0x10: /* expression */
    case 0x16: /* val_expression */
      base = read_expression(m, &offset, &is_stored);
      set_register(m, reg, op == 0x16 || is_stored ? RL_UNKNOWN : base, offset);
      break;
    case 0x0a: /* remember_state */
      if (m->remembered_count == MAX_REMEMBERED) return false;
      m->remembered[m->remembered_count++] = m->rule;
      break;
    case 0x0b: /* restore_state */
      if (m->remembered_count == 0) return false;
      m->rule = m->remembered[--m->remembered_count];
      break;
    case 0x0c: /* def_cfa */
    case 0x12: /* def_cfa_sf */
    case 0x0d: /* def_cfa_register */
      m->rule.cfa_base = base_of(reg);
      m->rule.is_cfa_stored = false;
      if (op == 0x0d) break;
      /* fall through */
    case 0x0e: /* def_cfa_offset */
    case 0x13: /* def_cfa_offset_sf */
      m->rule.cfa_offset = (int32_t)((int64_t)leb128(at, op >= 0x12) * (op >= 0x12 ? m->data_alignment : 1));
      break;
    case 0x0f: /* def_cfa_expression */
      m->rule.cfa_base = read_expression(m, &m->rule.cfa_offset, &is_stored);
      m->rule.is_cfa_stored = is_stored;
      break;
    default: return false;
  }
  return true;
}

static bool run_until(struct machine *m, const uint8_t *end) {
  while (m->at < end && m->location <= m->target)
    if (!run_instruction(m)) return false;
  return true;
}

static bool run_common_part(struct machine *m, const uint8_t *cie) {
  m->at = cie;
  const uint8_t *end = cie + 4 + fixed(&m->at, 4);
  if (fixed(&m->at, 4) != 0) return false;
  uint8_t version = *m->at++;
  const char *augmentation = (const char *)m->at;
  if (*augmentation != 'z') return false;
  m->at += strlen(augmentation) + 1;
  m->code_alignment = leb128(&m->at, false);
  m->data_alignment = (int64_t)leb128(&m->at, true);
  m->return_register = version == 1 ? *m->at++ : leb128(&m->at, false);
  uint64_t data_bytes = leb128(&m->at, false);
  const uint8_t *data = m->at;
  m->at += data_bytes;
  for (const char *letter = augmentation + 1; *letter; letter++) {
    if (*letter == 'S') m->rule.is_signal_frame = true;
    if (*letter != 'R' && *letter != 'P' && *letter != 'L') continue;
    uint8_t encoding = *data++;
    if (*letter == 'R') m->pointer_encoding = encoding;
    if (*letter == 'P') encoded(&data, encoding);
  }
  return run_until(m, end);
}

/* The index's last function that starts at or before the address. */
static const uint8_t *find_entry(const uint8_t *index, uintptr_t address, uintptr_t *start) {
  if (!index || index[0] != 1 || (index[1] & 7) != 3 || index[2] != 3 || index[3] != INDEX_ENCODING) return NULL;
  const struct { int32_t start, entry; } *table = (const void *)(index + 12);
  size_t low = 0, high = *(const uint32_t *)(index + 8);
  while (low < high) {
    size_t middle = (low + high) / 2;
    if ((uintptr_t)(index + table[middle].start) <= address) low = middle + 1;
    else high = middle;
  }
  if (low == 0) return NULL;
  *start = (uintptr_t)(index + table[low - 1].start);
  return index + table[low - 1].entry;
}

static bool is_plain(const struct rl_frame_rule *rule) {
  int32_t lowest = -rule->cfa_offset;
  bool has_fp = rule->fp_base == RL_UNCHANGED || (rule->fp_base == RL_FROM_CFA && rule->fp_offset >= lowest && rule->fp_offset <= -8);
  bool has_return = rule->return_base == RL_FROM_CFA && rule->return_offset >= lowest && rule->return_offset <= -8;
  return rule->cfa_base == RL_FROM_SP && !rule->is_cfa_stored && has_fp && has_return;
}

struct rl_frame_rule rl_frame_rule_at(const struct rl_module *module, uintptr_t address, struct rl_function *function) {
  const struct rl_frame_rule none = {0};
  struct machine m = {.target = address, .rule = {.return_base = RL_UNCHANGED, .fp_base = RL_UNCHANGED}};
  const uint8_t *at = module ? find_entry(module->frame_index, address, &m.location) : NULL;
  if (!at) return none;
  uintptr_t start = m.location;
  uint64_t length = fixed(&at, 4);
  const uint8_t *end = at + length, *cie = at;
  cie -= fixed(&at, 4);
  if (length == UINT32_MAX || !run_common_part(&m, cie)) return none;
  encoded(&at, m.pointer_encoding);
  if (address - start >= encoded(&at, m.pointer_encoding)) return none;
  uint64_t data_bytes = leb128(&at, false);
  m.at = at + data_bytes;
  m.initial = m.rule;
  if (!run_until(&m, end)) return none;
  if (m.rule.return_base == RL_UNKNOWN) return (struct rl_frame_rule){.is_outermost = true};
  m.rule.is_plain = is_plain(&m.rule);
  if (function) *function = (struct rl_function){start, m.saved_bytes};
  return m.rule;
}

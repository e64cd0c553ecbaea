// WebAssembly instructions as nested expressions, for the loops that readers make at run time.

export const Type = { i32: 0x7f, i64: 0x7e, f64: 0x7c, v128: 0x7b } as const;
export type Type = (typeof Type)[keyof typeof Type];

/** A number stands for an i32 constant, a bigint for an i64 one, and a local for its value. */
export type Code = number | bigint | Local | Bytes | Block | Jump | Code[];

export class Bytes {
  constructor(readonly bytes: number[]) {}
}

/** A jump to a block leaves it; one to a loop starts it again. */
export class Block {
  readonly body: Code;

  constructor(
    readonly opcode: number,
    bodyOf: (self: Block) => Code,
  ) {
    this.body = bodyOf(this);
  }
}

export class Jump {
  constructor(
    readonly opcode: number,
    readonly target: Block,
  ) {}
}

export class Local {
  constructor(readonly index: number) {}

  set(value: Code): Code {
    return [value, bytes(0x21, ...unsigned(this.index))];
  }

  /** For an i32. */
  add(value: Code): Code {
    return this.set(i32.add(this, value));
  }
}

export function bytes(...values: number[]): Bytes {
  return new Bytes(values);
}

/** LEB128. */
export function unsigned(value: number): number[] {
  return value < 128 ? [value] : [(value & 127) | 128, ...unsigned(value >>> 7)];
}

function operator(opcode: number): (...operands: Code[]) => Code {
  const instruction = bytes(opcode);
  return (...operands) => [operands, instruction];
}

function loader(opcode: number): (address: Code, offset?: number) => Code {
  return (address, offset = 0) => [address, bytes(opcode, 0, ...unsigned(offset))];
}

function storer(opcode: number): (address: Code, offset: number, value: Code) => Code {
  return (address, offset, value) => [address, value, bytes(opcode, 0, ...unsigned(offset))];
}

/** Comparisons and `shr` take their operands as unsigned. */
export const i32 = {
  load: loader(0x28),
  loadByte: loader(0x2d),
  store: storer(0x36),
  storeByte: storer(0x3a),
  isZero: operator(0x45),
  eq: operator(0x46),
  ne: operator(0x47),
  lt: operator(0x49),
  gt: operator(0x4b),
  isNegative: (value: Code): Code => [value, 0, bytes(0x48)],
  trailingZeros: operator(0x68),
  add: operator(0x6a),
  sub: operator(0x6b),
  mul: operator(0x6c),
  and: operator(0x71),
  or: operator(0x72),
  shl: operator(0x74),
  shr: operator(0x76),
  ofI64: operator(0xa7),
  /** The nearest that there is. */
  ofF64: (value: Code): Code => [value, bytes(0xfc, 2)],
};

export const i64 = {
  load: loader(0x29),
  store: storer(0x37),
  ne: operator(0x52),
  lt: operator(0x54),
  add: operator(0x7c),
  mul: operator(0x7e),
  and: operator(0x83),
  xor: operator(0x85),
  shl: operator(0x86),
  shr: operator(0x88),
  ofI32: operator(0xad),
};

export const f64 = {
  of: (value: number): Code => bytes(0x44, ...new Uint8Array(Float64Array.of(value).buffer)),
  load: loader(0x2b),
  store: storer(0x39),
  ne: operator(0x62),
  gt: operator(0x64),
  ge: operator(0x66),
  add: operator(0xa0),
  sub: operator(0xa1),
  mul: operator(0xa2),
  div: operator(0xa3),
  ofI32: operator(0xb7),
  ofI64: operator(0xb9),
};

function vectorOperator(opcode: number, ...immediates: number[]): (...operands: Code[]) => Code {
  const instruction = bytes(0xfd, ...unsigned(opcode), ...immediates);
  return (...operands) => [operands, instruction];
}

/** Sixteen bytes, or eight shorts. */
export const v128 = {
  ofEachByte: (byte: number): Code => vectorOperator(0x0c, ...new Array(16).fill(byte))(),
  load: (address: Code, offset = 0): Code => vectorOperator(0x00, 0, ...unsigned(offset))(address),
  firstI64: vectorOperator(0x1d, 0),
  eqBytes: vectorOperator(0x23),
  and: vectorOperator(0x4e),
  or: vectorOperator(0x50),
  xor: vectorOperator(0x51),
  topBitsOfBytes: vectorOperator(0x64),
  addBytesUpTo255: vectorOperator(0x70),
  narrowToShorts: vectorOperator(0x86),
  shrShorts: vectorOperator(0x8d),
  mulShorts: vectorOperator(0x95),
  dotShorts: vectorOperator(0xba),
};

export const block = (bodyOf: (self: Block) => Code): Code => new Block(0x02, bodyOf);
export const loop = (bodyOf: (self: Block) => Code): Code => new Block(0x03, bodyOf);
export const when = (test: Code, ...body: Code[]): Code => [test, new Block(0x04, () => body)];
export const either = (test: Code, body: Code, otherwise: Code): Code => when(test, body, bytes(0x05), otherwise);
export const jump = (target: Block): Code => new Jump(0x0c, target);
export const jumpIf = (test: Code, target: Block): Code => [test, new Jump(0x0d, target)];
export const choose = (test: Code, value: Code, otherwise: Code): Code => [value, otherwise, test, bytes(0x1b)];
export const give = operator(0x0f);
export const copyBytes = (to: Code, from: Code, count: Code): Code => [to, from, count, bytes(0xfc, 10, 0, 0)];

/** A bit for each of the 16 bytes at an address that is one of these. */
export function placesOf(at: Code, ...wanted: number[]): Code {
  const tests = wanted.map((byte) => v128.eqBytes(v128.load(at), v128.ofEachByte(byte)));
  return v128.topBitsOfBytes(tests.reduce((some, test) => v128.or(some, test)));
}

export function repeatWhile(test: Code, ...body: Code[]): Code {
  return loop((again) => when(test, body, jump(again)));
}

/** A column of numbers, in the narrowest type that holds them. Read-only: columns of zeros share their memory. */
export type Column = Int8Array | Int16Array | Int32Array | Float64Array;
export type PackedColumn = Column | Uint8Array | Uint16Array | Float32Array;

const TYPES = [Int8Array, Int16Array, Int32Array, Float64Array, Uint8Array, Uint16Array, Float32Array] as const;
const [INT8, INT16, INT32, FLOAT64] = [0, 1, 2, 3];
const ALL_ZERO = TYPES.length;

export interface ColumnToPack {
  values: PackedColumn;
  type: number;
}

/** Packs in the array's own type. */
export function exact(values: PackedColumn): ColumnToPack {
  return { values, type: TYPES.findIndex((own) => values instanceof own) };
}

/** Packs in the narrowest type that loses nothing. */
export function narrow(values: Int32Array | Float64Array): ColumnToPack {
  let bits = 0;
  for (let i = 0; i < values.length; i++) {
    const whole = values[i] | 0;
    if (whole !== values[i]) return { values, type: FLOAT64 };
    // A value's highest bit that differs from the one below it is its sign bit, in the narrowest type that holds it.
    bits |= whole ^ (whole << 1);
  }
  return { values, type: bits === 0 ? ALL_ZERO : bits >>> 8 === 0 ? INT8 : bits >>> 16 === 0 ? INT16 : INT32 };
}

function paddedBytes(type: number, length: number): number {
  return type === ALL_ZERO ? 0 : Math.ceil((length * TYPES[type].BYTES_PER_ELEMENT) / 8) * 8;
}

/** One page: the number of columns, each one's type and length, then their data on 8-byte boundaries. */
export function packColumns(columns: ColumnToPack[]): Uint8Array<ArrayBuffer> {
  const header = Uint32Array.of(columns.length, 0, ...columns.flatMap(({ type, values }) => [type, values.length]));
  let offset = header.byteLength;
  const buffer = new ArrayBuffer(
    columns.reduce((sum, { type, values }) => sum + paddedBytes(type, values.length), offset),
  );
  new Uint32Array(buffer, 0, header.length).set(header);
  for (const { type, values } of columns) {
    if (type !== ALL_ZERO) new TYPES[type](buffer, offset, values.length).set(values);
    offset += paddedBytes(type, values.length);
  }
  return new Uint8Array(buffer);
}

let zeros = new Int8Array(1 << 14);

/** Views into the page, which must start on an 8-byte boundary. Nothing is copied. */
export function unpackColumns(page: Uint8Array): PackedColumn[] {
  const buffer = page.buffer as ArrayBuffer;
  const count = new Uint32Array(buffer, page.byteOffset, 1)[0];
  const header = new Uint32Array(buffer, page.byteOffset + 8, 2 * count);
  const columns: PackedColumn[] = [];
  let offset = page.byteOffset + 8 + 8 * count;
  for (let index = 0; index < count; index++) {
    const type = header[2 * index];
    const length = header[2 * index + 1];
    if (type === ALL_ZERO && length > zeros.length) zeros = new Int8Array(length);
    columns.push(type === ALL_ZERO ? zeros.subarray(0, length) : new TYPES[type](buffer, offset, length));
    offset += paddedBytes(type, length);
  }
  return columns;
}

/** A copy with room for `length` values. */
export function grown<T extends PackedColumn>(values: T, length: number): T {
  const larger = new (values.constructor as new (length: number) => T)(length);
  larger.set(values);
  return larger;
}

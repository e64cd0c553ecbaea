// Requests and replies as bytes: the length of a JSON text, that text, then the typed arrays that it refers to.

const ARRAY_TYPES = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];
/** The key of what JSON has no form for. Users' names can be keys too, so an object that has it is wrapped. */
const TAG = '\u0000';

type Tagged =
  | ['number', string]
  | ['array', number, number, number]
  | ['map', [unknown, unknown][]]
  | ['object', [string, unknown][]];

export function encodeWire(value: unknown): Uint8Array<ArrayBuffer> {
  const arrays: Uint8Array[] = [];
  let arrayBytes = 0;
  const tagOf = (item: unknown): Tagged | null => {
    if (typeof item === 'number') return Number.isFinite(item) ? null : ['number', String(item)];
    if (typeof item !== 'object' || item === null) return null;
    if (item instanceof Map) return ['map', [...item]];
    if (!ArrayBuffer.isView(item)) return Object.hasOwn(item, TAG) ? ['object', Object.entries(item)] : null;
    arrays.push(new Uint8Array(item.buffer, item.byteOffset, item.byteLength));
    arrayBytes += item.byteLength;
    return ['array', ARRAY_TYPES.findIndex((type) => item instanceof type), arrayBytes - item.byteLength, arrayBytes];
  };
  const json = JSON.stringify(value ?? null, function (this: Record<string, unknown>, key, item) {
    // The holder still has the value as it was before any `toJSON`.
    const tagged = tagOf(this[key]);
    return tagged ? { [TAG]: tagged } : item;
  });
  const text = new TextEncoder().encode(json);
  const bytes = new Uint8Array(4 + text.length + arrayBytes);
  new DataView(bytes.buffer).setUint32(0, text.length, true);
  let at = 4;
  for (const piece of [text, ...arrays]) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}

export function decodeWire(bytes: Uint8Array): unknown {
  const arraysAt = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  return JSON.parse(new TextDecoder().decode(bytes.subarray(4, arraysAt)), (_key, item) => {
    const tagged: Tagged | undefined = item?.[TAG];
    if (!tagged) return item;
    if (tagged[0] === 'number') return Number(tagged[1]);
    if (tagged[0] === 'map') return new Map(tagged[1]);
    if (tagged[0] === 'object') return Object.fromEntries(tagged[1]);
    const copy = new Uint8Array(bytes.subarray(arraysAt + tagged[2], arraysAt + tagged[3]));
    return new ARRAY_TYPES[tagged[1]](copy.buffer);
  });
}

import { unzlibSync } from 'fflate';

const [WOFF_HEADER_BYTES, WOFF_ENTRY_BYTES] = [44, 20];
const [HEADER_BYTES, ENTRY_BYTES] = [12, 16];

/** A WOFF file is a TrueType font whose tables are deflated one by one. A PDF embeds only the plain form. */
export function trueTypeOf(woff: Uint8Array): Uint8Array {
  const packed = new DataView(woff.buffer, woff.byteOffset);
  const tableCount = packed.getUint16(12);
  const font = new Uint8Array(packed.getUint32(16));
  const plain = new DataView(font.buffer);
  plain.setUint32(0, packed.getUint32(4));
  plain.setUint16(4, tableCount);
  let at = HEADER_BYTES + ENTRY_BYTES * tableCount;
  for (let table = 0; table < tableCount; table++) {
    const field = (index: number): number => packed.getUint32(WOFF_HEADER_BYTES + WOFF_ENTRY_BYTES * table + 4 * index);
    const [tag, offset, packedLength, length, checksum] = [0, 1, 2, 3, 4].map(field);
    for (const [index, value] of [tag, checksum, at, length].entries())
      plain.setUint32(HEADER_BYTES + ENTRY_BYTES * table + 4 * index, value);
    const bytes = woff.subarray(offset, offset + packedLength);
    font.set(packedLength < length ? unzlibSync(bytes) : bytes, at);
    at += 4 * Math.ceil(length / 4);
  }
  return font;
}

// Node 20 and browsers have no common base64 for bytes.
import CRC32 from 'crc-32';

const CHARACTERS_PER_CALL = 1 << 13;

/** As in PNG and zip. */
export function crc32(bytes: Uint8Array): number {
  return CRC32.buf(bytes) >>> 0;
}

export function toBase64(bytes: Uint8Array): string {
  let binary = '';
  for (let at = 0; at < bytes.length; at += CHARACTERS_PER_CALL)
    binary += Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + CHARACTERS_PER_CALL));
  return btoa(binary);
}

/** Throws when the text is not base64. */
export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

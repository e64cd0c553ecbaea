export const POWERS = Float64Array.of(1, 10, 100, 1000);

/** Reads whole numbers four digits at a time, which is where most of the time goes in a format made of them. */
export class Digits {
  /** The first byte after the number that was read last. */
  end = 0;
  view = new DataView<ArrayBufferLike>(new ArrayBuffer(0));
  private bytes: Uint8Array = new Uint8Array(0);

  use(bytes: Uint8Array): void {
    if (bytes === this.bytes) return;
    this.bytes = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** 0, with `end` at `from`, where there is no digit. */
  read(from: number): number {
    const { view } = this;
    const limit = this.bytes.length - 4;
    let value = 0;
    for (let at = from; at <= limit; at += 4) {
      const digits = view.getInt32(at, true) ^ 0x30303030;
      // The top bit of a byte is set where it is no digit.
      const others = ((digits + 0x76767676) | digits) & 0x80808080;
      if (others === 0) {
        value = value * 10000 + valueOfFour(digits);
        continue;
      }
      const bits = (31 - Math.clz32(others & (~others + 1))) & 24;
      this.end = at + (bits >> 3);
      return value * POWERS[bits >> 3] + valueOfFour((digits << 8) << (24 - bits));
    }
    return this.readNearEnd(from);
  }

  private readNearEnd(from: number): number {
    const { bytes } = this;
    let value = 0;
    let at = from;
    for (; at < bytes.length && bytes[at] >= 48 && bytes[at] <= 57; at++) value = value * 10 + (bytes[at] - 48);
    this.end = at;
    return value;
  }
}

/** Of four digits, each less its ASCII offset. The lowest byte holds the first. */
export function valueOfFour(digits: number): number {
  const pairs = (Math.imul(digits, 10) + (digits >>> 8)) & 0x00ff00ff;
  return (pairs & 0xff) * 100 + (pairs >>> 16);
}

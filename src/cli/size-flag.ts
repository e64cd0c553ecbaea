import { InvalidArgumentError } from 'commander';

/** Reads a flag's `500M` or `1.5GiB` into bytes. `least` is written in the same way. */
export function sizeParser(least: string): (text: string) => number {
  return (text) => {
    const bytes = bytesIn(text);
    if (!(bytes >= bytesIn(least)))
      throw new InvalidArgumentError(`Write a size of ${least} or more, like 500M or 2G.`);
    return bytes;
  };
}

function bytesIn(text: string): number {
  const match = /^(\d+\.?\d*)\s*([kmgt]?)i?b?$/i.exec(text.trim());
  return Math.round(Number(match?.[1]) * 1024 ** ' kmgt'.indexOf(match?.[2].toLowerCase() || ' '));
}

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { InputError } from '../../base/errors.ts';
import { firstWhere } from '../../base/search.ts';
import { readableFortran } from '../../model/stacks/fortran-names.ts';
import type { SourcePlace } from '../../model/stacks/symbols.ts';

const TIMEOUT_MS = 300_000;

/** Gives the lines that the tool prints. */
async function run(tool: string, args: string[], input: string[] = []): Promise<string[]> {
  // Without DEBUGINFOD_URLS, no tool asks a server about the user's binaries.
  const env = { ...process.env, LC_ALL: 'C', DEBUGINFOD_URLS: '' };
  const running = promisify(execFile)(tool, args, { env, maxBuffer: 500 << 20, timeout: TIMEOUT_MS });
  running.child.stdin?.on('error', () => {}).end(input.map((line) => `${line}\n`).join(''));
  try {
    return (await running).stdout.split('\n');
  } catch (error) {
    const { code, stderr } = error as NodeJS.ErrnoException & { stderr?: string };
    throw new InputError(
      code === 'ENOENT' ? `${tool} is missing; install binutils` : `${tool} failed: ${stderr?.split('\n')[0] || code}`,
    );
  }
}

export async function buildIdOf(path: string): Promise<string | undefined> {
  return /Build ID: (\w+)/.exec((await run('readelf', ['--notes', '--wide', path])).join('\n'))?.[1];
}

/** The function that holds each address, by the symbols' sizes. In a stripped library, addr2line names the nearest. */
async function functionsAt(path: string, addresses: number[]): Promise<(string | undefined)[]> {
  const options = ['--defined-only', '--print-size', '--numeric-sort', path];
  const all = await run('nm', options);
  const symbols = (all.length > 1 ? all : await run('nm', ['--dynamic', ...options])).flatMap((line) => {
    const match = /^(\w+) (\w+) [TtWwi] ([^@]+)/.exec(line);
    return match ? [{ start: Number.parseInt(match[1], 16), size: Number.parseInt(match[2], 16), name: match[3] }] : [];
  });
  return addresses.map((address) => {
    const symbol = symbols[firstWhere(symbols, ({ start }) => start > address) - 1];
    return symbol && address < symbol.start + symbol.size ? symbol.name : undefined;
  });
}

/** addr2line prints each address, and then two lines for each function there, innermost first. */
async function linesAt(path: string, addresses: number[]): Promise<SourcePlace[][]> {
  // The first time that it meets an inlined C++ or Fortran function, it may give the name of the one around it.
  const input = [...addresses, ...addresses].map((address) => `0x${address.toString(16)}`);
  const lines = await run('addr2line', ['--addresses', '--functions', '--inlines', '--exe', path], input);
  const found: SourcePlace[][] = [];
  for (let i = 0; i + 1 < lines.length; i++) {
    if (/^0x[0-9a-f]+$/.test(lines[i])) {
      found.push([]);
    } else {
      const [, file = '', line = 0] = /^(?!\?\?:)(.+):([1-9]\d*)( \(discriminator \d+\))?$/.exec(lines[i + 1]) ?? [];
      found.at(-1)?.unshift([lines[i++].replace(/^\?\?$/, ''), file, Number(line)]);
    }
  }
  return found.slice(addresses.length);
}

/** What the compiler adds to the name of a part or a copy of a function. */
const CLONE = /(\.(cold|part|isra|constprop|lto_priv|_omp_fn|omp_outlined\w*|llvm|localalias)(\.\d+)?)+$|\.\d+$/;

/** The functions and lines at these addresses of a program or library, each outermost first. */
export async function sourcePlacesAt(path: string, addresses: number[]): Promise<SourcePlace[][]> {
  const lines = await linesAt(path, addresses);
  const hasLine = (i: number): boolean => lines[i]?.some(([, file]) => file !== '');
  const functions = addresses.every((_, i) => hasLine(i)) ? [] : await functionsAt(path, addresses);
  const chains = addresses.map((_, i): SourcePlace[] =>
    hasLine(i) ? lines[i] : functions[i] ? [[functions[i], '', 0]] : [],
  );
  const places = chains.flat();
  const names = await run(
    'c++filt',
    ['--no-params'],
    places.map(([name]) => name.replace(CLONE, '').replace(/^__GI_+/, '')),
  );
  places.forEach((place, i) => {
    place[0] = readableFortran(names[i].replace(/\[abi:\w+\]/g, ''), place[1]);
  });
  return chains;
}

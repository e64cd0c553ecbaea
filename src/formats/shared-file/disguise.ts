// What a shared file says in place of each text of the trace.
import type { Arg } from '../../model/args.ts';

export interface Disguise {
  path(path: string): string;
  host(host: string): string;
  /** A name, a sentence or a note, in which paths and hosts may stand among other words. */
  words(text: string): string;
  threadLabel(label: string, place: number): string;
  arg(arg: Arg): Arg;
}

const same = <Value>(value: Value): Value => value;

export const NO_DISGUISE: Disguise = { path: same, host: same, words: same, threadLabel: same, arg: same };

const TOKEN = /[^\s"'`()[\]{}<>,;=|]+/g;
const CLOSING_MARKS = /[.:!?]+$/;
const WORDS_WITH_A_SLASH = /^(I\/O|and\/or|read\/write|send\/receive|wait\/waitall|fork\/join|[KMGT]i?B\/s)$/i;
const FILE_NAME =
  /\w\.(c|cc|cpp|cxx|cu|h|hh|hpp|f|f\d\d|for|py|pyc|jl|rs|go|sh|so|a|o|x|exe|bin|dat|txt|log|out|in|inp|cfg|conf|ini|json|ya?ml|xml|csv|h5|hdf5?|nc|npy|npz|pt|pth|ckpt|bp|vt[kiru]|xyz|gz|zip|tar|tgz|trace|prv|pcf|row|cali|otf2|def|evt|rkl|html)(?![a-z\d_])/i;
const ADDRESS =
  /\b(\d{1,3}(\.\d{1,3}){3}|[a-z\d-]+(\.[a-z\d-]+)*\.(com|org|net|edu|gov|mil|local|internal|cluster))\b/gi;
const HARMLESS_VALUE = /^(MPI_[A-Z\d_]+|0x[\da-f]+|-?\d+(\.\d+)?|)$/;
const HARMLESS_LABEL = /^([\s\d.()#:_-]|thread|stream|states|master|main|worker|omp|cpu|gpu|rank|mpi|task)*$/i;
const HOST_KEY = /host|node_?name|machine/i;
const PATH_KEY = /path|file|fname|dir|cwd/i;
const SHORTEST_NAME = 3;

function aliasIn(aliases: Map<string, string>, prefix: string, text: string): string {
  if (text !== '' && !aliases.has(text)) aliases.set(text, `${prefix}-${aliases.size + 1}`);
  return aliases.get(text) ?? '';
}

/** Matches any of the texts, the longest first, unless it is a part of a longer word. */
function anyOf(texts: string[]): RegExp {
  const choices = texts.sort((a, b) => b.length - a.length).map((text) => text.replace(/[^\w\s]/g, '\\$&'));
  return new RegExp(`(?<![a-z\\d])(?:${choices.join('|') || '(?!)'})(?![a-z\\d])`, 'gi');
}

/**
 * Replaces paths and hosts by `path-1` and `host-1`, the same text always by the same alias. An argument can hold
 * anything, so every one that is not plainly a number or an MPI constant is replaced. Tell it all that is known first.
 */
export class Anonymiser implements Disguise {
  private readonly paths = new Map<string, string>();
  private readonly hosts = new Map<string, string>();
  private readonly others = new Map<string, string>();
  /** From the ways to write a known path or host, to that path or host. */
  private readonly pathSpellings = new Map<string, string>();
  private readonly hostSpellings = new Map<string, string>();
  private readonly done = new Map<string, string>();
  private splitPaths: RegExp | undefined;
  private knownHosts: RegExp | undefined;

  learnPath(path: string): void {
    if (this.pathSpellings.has(path)) return;
    for (const spelling of [path.split(/[/\\]/).at(-1) ?? '', path])
      if (spelling.length >= SHORTEST_NAME && /\D/.test(spelling)) this.pathSpellings.set(spelling, path);
  }

  learnHost(host: string): void {
    for (const spelling of [host.split('.')[0], host])
      if (/\D/.test(spelling)) this.hostSpellings.set(spelling.toLowerCase(), host);
  }

  learnArg({ key, value, isJson }: Arg): void {
    if (typeof value !== 'string' || isJson) return;
    if (HOST_KEY.test(key)) this.learnHost(value);
    else if (PATH_KEY.test(key)) this.learnPath(value);
  }

  path(path: string): string {
    return aliasIn(this.paths, 'path', path);
  }

  host(host: string): string {
    return aliasIn(this.hosts, 'host', host);
  }

  words(text: string): string {
    let result = this.done.get(text);
    if (result === undefined) {
      // A path that holds a space or a bracket is not one token.
      this.splitPaths ??= anyOf([...this.pathSpellings.keys()].filter((path) => path.match(TOKEN)?.[0] !== path));
      result = text
        .replace(this.splitPaths, (path) => this.path(this.pathSpellings.get(path) ?? path))
        .replace(TOKEN, (token) => this.token(token));
      this.done.set(text, result);
    }
    return result;
  }

  threadLabel(label: string, place: number): string {
    const isHarmless = label.length < 80 && HARMLESS_LABEL.test(label) && this.words(label) === label;
    return isHarmless ? label : `thread ${place}`;
  }

  arg(arg: Arg): Arg {
    const key = this.words(arg.key);
    const { value, isJson } = arg;
    if (typeof value === 'number' || (isJson ? !value.includes('"') : HARMLESS_VALUE.test(value)))
      return { ...arg, key };
    if (HOST_KEY.test(key)) return { key, value: this.host(value) };
    return { key, value: this.pathSpellings.has(value) ? this.path(value) : aliasIn(this.others, 'text', value) };
  }

  private token(token: string): string {
    const word = token.replace(CLOSING_MARKS, '');
    const isPath = (/[/\\]/.test(word) && /\w/.test(word) && !WORDS_WITH_A_SLASH.test(word)) || FILE_NAME.test(word);
    const path = this.pathSpellings.get(word) ?? (isPath ? word : null);
    if (path !== null) return this.path(path) + token.slice(word.length);
    this.knownHosts ??= anyOf([...this.hostSpellings.keys()]);
    const hostOf = (found: string): string => this.host(this.hostSpellings.get(found.toLowerCase()) ?? found);
    return token.replace(ADDRESS, hostOf).replace(this.knownHosts, hostOf);
  }
}

// A list of what looks private can never be complete, so this works the other way round: a word stays only if it is
// known to be public or the user chose to keep it. Each run of other words gets an alias, the same run always the same.
import { entryOf } from '../../../base/maps.ts';
import type { Arg } from '../../../model/args.ts';
import { baseName, type Frame } from '../../../model/stacks/frame.ts';
import type { Trace } from '../../../model/trace.ts';
import type { Disguise } from '../disguise.ts';
import { allFramesOf, ownNamesOf, toolNamesOf } from './own-names.ts';
import { isPublicTerm, isPublicWord } from './public-words.ts';

const HOST_KEY = /host|node_?name|machine/i;
const PATH_KEY = /path|file|fname|dir|cwd/i;
const JSON_WITHOUT_TEXT = /^([-+\d.eE\s,[\]]|true|false|null)*$/;

function isLetterOrDigit(letter = ''): boolean {
  return /[\p{L}\d_]/u.test(letter);
}

export class Anonymiser implements Disguise {
  private readonly names = new Map<string, string>();
  private readonly terms = new Map<string, string>();
  private readonly addresses = new Map([[0, 0]]);
  private readonly toolNames: Set<string>;
  private readonly hosts: Set<string>;
  private quotable: Map<string, () => string> | undefined;

  constructor(
    private readonly trace: Trace,
    private readonly kept: ReadonlySet<string>,
    /** By prefix, then by text. Those that it makes are added. */
    private readonly aliases = new Map<string, Map<string, string>>(),
  ) {
    this.toolNames = toolNamesOf(trace);
    this.hosts = new Set(trace.processes.flatMap(({ host }) => (host ? [host, host.split('.')[0]] : [])));
  }

  path(path: string): string {
    return this.alias('path', path);
  }

  host(host: string): string {
    return this.alias('host', host);
  }

  name(text: string): string {
    if (this.kept.has(text)) return text;
    const isPublic = this.toolNames.has(text) ? isPublicTerm : isPublicWord;
    if (!this.names.has(text)) this.names.set(text, this.withAliases(text, isPublic, 'name'));
    return this.names.get(text) as string;
  }

  term(text: string): string {
    if (!this.terms.has(text)) this.terms.set(text, this.withAliases(text, isPublicTerm, 'text'));
    return this.terms.get(text) as string;
  }

  /** The trace's names, paths and hosts get the aliases that they have elsewhere, even where they are plain words. */
  sentence(text: string): string {
    this.quotable ??= this.quotableTexts();
    const quoted = [...this.quotable.keys()]
      .filter((known) => text.includes(known))
      .sort((a, b) => b.length - a.length);
    let [result, from] = ['', 0];
    for (let at = 0; at < text.length; at++) {
      if (isLetterOrDigit(text[at - 1])) continue;
      const known = quoted.find((it) => text.startsWith(it, at) && !isLetterOrDigit(text[at + it.length]));
      if (known === undefined) continue;
      result += this.term(text.slice(from, at)) + (this.quotable.get(known) as () => string)();
      from = at + known.length;
      at = from - 1;
    }
    return result + this.term(text.slice(from));
  }

  arg({ key: givenKey, value, isJson }: Arg): Arg {
    const key = this.term(givenKey);
    if (typeof value === 'number' || (isJson && JSON_WITHOUT_TEXT.test(value))) return { key, value, isJson };
    if (HOST_KEY.test(givenKey)) return { key, value: this.host(value) };
    if (PATH_KEY.test(givenKey)) return { key, value: this.path(value) };
    const isPublic = value.split(/\s+/).every(isPublicTerm) && !this.hosts.has(value);
    return { key, value: isPublic || this.kept.has(value) ? value : this.alias('text', value) };
  }

  frame({ function: name, file, line, module, address, isRuntime }: Frame): Frame {
    const disguised = { function: this.name(name), file: this.sourceFile(file), module: this.name(baseName(module)) };
    // Without a line, the address tells a function's call sites apart, and any other number does that as well.
    if (name && !this.addresses.has(address)) this.addresses.set(address, this.addresses.size);
    return { ...disguised, line, address: name ? (this.addresses.get(address) as number) : address, isRuntime };
  }

  private sourceFile(path: string): string {
    return this.kept.has(baseName(path)) ? baseName(path) : this.alias('file', baseName(path));
  }

  private alias(prefix: string, text: string): string {
    const aliases = entryOf(this.aliases, prefix, () => new Map<string, string>());
    if (text !== '' && !aliases.has(text)) aliases.set(text, `${prefix}-${aliases.size + 1}`);
    return aliases.get(text) ?? '';
  }

  private withAliases(text: string, isPublic: (word: string) => boolean, prefix: string): string {
    if (this.hosts.has(text)) return this.host(text);
    // Words stand at the even places, and the spaces between them at the odd ones.
    const pieces = text.split(/(\s+)/);
    let result = '';
    for (let first = 0, last = 0; first < pieces.length; first = last += 2) {
      if (isPublic(pieces[first])) result += pieces[first];
      else {
        while (last + 2 < pieces.length && !isPublic(pieces[last + 2])) last += 2;
        const run = pieces.slice(first, last + 1).join('');
        const mark = /[.,;:]$/.exec(run)?.[0] ?? '';
        result += this.alias(prefix, run.slice(0, run.length - mark.length)) + mark;
      }
      result += pieces[last + 1] ?? '';
    }
    return result;
  }

  /** Aliases are made only when they are used, so that their numbers tell nothing of what a part leaves out. */
  private quotableTexts(): Map<string, () => string> {
    const { trace } = this;
    const texts = new Map<string, () => string>();
    const add = (text: string, disguise: () => string): void => {
      if (!isPublicWord(text)) texts.set(text, disguise);
    };
    // A text with spaces must go whole, though some of its words may be public.
    for (const strings of new Set(trace.lanes.map((lane) => lane.strings)))
      for (const text of strings.texts)
        if (text.includes(' ') && !text.split(/\s+/).every(isPublicTerm)) add(text, () => this.alias('text', text));
    const files = [...trace.processes, ...trace.findings].flatMap(({ file }) => file ?? []);
    for (const path of [trace.title, ...files, ...(this.aliases.get('path')?.keys() ?? [])])
      add(path, () => this.path(path));
    for (const host of this.hosts) add(host, () => this.host(host));
    for (const name of ownNamesOf(trace, []).keys()) add(name, () => this.name(name));
    for (const { file } of allFramesOf(trace)) add(baseName(file), () => this.sourceFile(file));
    return texts;
  }
}

import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { Prepared } from '../../engine/load/prepare.ts';
import type { ListedFile } from '../list-files.ts';
import { packagePath } from '../package-path.ts';
import { readChecked, writeChecked } from './checked-file.ts';

function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('hex').slice(0, 16);
}

function cacheFolder(): string {
  const { RANKLINE_INDEX_DIR, XDG_CACHE_HOME } = process.env;
  return RANKLINE_INDEX_DIR || join(XDG_CACHE_HOME || join(homedir(), '.cache'), 'rankline', 'index');
}

/** Where one trace's index is. Its folder is named for the trace and for the state of its files. */
export class IndexLocation {
  readonly folder: string;
  private readonly parent: string;
  private readonly prefix: string;
  /** Tells later commands of a folder that the user chose. */
  private readonly pointer: string;

  constructor(
    listed: ListedFile[],
    { candidate }: Prepared,
    private readonly chosen?: string,
  ) {
    const own = new Set(candidate.files.map(({ file }) => file));
    // An archive's members are not among the listed files, and the archive stands for them.
    const sources = listed.some((file) => own.has(file)) ? listed.filter((file) => own.has(file)) : listed;
    const first = sources.map(({ source }) => source).sort()[0];
    const name = candidate.path.slice(candidate.path.lastIndexOf('/') + 1);
    this.prefix = `rankline-index-${digestOf([realpathSync(first), candidate.format, sources === listed ? candidate.path : name])}`;
    this.pointer = join(cacheFolder(), `${this.prefix}.pointer`);
    const remembered = readChecked<string>(this.pointer);
    this.parent = chosen ? resolve(chosen) : remembered && existsSync(remembered) ? remembered : cacheFolder();
    // Pages hold whatever this build's readers made, so another build starts afresh.
    // This small file names the rest of their code by its hash.
    const build = readFileSync(packagePath('dist/cli/reader-thread.js'), 'utf8');
    const files = sources.map(
      ({ path, size, modifiedMs }) => `${path.slice(path.lastIndexOf('/') + 1)} ${size} ${modifiedMs}`,
    );
    this.folder = join(this.parent, `${this.prefix}-${digestOf([build, files.sort()])}`);
  }

  /** Whether the trace has been indexed, in whatever state. */
  exists(): boolean {
    return this.versions().length > 0;
  }

  /** Makes the folder, and removes those of the trace's earlier states. */
  claim(): void {
    mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const stale of this.versions()) if (stale !== this.folder) rmSync(stale, { recursive: true, force: true });
    if (!this.chosen) return;
    mkdirSync(cacheFolder(), { recursive: true, mode: 0o700 });
    writeChecked(this.pointer, this.parent);
  }

  private versions(): string[] {
    try {
      return readdirSync(this.parent).flatMap((name) =>
        name.startsWith(`${this.prefix}-`) ? [join(this.parent, name)] : [],
      );
    } catch {
      return [];
    }
  }
}

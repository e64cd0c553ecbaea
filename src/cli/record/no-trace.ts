// Why a job left no trace, as far as its command shows, and what would work.
import { accessSync, closeSync, constants, existsSync, openSync, readSync } from 'node:fs';
import { basename, dirname, resolve } from 'node:path';
import { findProgram, shellWord } from './programs.ts';

const HEAD_BYTES = 1 << 16;
const QUEUES = /^(sbatch|qsub|bsub)$/;
const NEW_ENVIRONMENT = /^(singularity|apptainer|docker|podman|shifter|ch-run|ssh|sudo)$/;

function headOf(path: string): string {
  const head = Buffer.alloc(HEAD_BYTES);
  try {
    const file = openSync(path, 'r');
    const length = readSync(file, head);
    closeSync(file);
    return head.toString('latin1', 0, length);
  } catch {
    return '';
  }
}

/** A dynamically linked program names its loader near its start. */
function isStatic(path: string): boolean {
  const head = headOf(path);
  return head.startsWith('\x7fELF') && !/\/ld[\w.-]*\.so/.test(head);
}

function isWritable(folder: string): boolean {
  if (!existsSync(folder)) return isWritable(dirname(folder));
  try {
    accessSync(`${folder}/`, constants.W_OK);
    return true;
  } catch {
    return false;
  }
}

export function whyNoTrace(command: string[], folder: string, isHookingDlsym: boolean): string {
  const programs = command.flatMap((word) => findProgram(word) ?? []);
  const named = (pattern: RegExp): string | undefined =>
    programs.map((path) => basename(path)).find((name) => pattern.test(name));
  const byRank = `rankline-exec -o ${shellWord(folder)}`;
  if (!isWritable(resolve(folder))) return 'that folder cannot be written; choose another with -o';
  if (named(QUEUES)) return `${named(QUEUES)} only queues the job; in its script, write: srun ${byRank} PROGRAM`;
  const linked = programs.find(isStatic);
  if (linked) return `${linked} is linked statically, so nothing can be preloaded; link it dynamically`;
  const clearing = named(NEW_ENVIRONMENT) ?? (/(^| )env (-i|-u LD_PRELOAD) /.test(command.join(' ')) && 'env');
  if (clearing) return `${clearing} starts the program without LD_PRELOAD; after it, put ${byRank} before the program`;
  const hook = isHookingDlsym ? '' : ' For a program that calls MPI through ctypes or ccall, add --hook-dlsym.';
  return `the recorder saw no MPI call. If the job unsets LD_PRELOAD, put ${byRank} before the program; if that folder is local to each node, gather the files.${hook}`;
}

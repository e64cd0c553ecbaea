import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { InputError } from '../../src/base/errors.ts';
import { listFiles } from '../../src/cli/list-files.ts';
import { nodeStorage } from '../../src/cli/node-storage.ts';
import { summarisingSink } from '../../src/engine/load/batch.ts';
import { inlinePool } from '../../src/engine/load/pool.ts';
import { TraceEngine } from '../../src/engine/trace-engine.ts';
import type { Storage } from '../../src/formats/files/files.ts';
import { argOffsets, decodeArgs } from '../../src/model/args.ts';
import { assembleTrace, type TraceHeader } from '../../src/model/assemble.ts';
import { isFileOp } from '../../src/model/ops.ts';
import { PartBuilder } from '../../src/model/part-builder.ts';
import { NO_FACTS } from '../../src/model/records.ts';
import { MEMORY_SPOOL } from '../../src/model/rows.ts';
import { joinParts } from '../../src/model/seal/join-parts.ts';
import { sealLane } from '../../src/model/seal/seal-lane.ts';
import { MemoryStore } from '../../src/model/store.ts';
import { blockAt, pointsAt, type Trace } from '../../src/model/trace.ts';
import type { OpenOptions } from '../../src/protocol/info.ts';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const fixture = (path: string) => join(ROOT, 'test/fixtures', path);

/** A folder that is removed when the current test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'rankline-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Runs the built command. */
export function rankline(args: string[], options = {}) {
  const script = join(ROOT, 'dist/cli/rankline.js');
  return spawnSync(process.execPath, [script, ...args], {
    encoding: 'utf8',
    timeout: 100_000,
    maxBuffer: 1 << 28,
    ...options,
  });
}

export interface LoadOptions extends OpenOptions {
  /** Reads in chunks of this size, or of the sizes that the function gives. */
  chunkBytes?: number | (() => number);
  pieceBytes?: number;
  memoryBytes?: number;
}

/** Sources are paths or byte arrays. Each chunk is wiped after use, to catch a reader that keeps one. */
function testStorage(chunkBytes: LoadOptions['chunkBytes'] = 1 << 20): Storage {
  return {
    async *read(source, from, to) {
      const whole =
        typeof source === 'string' ? nodeStorage.read(source, from, to) : [(source as Uint8Array).subarray(from, to)];
      for await (const bytes of whole) {
        for (let at = 0; at < bytes.length; ) {
          const chunk = new Uint8Array(
            bytes.subarray(at, at + (typeof chunkBytes === 'number' ? chunkBytes : chunkBytes())),
          );
          at += chunk.length;
          yield chunk;
          chunk.fill(0);
        }
      }
    },
    async keep(chunks) {
      const copies = [];
      for await (const chunk of chunks) copies.push(Buffer.from(chunk));
      return Buffer.concat(copies);
    },
  };
}

export function testEngine({ chunkBytes, pieceBytes, memoryBytes = Infinity }: LoadOptions = {}) {
  const storage = testStorage(chunkBytes);
  const nextTurn = () => new Promise<void>((resolve) => setImmediate(resolve));
  return new TraceEngine({ storage, startPool: () => inlinePool(storage), nextTurn, memoryBytes, pieceBytes });
}

/** A path on disk, or file contents by path. */
export type Input = string | Record<string, string | Uint8Array>;

export function filesOf(input: Input) {
  if (typeof input === 'string') return listFiles(input);
  return Object.entries(input).map(([path, content]) => {
    const source = typeof content === 'string' ? new TextEncoder().encode(content) : content;
    return { path, size: source.length, source };
  });
}

/** Opens a trace in this thread. A refusal is thrown as an InputError. */
export async function openEngine(input: Input, options: LoadOptions = {}) {
  const handle = testEngine(options).open(filesOf(input), options);
  const result = await handle.opened;
  if (result.outcome !== 'opened') throw new InputError('message' in result ? result.message : JSON.stringify(result));
  return handle;
}

/** The trace alone, with no analysis left running. */
export async function loadTrace(input: Input, options: LoadOptions = {}) {
  const engine = await openEngine(input, options);
  engine.close();
  return engine.current?.trace as Trace;
}

export async function loadSummary(input: Input, options: LoadOptions = {}) {
  return (await openEngine(input, options)).query('summary', null);
}

/** A trace written straight to a builder. Give each process a rank. */
export function buildTrace(
  write: (builder: PartBuilder) => void,
  header: Partial<TraceHeader> = {},
  spool = MEMORY_SPOOL,
) {
  const builder = new PartBuilder(spool);
  write(builder);
  const { store = new MemoryStore() } = header;
  const sink = summarisingSink((page) => store.put(page));
  const records = joinParts([builder.finish()]).map(({ facts, lanes }) => ({
    ...facts,
    lanes: [...lanes.values()].map((lane) => sealLane(lane, MEMORY_SPOOL, sink)),
  }));
  const defaults = { format: 'rankline', title: 'built', facts: NO_FACTS, worldSize: null } as const;
  return assembleTrace({ ...defaults, findings: [], communicators: new Map(), ...header, store }, records);
}

/** Every call as an object, lane by lane, in recorded time. */
export function callsOf(trace: Trace) {
  return trace.lanes.flatMap((lane) => {
    const { texts } = lane.strings;
    const calls = [];
    for (const meta of lane.blocks) {
      const block = blockAt(trace, meta);
      const offsets = argOffsets(block.argLength);
      for (let i = block.carried; i < block.count; i++) {
        calls.push({
          rank: trace.processes[lane.process].rank,
          thread: lane.key,
          name: texts[block.name[i]],
          startNs: block.startNs[i] + lane.shiftNs,
          durationNs: block.durationNs[i],
          depth: block.depth[i],
          args: Object.fromEntries(
            decodeArgs(block.args, offsets[i], offsets[i + 1], texts).map((arg) => [arg.key, arg.value]),
          ),
          ops: [] as Record<string, number | string>[],
        });
      }
      const { call, kind, peer, tag, comm, bytes, request, count } = block.ops;
      for (let i = 0; i < count; i++) {
        if (call[i] < 0) continue;
        const row = call[i] < block.carried ? block.carriedRow[call[i]] : meta.firstRow + call[i] - block.carried;
        const place = isFileOp(kind[i])
          ? { path: texts[comm[i]] }
          : { peer: peer[i], tag: tag[i], comm: comm[i], request: request[i] };
        calls[row].ops.push({ kind: kind[i], bytes: bytes[i], ...place });
      }
    }
    return calls;
  });
}

/** Every marker, counter sample and step as an object, series by series, in recorded time. */
export function pointsOf(trace: Trace) {
  return trace.lanes.flatMap((lane) =>
    lane.series.flatMap(({ kind, name, blocks }) =>
      blocks.flatMap((meta) => {
        const { timeNs, value } = pointsAt(trace, meta);
        const common = {
          rank: trace.processes[lane.process].rank,
          thread: lane.key,
          kind,
          name: lane.strings.texts[name],
        };
        return Array.from(timeNs, (ns, i) => ({ ...common, timeNs: ns + lane.shiftNs, value: value[i] }));
      }),
    ),
  );
}

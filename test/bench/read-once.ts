// Given a folder, reads its trace on one thread, with no analysis, and prints what that took.

import { Pacer } from '../../src/base/pacer.ts';
import { listFiles } from '../../src/cli/list-files.ts';
import { nodeStorage } from '../../src/cli/node-storage.ts';
import { Load } from '../../src/engine/load/load.ts';
import { inlinePool } from '../../src/engine/load/pool.ts';
import { type Prepared, prepare } from '../../src/engine/load/prepare.ts';
import { Files } from '../../src/formats/files/files.ts';

const nextTurn = () => new Promise<void>((resolve) => setImmediate(resolve));
const platform = { storage: nodeStorage, startPool: () => inlinePool(nodeStorage), nextTurn, memoryBytes: Infinity };
const files = listFiles(process.argv[2]);

const before = process.cpuUsage();
const prepared = (await prepare(files, new Files(nodeStorage), {})) as Prepared;
const trace = await new Load(prepared, platform, { onProgress() {}, onRanks() {} }).run(new Pacer(nextTurn));
const { user, system } = process.cpuUsage(before);

const bytes = files.reduce((sum, { size }) => sum + size, 0);
const calls = trace.lanes.reduce((sum, lane) => sum + lane.callCount, 0);
console.log(JSON.stringify({ cpuMs: (user + system) / 1000, bytes, calls }));

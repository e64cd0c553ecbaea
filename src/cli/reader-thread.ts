import { type MessagePort, parentPort } from 'node:worker_threads';
import { expose, transfer } from 'comlink';
import nodeEndpoint from 'comlink/dist/umd/node-adapter.js';
import { readingThread } from '../engine/load/reading-thread.ts';
import { writeBatch } from './index/write-batch.ts';
import { nodeStorage } from './node-storage.ts';

const readerThread = { ...readingThread(nodeStorage, transfer), writeBatch };

export type ReaderThread = typeof readerThread;

expose(readerThread, nodeEndpoint(parentPort as MessagePort));

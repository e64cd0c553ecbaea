import { expose, transfer } from 'comlink';
import { readingThread } from '../src/engine/load/reading-thread.ts';
import { blobStorage } from './blob-storage.ts';

expose(readingThread(blobStorage, transfer));

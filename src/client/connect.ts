import type { Connection } from './connection.ts';
import { workerConnection } from './worker-connection.ts';

export async function connect(): Promise<Connection> {
  return workerConnection();
}

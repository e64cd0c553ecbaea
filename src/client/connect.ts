import type { Connection } from './connection.ts';
import { HttpEngine } from './http-engine.ts';
import { ServedConnection } from './served-connection.ts';
import { workerConnection } from './worker-connection.ts';

/** `rankline view TRACE` marks the page that it serves, and puts the token in its address. */
export async function connect(): Promise<Connection> {
  const route = document.querySelector<HTMLMetaElement>('meta[name="rankline-engine"]')?.content;
  const token = new URLSearchParams(location.search).get('token');
  if (!route || !token) return workerConnection();
  return new ServedConnection(new HttpEngine(new URL(route, location.href).href, token), workerConnection);
}

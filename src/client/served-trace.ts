import { SERVED_TRACE, type TraceHandle } from '../protocol/engine.ts';
import { handleOn } from './connection.ts';
import { HttpEngine } from './http-engine.ts';

/** `rankline view TRACE` marks the page that it serves, and puts the token in its address. Null for any other page. */
export function servedTrace(): TraceHandle | null {
  const route = document.querySelector<HTMLMetaElement>('meta[name="rankline-engine"]')?.content;
  const token = new URLSearchParams(location.search).get('token');
  if (!route || !token) return null;
  return handleOn(new HttpEngine(new URL(route, location.href).href, token), SERVED_TRACE);
}

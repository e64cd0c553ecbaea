// What a page knows of the `rankline view` that served it.
import { handleOn } from '../../client/connection.ts';
import { HttpEngine } from '../../client/http-engine.ts';
import { SERVED_TRACE, type TraceHandle } from '../../protocol/engine.ts';
import { withStorage } from '../state/storage.ts';

const TOKEN_KEY = 'rankline.token';

function routeOf(name: 'link' | 'engine'): string | null {
  const route = document.querySelector<HTMLMetaElement>(`meta[name="rankline-${name}"]`)?.content;
  return route ? new URL(route, location.href).href : null;
}

/**
 * The token comes in the printed address, and is kept for the tabs that a copied link opens. Storage belongs to one
 * host and port, where a cookie would also go to other users' servers on this machine.
 */
function token(): string {
  const given = new URLSearchParams(location.search).get('token');
  if (given) withStorage((storage) => storage.setItem(TOKEN_KEY, given));
  return given ?? withStorage((storage) => storage.getItem(TOKEN_KEY)) ?? '';
}

/** Null unless the server was started with a trace. */
export function servedTrace(): TraceHandle | null {
  const route = routeOf('engine');
  return route ? handleOn(new HttpEngine(route, token()), SERVED_TRACE) : null;
}

/** The runs that the server compares its trace with. Their ids follow that trace's. */
export function servedOthers(): TraceHandle[] {
  const count = Number(document.querySelector<HTMLMetaElement>('meta[name="rankline-compared"]')?.content ?? 0);
  return Array.from({ length: count }, (_, at) =>
    handleOn(new HttpEngine(routeOf('engine') ?? '', token()), SERVED_TRACE + 1 + at),
  );
}

/** This page's address, fit to be passed on: it never holds the token. */
export function addressToShare(): URL {
  const route = routeOf('link');
  if (!route) return new URL(location.href);
  const url = new URL(location.search, route);
  url.searchParams.delete('token');
  return url;
}

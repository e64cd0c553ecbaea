import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

/** Any port, since `ssh -L` may map it to another. */
const LOOPBACK_HOST = /^(localhost|127\.0\.0\.1|\[::1\])(:\d+)?$/i;

/** A foreign Host is a rebound DNS name, and a foreign Origin is another site's script. */
export function isFromOwnPage({ headers: { host, origin } }: IncomingMessage): boolean {
  return host !== undefined && LOOPBACK_HOST.test(host) && (origin === undefined || origin === `http://${host}`);
}

/** No cookie is used: the browser would send it to every other user's server on this machine too. */
export function hasToken(request: IncomingMessage, url: URL, token: string): boolean {
  const given = request.headers.authorization?.replace(/^Bearer /, '') ?? url.searchParams.get('token') ?? '';
  const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();
  return timingSafeEqual(digestOf(given), digestOf(token));
}

import { InputError } from '../base/errors.ts';
import type { PickedFile } from './connection.ts';

export interface DownloadedFile extends PickedFile {
  /** As it was asked for, so perhaps relative to the page. */
  address: string;
}

function addressOf(text: string): URL {
  let url: URL | undefined;
  try {
    url = new URL(text, location.href);
  } catch {}
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError(`${text}: ?trace= needs an http or https address`);
  return url;
}

/** A browser tells a page nothing about why a request failed, so this names the causes that are possible. */
function causeOfFailure(url: URL): string {
  if (location.protocol === 'https:' && url.protocol === 'http:')
    return 'a page that came over https may not read from http; use an https address';
  if (url.origin === location.origin) return 'the server cannot be reached, or the download broke off';
  return `the server cannot be reached, or it does not let this page read the file (CORS). It must send the header "Access-Control-Allow-Origin: ${location.origin}". Or download the file and drop it here`;
}

function nameOf({ pathname }: URL): string {
  const name = pathname.split('/').at(-1) || 'trace';
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

/** Fetches a file or an archive from a web server. */
export async function downloadTrace(address: string): Promise<DownloadedFile> {
  const url = addressOf(address);
  const fail = (): never => {
    throw new InputError(`${url.href}: ${causeOfFailure(url)}.`);
  };
  const response = await fetch(url).catch(fail);
  if (!response.ok)
    throw new InputError(
      `${url.href}: the server answered ${`HTTP ${response.status} ${response.statusText}`.trim()}.`,
    );
  return { address, path: nameOf(url), blob: await response.blob().catch(fail) };
}

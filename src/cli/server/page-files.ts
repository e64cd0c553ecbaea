import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../package-path.ts';

const MEDIA_TYPES = new Map([
  ['.html', 'text/html; charset=utf-8'],
  ['.js', 'text/javascript; charset=utf-8'],
  ['.css', 'text/css; charset=utf-8'],
  ['.json', 'application/json'],
  ['.svg', 'image/svg+xml'],
  ['.png', 'image/png'],
]);

export const BYTES_TYPE = 'application/octet-stream';

export interface Content {
  type: string;
  body: Uint8Array;
}

/** The built page by URL path. It is read once, so no request ever names a file on disk. */
export function pageFiles(routes: { link?: string; engine?: string; compared?: string } | null): Map<string, Content> {
  const folder = packagePath('dist/app');
  if (!existsSync(join(folder, 'index.html')))
    throw new InputError(`${folder}: the viewer is not built; run npm run build`);
  const files = new Map<string, Content>();
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' })) {
    if (!statSync(join(folder, name)).isFile()) continue;
    let body = readFileSync(join(folder, name));
    if (name === 'index.html') {
      const marks = Object.entries(routes ?? {}).map(
        ([key, route]) => `<meta name="rankline-${key}" content="${route}">`,
      );
      body = Buffer.from(body.toString().replace('<head>', `<head>${marks.join('')}`));
    }
    files.set(`/${name.replaceAll('\\', '/')}`, { type: MEDIA_TYPES.get(extname(name)) ?? BYTES_TYPE, body });
  }
  return files;
}

// npm runs this before it packs a checkout, which it also does to install from a git URL.
import { chmodSync, cpSync, existsSync, mkdirSync, readFileSync, realpathSync, unlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { run } from './run.mjs';

const VITE = 'node_modules/vite/bin/vite.js';
// A global install passes its settings on, and would leave the checkout without its build tools.
const LOCAL = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];

/** For `npm install -g GIT_URL`, npm links its temporary clone into place, unpacks through that link, and deletes the clone. */
function unlinkTemporaryClone() {
  const { npm_config_global_prefix: prefix, _PACOTE_NO_PREPARE_: isStillLinking } = process.env;
  if (!prefix || isStillLinking || !basename(process.cwd()).startsWith('git-clone')) return;
  const place = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules/rankline');
  if (!existsSync(place) || realpathSync(place) !== realpathSync('.')) return;
  unlinkSync(place);
  mkdirSync(place);
  // The link took the place of the dependencies that npm had already unpacked there.
  const { packages } = JSON.parse(readFileSync('package-lock.json', 'utf8'));
  for (const [path, { dev, link }] of Object.entries(packages))
    if (path.startsWith('node_modules/') && !dev && !link && existsSync(path))
      cpSync(path, join(place, path), { recursive: true });
}

if (!existsSync(VITE)) run('npm', ['ci', '--include=dev', '--ignore-scripts', '--silent', ...LOCAL]);
// Scripts read the package's name from the standard output of `npm pack`.
for (const part of [[], ['--ssr']]) run(process.execPath, [VITE, 'build', '--logLevel=error', ...part]);
chmodSync('dist/cli/rankline.js', 0o755);
unlinkTemporaryClone();

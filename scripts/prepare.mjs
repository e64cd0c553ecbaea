// npm runs this before it packs a checkout, which it also does to install from a git URL.
import { existsSync } from 'node:fs';
import { run } from './run.mjs';

// A global install passes its settings on, and would leave the checkout without its build tools.
const LOCAL = ['--global=false', '--location=project', `--prefix=${process.cwd()}`];

if (!existsSync('node_modules/vite')) run('npm', ['ci', '--include=dev', '--ignore-scripts', '--silent', ...LOCAL]);
// Scripts read the package's name from the standard output of `npm pack`.
for (const part of [[], ['--ssr']])
  run(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--logLevel=error', ...part]);

import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { scratchPath } from '../node-storage.ts';

/** Does nothing where there is no desktop. The address has been printed, so a failure needs no word. */
export function openBrowser(url: string): void {
  const { DISPLAY, WAYLAND_DISPLAY, SSH_CONNECTION } = process.env;
  const isLinux = process.platform !== 'darwin' && process.platform !== 'win32';
  if (SSH_CONNECTION || (isLinux && !DISPLAY && !WAYLAND_DISPLAY)) return;
  // Other users can read a command line, so the token goes in a private file.
  const page = `${scratchPath()}.html`;
  writeFileSync(
    page,
    `<!doctype html><meta http-equiv="refresh" content="0;url=${url}"><a href="${url}">Rankline</a>\n`,
  );
  const opener = isLinux ? 'xdg-open' : process.platform === 'darwin' ? 'open' : 'explorer';
  spawn(opener, [page], { stdio: 'ignore', detached: true })
    .on('error', () => {})
    .unref();
}

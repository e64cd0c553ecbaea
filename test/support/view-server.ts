import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { join, resolve } from 'node:path';

export const RANKLINE = join(resolve(import.meta.dirname, '../..'), 'dist/cli/rankline.js');

/** Starts the built `rankline view` on a free port, and waits for its address. */
export async function startView(args: string[], env = process.env) {
  const child = spawn(process.execPath, [RANKLINE, 'view', ...args, '--port', '0', '--no-open'], { env });
  let stderr = '';
  child.stderr.on('data', (chunk) => {
    stderr += chunk;
  });
  const exited = once(child, 'exit');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited.then(() => Promise.reject(new Error(stderr)))]);
  const stop = () => {
    child.kill();
    return exited;
  };
  return { url: new URL(String(line).trim()), pid: child.pid as number, stderr: () => stderr, stop };
}

/** Stands in for `ssh -L`: another loopback port that leads to the server, with a delay each way, and that can be cut. */
export async function startTunnel(url: URL, delayMs = 0) {
  const sockets = new Set<Socket>();
  const state = { isUp: true, bytesDown: 0 };
  const server = createServer((near) => {
    if (!state.isUp) return near.destroy();
    const far = connect(Number(url.port), '127.0.0.1');
    far.on('data', (chunk) => {
      state.bytesDown += chunk.length;
    });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('data', (chunk) => setTimeout(() => to.write(chunk), delayMs));
      from.on('error', () => {}).on('close', () => setTimeout(() => to.destroy(), delayMs));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const setUp = (isUp: boolean) => {
    state.isUp = isUp;
    if (!isUp) for (const socket of sockets) socket.destroy();
  };
  const close = () => {
    setUp(false);
    server.close();
  };
  return { url: `http://127.0.0.1:${(server.address() as AddressInfo).port}/${url.search}`, state, setUp, close };
}

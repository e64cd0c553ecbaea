import { hostname } from 'node:os';
import { Command, InvalidArgumentError } from 'commander';
import { InputError, messageOf } from '../../base/errors.ts';
import { TraceEngine } from '../../engine/trace-engine.ts';
import { type Engine, SERVED_TRACE } from '../../protocol/engine.ts';
import { DamagedIndex } from '../index/shard.ts';
import { nodePlatform } from '../node-platform.ts';
import { memoryOption, openInto, pickOption, type TraceFlags } from '../open-engine.ts';
import { openBrowser } from '../server/open-browser.ts';
import { serve } from '../server/server.ts';
import { plain } from '../terminal.ts';

const USUAL_PORT = 8642;
const ANY_PORT = 0;

interface ServeFlags extends TraceFlags {
  port?: number;
  open: boolean;
  compare?: string[];
}

function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65535)
    throw new InvalidArgumentError('A port is a number from 0 to 65535.');
  return Number(text);
}

/** When a query meets a damaged page of the index, the trace is opened again, which rebuilds that shard. */
async function selfMendingEngine(trace: string, flags: TraceFlags): Promise<Engine> {
  const engine = new TraceEngine(nodePlatform);
  let served = await openInto(engine, trace, flags);
  let mending: Promise<void> | null = null;
  const mend = async (damage: DamagedIndex): Promise<void> => {
    console.error(`rankline: ${plain(messageOf(damage))}`);
    const damaged = served;
    served = await openInto(engine, trace, flags);
    damaged.close();
  };
  return {
    async query(_id, kind, request, signal) {
      const tried = served;
      try {
        return await tried.query(kind, request, signal);
      } catch (error) {
        if (tried === served) {
          if (!(error instanceof DamagedIndex)) throw error;
          mending ??= mend(error).finally(() => {
            mending = null;
          });
          await mending;
        }
        return served.query(kind, request, signal);
      }
    },
  };
}

/** The trace, and after it those that it is compared with. */
async function engineOf(trace: string, flags: ServeFlags): Promise<Engine> {
  const engines = [await selfMendingEngine(trace, flags)];
  for (const other of flags.compare ?? []) engines.push(await selfMendingEngine(other, { memory: flags.memory }));
  return {
    async query(id, kind, request, signal) {
      if (!engines[id - SERVED_TRACE]) throw new InputError(`trace ${id} is not open`);
      return engines[id - SERVED_TRACE].query(id, kind, request, signal);
    },
  };
}

export function viewCommand(): Command {
  return new Command('view')
    .description('serve the viewer on this machine, and print its address')
    .argument('[trace]', 'a folder, a file or an archive')
    .option('--port <number>', `0 picks a free one (default: ${USUAL_PORT} if it is free)`, parsePort)
    .option('--no-open', 'do not start a browser')
    .option(
      '--compare <trace>',
      'show this run with the first; may be repeated',
      (other: string, others: string[] = []) => [...others, other],
    )
    .addOption(memoryOption())
    .addOption(pickOption())
    .addHelpText('after', '\nExample:\n  rankline view run/skel\n  rankline view /scratch/run --memory 1G --no-open')
    .action(async (trace: string | undefined, flags: ServeFlags) => {
      // Exiting, unlike being killed, removes the scratch files.
      for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => process.exit(0));
      if (trace === undefined && flags.compare) throw new InputError('--compare needs a trace to compare with');
      const engine = trace === undefined ? null : await engineOf(trace, flags);
      const { url, port } = await serve(
        engine,
        flags.port === undefined ? [USUAL_PORT, ANY_PORT] : [flags.port],
        flags.compare?.length,
      );
      console.log(url);
      console.error(
        `From another machine, first run: ssh -L ${port}:127.0.0.1:${port} ${hostname()}\nStop with Ctrl-C.`,
      );
      if (flags.open) openBrowser(url);
    });
}

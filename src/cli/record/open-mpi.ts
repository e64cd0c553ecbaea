// Open MPI passes hardly any variables to other nodes, and its ways of naming more exclude each other and the user's.
// But its launcher, however deep in a script, reads from the environment a command to put before every rank.
import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { BASH, EXEC_COMMAND, EXEC_SCRIPT } from './capture-library.ts';
import { shellWord } from './programs.ts';

/** For Open MPI 4 and 5. */
const AGENT_PARAMETERS = [
  { prefix: 'OMPI_MCA_', name: 'orte_fork_agent', file: '.openmpi/mca-params.conf' },
  { prefix: 'PRTE_MCA_', name: 'odls_base_exec_agent', file: '.prte/mca-params.conf' },
];

/** Runs the rank under rankline-exec, or as it is on a node that lacks Rankline. */
function agentScript(settings: Record<string, string>): string {
  const exports = Object.entries(settings).map(([name, value]) => `${name}=${shellWord(value)}`);
  return [
    'exec 63<&-',
    'RANKLINE_PROGRAM=$1; shift',
    // mpirun looks for a bare name under its --path, on PATH and in the current folder.
    '[ -z "$OMPI_exec_path" ] && type -P -- "$RANKLINE_PROGRAM" >/dev/null ||',
    'RANKLINE_PROGRAM=$(PATH=$OMPI_exec_path:$PATH:. type -P -- "$RANKLINE_PROGRAM" || echo "$RANKLINE_PROGRAM")',
    'set -- "$RANKLINE_PROGRAM" "$@"',
    `export ${exports.join(' ')}`,
    `[ -r ${shellWord(EXEC_SCRIPT)} ] && exec ${EXEC_COMMAND.map(shellWord).join(' ')} -- "$@"`,
    'echo "rankline: it is not installed on $HOSTNAME, so a rank there runs unrecorded" >&2',
    'exec -- "$@"',
  ].join('\n');
}

/** Open MPI splits its agent at spaces, and sends it through a remote shell in double quotes, so it is spelled in octal. */
function agentCommand(script: string): string {
  const escaped = script.replace(/[^\w./=-]/gu, (letter) =>
    [...Buffer.from(letter)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join(''),
  );
  return `${BASH} --norc -pc .\t<(printf\t'${escaped}') rankline`;
}

function configuredAgent(name: string, file: string): string | undefined {
  const path = join(homedir(), file);
  return existsSync(path)
    ? new RegExp(`^\\s*${name}\\s*=\\s*(.*\\S)`, 'm').exec(readFileSync(path, 'utf8'))?.[1]
    : undefined;
}

/** The variables that make Open MPI record every rank with these settings. The user's own agent runs inside ours. */
export function openMpiVariables(settings: Record<string, string>): Record<string, string> {
  if (!existsSync(BASH)) return {};
  const agent = agentCommand(agentScript(settings));
  return Object.fromEntries(
    AGENT_PARAMETERS.map(({ prefix, name, file }) => {
      const own = process.env[prefix + name] || configuredAgent(name, file);
      return [prefix + name, own ? `${agent} ${own}` : agent];
    }),
  );
}

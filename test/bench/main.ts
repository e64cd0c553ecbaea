// npm run bench [-- NAME...]
import { run } from '../../scripts/run.mjs';

/** Modules beside this one that export `run`. */
const BENCHMARKS: string[] = [
  'viewer',
  'peers',
  'pytorch',
  'lammps',
  'many-ranks',
  'many-names',
  'huge',
  'served',
  'readers',
  'capture',
  'stacks',
  'analysis',
  'tables',
  'skeleton',
];

const names = process.argv.length > 2 ? process.argv.slice(2) : BENCHMARKS;
const unknown = names.find((name) => !BENCHMARKS.includes(name));
if (unknown) throw new Error(`There is no benchmark "${unknown}". There are: ${BENCHMARKS.join(', ')}`);

run('npm', ['run', '--silent', 'build']);
for (const name of names) {
  console.log(`\n## ${name}`);
  await (await import(`./${name}.ts`)).run();
}

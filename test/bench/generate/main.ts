// npx tsx test/bench/generate/main.ts FORMAT RANKS EVENTS [FOLDER]
import { generated, generateInto } from './generated.ts';

const [format, ranks, events, folder] = process.argv.slice(2);
if (folder) await generateInto(format, Number(ranks), Number(events), folder);
console.log(folder ?? (await generated(format, Number(ranks), Number(events))));

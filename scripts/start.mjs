import { installNodePackages, run } from './run.mjs';

installNodePackages();
run('npm', ['run', 'build']);
run(process.execPath, ['dist/cli/rankline.js', 'view', ...process.argv.slice(2)]);

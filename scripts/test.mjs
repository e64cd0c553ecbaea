import { installNodePackages, run } from './run.mjs';
import { installSystemPackages, TEST_PACKAGES } from './system-packages.mjs';

installSystemPackages(TEST_PACKAGES);
installNodePackages();
run('npm', ['run', 'build']);
run('npx', ['vitest', 'run', ...process.argv.slice(2)]);

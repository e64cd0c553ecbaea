import { Command } from 'commander';
import { InputError } from '../../base/errors.ts';
import { packagePath } from '../package-path.ts';
import { captureLibrary } from '../record/capture-library.ts';

const SETTINGS: Record<string, { description: string; value: () => string }> = {
  cflags: {
    description: 'the compiler flag that finds rankline.h',
    value: () => `-I${packagePath('capture/include')}`,
  },
  lib: { description: 'the library to preload, which is built if need be', value: captureLibrary },
  pythonpath: {
    description: 'the folder that holds the Python module',
    value: () => packagePath('capture/bindings/python'),
  },
  julia: { description: 'the Julia file to include', value: () => packagePath('capture/bindings/julia/Rankline.jl') },
  fortran: {
    description: 'the Fortran module to compile with the program',
    value: () => packagePath('capture/bindings/fortran/rankline.f90'),
  },
};

export function configCommand(): Command {
  const command = new Command('config')
    .description("print what a program's build needs to make its own events")
    .addHelpText('after', '\nExample:\n  mpicc $(rankline config --cflags) app.c -o app')
    .action((flags: Record<string, boolean>) => {
      const asked = Object.keys(flags);
      if (asked.length === 0) throw new InputError(`config: give one of --${Object.keys(SETTINGS).join(', --')}`);
      for (const name of asked) process.stdout.write(`${SETTINGS[name].value()}\n`);
    });
  for (const [name, { description }] of Object.entries(SETTINGS)) command.option(`--${name}`, description);
  return command;
}

/** Fortran's `__solver_MOD_step`, `solver_mp_step_` and `step_` are `solver::step` and `step`. `file` may be empty. */
export function readableFortran(name: string, file: string): string {
  const inModule =
    /^__(\w+?)_MOD_(\w+)$/.exec(name) ?? /^([a-z]\w*?)_mp_(\w+)_$/.exec(name) ?? /^_QM(\w+?)P(\w+)$/.exec(name);
  if (inModule) return `${inModule[1]}::${inModule[2]}`;
  if (name === 'MAIN__') return 'MAIN';
  return (file === '' || /\.f(or|pp|\d\d)?$/i.test(file)) && /^[a-z][a-z0-9_]*_$/.test(name) ? name.slice(0, -1) : name;
}

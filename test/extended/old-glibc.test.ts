import { execFileSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { loadSummary } from '../support/load.ts';
import { EXEC, ROOT, removeScratch, run, scratch } from '../support/mpi.ts';
import { condaPrefix } from './tools.ts';

afterAll(removeScratch);

test("the library that is built here records under glibc 2.17's own loader", async () => {
  const root = join(condaPrefix('sysroot_linux-64=2.17'), 'x86_64-conda-linux-gnu/sysroot');
  const cwd = scratch();
  const code = 'int main(void) { rankline_event(7, 1); fclose(fopen("out", "w")); puts(gnu_get_libc_version()); }';
  writeFileSync(
    join(cwd, 'old.c'),
    `#include <gnu/libc-version.h>\n#include <rankline.h>\n#include <stdio.h>\n${code}`,
  );
  const old = [`--sysroot=${root}`, `-B${root}/usr/lib64`, `-L${root}/usr/lib64`, `-L${root}/lib64`];
  execFileSync('cc', [...old, `-I${ROOT}/capture/include`, 'old.c', '-o', 'old', '-ldl'], { cwd });
  const loader = [`${root}/lib64/ld-linux-x86-64.so.2`, '--library-path', `${root}/lib64`];
  const job = await run([EXEC, '--hook-dlsym', '-o', 'run', ...loader, './old'], { cwd });
  expect(job).toEqual({ status: 0, stdout: '2.17\n', stderr: '' });
  expect(await loadSummary(join(cwd, 'run'))).toMatchObject({
    markers: { 7: { count: [1] } },
    calls: { fopen: { count: [1] } },
  });
}, 600_000);

// Random MPI programs. All ranks take their parts of the same steps in the same order, so none can hang.
import fc from 'fast-check';

export interface Style {
  /** Receives may name any source or any tag, where only one message can fit. */
  wildcards: boolean;
  /** Sends may come before their receives are posted, which only buffering makes safe. */
  earlySends: boolean;
}

const step = fc.record({
  shape: fc.constantFrom('pair', 'pair', 'burst', 'burst', 'gather', 'collective', 'split', 'cancel', 'work', 'early'),
  picks: fc.array(fc.nat(1000), { minLength: 12, maxLength: 12 }),
});

export function programs({ wildcards, earlySends }: Style, maxSteps = 25) {
  return fc
    .tuple(fc.integer({ min: 2, max: 6 }), fc.array(step, { minLength: 3, maxLength: maxSteps, size: 'max' }))
    .map(([size, steps]) => {
      const lines = Array.from({ length: size }, (): string[] => []);
      // A receive for any tag could take a send that was meant to be cancelled.
      const hasAnyTags = wildcards && size % 2 === 0;
      const everyone = [...lines.keys()];
      // For each communicator id, its disjoint member lists. Id 1 is MPI_COMM_SELF, and is not used.
      const comms = [[everyone], [everyone]];
      for (const [number, { shape, picks }] of steps.entries()) {
        const pick = <Item>(index: number, items: Item[]) => items[picks[index] % items.length];
        const id = pick(
          0,
          [...comms.keys()].filter((one) => one !== 1),
        );
        const members = pick(1, comms[id]);
        const [from, to] = [
          picks[2] % members.length,
          (picks[2] + 1 + (picks[3] % Math.max(1, members.length - 1))) % members.length,
        ];
        const [sender, receiver] = [lines[members[from]], lines[members[to]]];
        const on = (tag: number | string, more = '') => `tag=${tag}, comm=${id}${more}`;
        const source = (index: number) => (wildcards && picks[index] % 3 === 0 ? 'any' : from);
        if (shape === 'work') sender.push(`work(${picks[4] * 1000})`);
        if (shape === 'split') {
          const colours = everyone.map((rank) => picks[4 + rank] % 2);
          for (const rank of everyone) lines[rank].push(`Split(${colours[rank]})`);
          comms.push(
            [0, 1]
              .map((colour) => everyone.filter((rank) => colours[rank] === colour))
              .filter((list) => list.length > 0),
          );
        }
        if (shape === 'collective') {
          const call = pick(4, ['Barrier', 'Allreduce', 'Bcast', 'Reduce', 'Iallreduce']);
          for (const rank of members)
            lines[rank].push(`${call}(${from}, comm=${id})${call === 'Iallreduce' ? ' Waitall' : ''}`);
        }
        if (from === to) continue;
        if (shape === 'pair') {
          sender.push(
            `${pick(4, ['Send', 'Ssend', 'Bsend'])}(${to}, ${on(picks[5] % 2, pick(6, ['', ', bytes=1e6']))})`,
          );
          receiver.push(`Recv(${from}, ${on(hasAnyTags && picks[7] % 2 ? 'any' : picks[5] % 2)})`);
        } else if (shape === 'burst') {
          // Several messages on one channel, completed in any order. The tag is this step's own.
          for (const index of [4, 5, 6]) {
            sender.push(`Isend(${to}, ${on(10 + number, `, bytes=${index}`)})`);
            receiver.push(`Irecv(${source(index)}, ${on(10 + number)})`);
          }
          sender.push('Waitall');
          receiver.push(pick(7, ['Waitall', `Wait(${picks[8]}) Wait(${picks[9]}) Wait`, 'Waitany Waitany Waitany']));
        } else if (shape === 'gather') {
          for (const [place, rank] of members.entries()) {
            if (place === to) continue;
            lines[rank].push(`work(${picks[4 + place] * 100}) Send(${to}, ${on(10 + number)})`);
            receiver.push(`Recv(${wildcards ? 'any' : place}, ${on(10 + number)})`);
          }
        } else if (shape === 'cancel') {
          receiver.push(`Irecv(${source(4)}, ${on(999)}) Cancel Wait`);
          if (!hasAnyTags) sender.push(`Issend(${to}, ${on(998)}) Cancel Wait`);
        } else if (shape === 'early' && earlySends) {
          sender.push(`Send(${to}, ${on(10 + number)})`);
          const [before, after] = pick(4, [
            [`Recv(${to}, ${on(10 + number)})`, `Send(${from}, ${on(10 + number)})`],
            [`Send(${to}, ${on(500 + number)})`, `Recv(${from}, ${on(500 + number)})`],
            ['', ''],
          ]);
          sender.push(before);
          receiver.push(after, `Recv(${from}, ${on(10 + number)})`);
        }
      }
      return lines.map((line) => line.join(' '));
    });
}

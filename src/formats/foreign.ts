// Files that Rankline does not read, and what their owner can do.
import type { SeenFile } from './reader.ts';

interface Foreign {
  matches(seen: SeenFile): boolean;
  /** Follows the file's path. */
  advice: string;
}

function startsWith(...magic: number[]): Foreign['matches'] {
  return ({ head }) => magic.every((byte, i) => head[i] === byte);
}

export function isUtf16(seen: SeenFile): boolean {
  return startsWith(0xff, 0xfe)(seen) || startsWith(0xfe, 0xff)(seen);
}

function isSqlite({ headText }: SeenFile): boolean {
  return headText.startsWith('SQLite format 3');
}

/** The log's version as text, and then its magic number. */
function isDarshan({ head, headText }: SeenFile): boolean {
  return /^\d\.\d\d\0/.test(headText) && head[8] === 0x37 && head[9] === 0x35 && head[10] === 0x64;
}

const UNPACK = 'unpack it first';

/** The first that matches a file describes it. */
const FOREIGN: Foreign[] = [
  { matches: startsWith(0xfd, 0x37, 0x7a, 0x58), advice: `is packed with xz; ${UNPACK}` },
  { matches: startsWith(0x28, 0xb5, 0x2f, 0xfd), advice: `is packed with zstd; ${UNPACK}` },
  { matches: startsWith(0x42, 0x5a, 0x68), advice: `is packed with bzip2; ${UNPACK}` },
  { matches: startsWith(0x37, 0x7a, 0xbc, 0xaf), advice: `is packed with 7-Zip; ${UNPACK}` },
  {
    matches: isUtf16,
    advice: 'is UTF-16 text. Save it as UTF-8: `iconv -f UTF-16 -t UTF-8 FILE > NEW`',
  },
  { matches: ({ headText }) => /^\s*\[\s*\]?\s*$/.test(headText), advice: 'is empty: its list holds no events' },
  {
    matches: ({ headText }) =>
      /^\s*[^\s[{]/.test(headText) && /\n\s*[[{][\s\S]*"(traceEvents|ts|timestamp)"\s*:/.test(headText),
    advice: 'has other text before its JSON; remove the lines above the first bracket',
  },
  {
    matches: (seen) =>
      /\.(nsys-rep|qdrep|qdstrm)$/.test(seen.name) || seen.headText.startsWith('NVIDIA Tegra Profiler Report'),
    advice:
      'is an Nsight Systems report. `nsys` exports no format that Rankline reads; record the job with ' +
      "`rankline record`, or with PyTorch's profiler",
  },
  {
    matches: ({ name }) => name.endsWith('.ncu-rep'),
    advice: 'is an Nsight Compute report, which holds no timeline',
  },
  {
    matches: ({ name }) => name.endsWith('.xplane.pb'),
    advice:
      'is an XLA profile (XPlane). Open the .trace.json.gz that JAX and TensorFlow write beside it; ' +
      'JAX also writes one with `jax.profiler.trace(DIR, create_perfetto_trace=True)`',
  },
  {
    matches: (seen) =>
      /\.rocpd$|_(kernel|hip_api|hsa_api|memory_copy|marker_api)_trace\.csv$/.test(seen.name) ||
      (isSqlite(seen) && (seen.name.endsWith('_results.db') || seen.headText.includes('rocpd_'))) ||
      seen.headText.includes('"rocprofiler-sdk-tool"'),
    advice:
      "is rocprofv3's own output. `rocpd convert -i DATABASE --output-format otf2` turns its database into OTF2; " +
      'or record with `rocprofv3 --output-format otf2`',
  },
  {
    matches: isSqlite,
    advice: 'is an SQLite database, such as an export of Nsight Systems, which Rankline does not read',
  },
  {
    // Every packet is field 1 of the trace, and so starts with the byte 10.
    matches: ({ name, head }) =>
      /\.(pftrace|perfetto-trace|perfetto)$/.test(name) ||
      (/\.(proto|pb|trace)$/.test(name) && head[0] === 10 && head.some((byte) => byte < 9)),
    advice: "is a Perfetto protobuf trace. Perfetto's `traceconv json FILE trace.json` turns it into Chrome JSON",
  },
  {
    matches: ({ name }) => /\.trc$|^(events\.\d+|tau)\.edf$/.test(name),
    advice:
      "is part of TAU's binary trace. In its folder, `tau_treemerge.pl` and then " +
      '`tau_trace2json tau.trc tau.edf -chrome -ignoreatomic -o trace.json` turn it into Chrome JSON',
  },
  {
    matches: ({ headText }) => /^\d+ templated_functions/.test(headText),
    advice: 'is a TAU profile, which holds no timeline. Record with `TAU_TRACE=1 TAU_TRACE_FORMAT=otf2`',
  },
  {
    matches: ({ name }) => /\.mpits?$/.test(name),
    advice: "is Extrae's output before merging. `mpi2prv -f TRACE.mpits -o trace.prv` turns it into a Paraver trace",
  },
  {
    matches: ({ name }) => name.endsWith('.cubex'),
    advice: 'is a Score-P profile, which holds no timeline. Record with `SCOREP_ENABLE_TRACING=true`',
  },
  {
    matches: (seen) => /\.darshan(_partial)?$/.test(seen.name) || isDarshan(seen),
    advice:
      'is a Darshan log, which no command turns into a trace that Rankline reads. ' +
      '`rankline record` records the file I/O of every rank',
  },
];

/** Null for a file of no known kind. */
export function adviceOn(seen: SeenFile): string | null {
  const foreign = FOREIGN.find(({ matches }) => matches(seen));
  return foreign ? `${seen.file.path} ${foreign.advice}` : null;
}

/** A place in the traced program's code. Texts that the trace does not give are empty, and numbers 0. */
export interface Frame {
  function: string;
  file: string;
  line: number;
  /** The program or library that holds the code. */
  module: string;
  /** Within the module. */
  address: number;
  /** It belongs to MPI, a language binding or a language's runtime, and so is passed over in search of a call's site. */
  isRuntime: boolean;
  /** Which build of the module ran. A frame has this only until its names are looked up. */
  build?: string;
}

const RUNTIME_MODULE = new RegExp(
  `^(${[
    'libmpi(ch|fort|cxx|chfort|chcxx|gf)?(_(mpifh|usempi|cxx|abi|java|cray|gnu|intel|nvidia|aocc|amd|ibm|mt|gtl)\\w*)?[.-].*',
    'lib(open-pal|open-rte|pmix|mca_common|fabric|uc[pts]|psm2?|pmi2?|event|hwloc|ibverbs|rdmacm)([_.-].*)?',
    'mca_.*\\.so',
    'MPI\\..*\\.so',
    'libboost_mpi\\..*',
    'lib(rankline|c|pthread|dl|rt|m|gcc_s|stdc\\+\\+|c\\+\\+|gfortran|ifcoremt|ifcore|flang|gomp|omp|iomp5|ffi)([.-].*)?',
    'ld-linux.*|linux-vdso.*',
  ].join('|')})$`,
);

/** For traces that do not name modules. */
const MPI_FUNCTION = /^(P?MPI[XRD]?_[A-Z]|ompi_|pmpi_)/;

/** Bindings and standard streams that are compiled into the program. */
const RUNTIME_FUNCTION = /^(MPI::|boost::mpi::|mpl::|std::|__gnu_cxx::|_start$)/;

/** Inline wrappers, such as the fortified `fprintf`, and Python's installed packages. */
const RUNTIME_FILE = /^\/usr\/include\/|\/(site|dist)-packages\/|\/lib(64)?\/python\d[\d.]*t?\/|^<frozen /;

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Fills in what a reader does not know of a frame. */
export function frameOf(known: Partial<Frame>): Frame {
  const { function: name = '', file = '', line = 0, module = '', address = 0 } = known;
  const isRuntime =
    known.isRuntime ??
    (RUNTIME_MODULE.test(baseName(module)) ||
      (module === '' && MPI_FUNCTION.test(name)) ||
      RUNTIME_FUNCTION.test(name) ||
      RUNTIME_FILE.test(file));
  return { function: name, file, line, module, address, isRuntime, ...(known.build && { build: known.build }) };
}

/** The function's name or, where it has none, `libfoo.so+0x1a2b`. */
export function functionOf({ function: name, module, address }: Frame): string {
  return name || `${module ? `${baseName(module)}+` : ''}0x${address.toString(16)}`;
}

/** The name under which a frame's time is summed. All that has no name in a module goes together, as `[libfoo.so]`. */
export function groupOf(frame: Frame): string {
  return frame.function || !frame.module ? functionOf(frame) : `[${baseName(frame.module).replace(/^\[|\]$/g, '')}]`;
}

/** `exchange (halo.c:88)`, or the function alone. */
export function describeFrame(frame: Frame): string {
  return frame.file ? `${functionOf(frame)} (${lineOf(frame)})` : functionOf(frame);
}

/** `halo.c:88`, or empty. */
export function lineOf({ file, line }: Frame): string {
  return file && line ? `${baseName(file)}:${line}` : baseName(file);
}

/** In a stripped program `_start` has no name, and is known by standing outermost and calling the C library. */
function isOwn(frame: Frame, index: number, frames: readonly Frame[]): boolean {
  return !frame.isRuntime && !(index === 0 && frame.function === '' && /(^|\/)libc[.-]/.test(frames[1]?.module ?? ''));
}

/** Of frames given outermost first, the index of the innermost that is the program's own; -1 for none. */
export function siteIndexOf(frames: readonly Frame[]): number {
  const own = frames.findLastIndex(isOwn);
  // A Python program may itself be an installed package.
  return own >= 0 ? own : frames.findLastIndex(({ file }) => file.includes('-packages/'));
}

/** Less the start-up code around the program's outermost frame. */
export function withoutStartup(frames: readonly Frame[]): Frame[] {
  const first = frames.findIndex(isOwn);
  return frames.slice(Math.max(0, first));
}

/** From the program's outermost frame to the site. */
export function programFramesOf(frames: readonly Frame[]): Frame[] {
  return withoutStartup(frames.slice(0, siteIndexOf(frames) + 1));
}

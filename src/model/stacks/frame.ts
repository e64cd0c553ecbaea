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
}

const RUNTIME_MODULE = new RegExp(
  `^(${[
    'lib(mpi|mpich|mpifort|mpicxx|mpichfort|mpichcxx|mpigf|pmpi|impi)([_.-].*)?',
    'lib(open-pal|open-rte|pmix|mca_common|fabric|uc[pts]|psm2?|pmi2?|event|hwloc|ibverbs|rdmacm)([_.-].*)?',
    'mca_.*\\.so',
    'MPI\\..*\\.so',
    'lib(rankline|c|pthread|dl|rt|m|gcc_s|stdc\\+\\+|c\\+\\+|gfortran|ifcoremt|ifcore|flang|gomp|omp|iomp5|ffi)([.-].*)?',
    'ld-linux.*|linux-vdso.*',
  ].join('|')})$`,
);

/** MPI and its bindings where they are linked into the program, and the standard streams where they are inlined. */
const RUNTIME_FUNCTION = /^(P?MPI[XRD]?_[A-Z]|ompi_|p?mpi_\w+_$|MPI::|boost::mpi::|mpl::|std::|__gnu_cxx::|_start$)/;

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
    (RUNTIME_MODULE.test(baseName(module)) || RUNTIME_FUNCTION.test(name) || RUNTIME_FILE.test(file));
  return { function: name, file, line, module, address, isRuntime };
}

/** The function's name or, where it has none, `libfoo.so+0x1a2b`. */
export function functionOf({ function: name, module, address }: Frame): string {
  return name || `${module ? `${baseName(module)}+` : ''}0x${address.toString(16)}`;
}

/** `halo.c:88`, or empty. */
export function lineOf({ file, line }: Frame): string {
  return file && line ? `${baseName(file)}:${line}` : baseName(file);
}

/** Of frames given outermost first, the index of the innermost that is the program's own; -1 for none. */
export function siteIndexOf(frames: readonly Frame[]): number {
  return frames.findLastIndex(({ isRuntime }) => !isRuntime);
}

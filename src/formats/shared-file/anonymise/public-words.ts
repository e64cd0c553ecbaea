// What is known to be public. Anything else may be private, however harmless it looks.
import OWN_WORDS from './own-words.json' with { type: 'json' };
import { coreOf } from './words.ts';

const wordSet = (text: string): Set<string> => new Set(text.trim().split(/\s+/));

/** Every word of Rankline's own sentences and labels; `npm run generate` collects them. */
const OWN = new Set<string>(OWN_WORDS);

/** Functions of the C library, and words that say nothing of the program that uses them. */
const COMMON = wordSet(`
  open open64 openat creat close read write pread pwrite pread64 pwrite64 readv writev preadv pwritev lseek lseek64 fsync
  fdatasync fopen fopen64 fclose fread fwrite fgets fputs fputc fgetc fprintf fscanf fflush fseek ftell getline printf
  puts sendfile copy_file_range stat fstat unlink mkdir mmap munmap malloc calloc realloc free memcpy memmove memset
  sleep usleep nanosleep clock_nanosleep clock_gettime sched_yield poll select epoll_wait syscall clone clone3 fork exit
  abort raise pause main _start start_thread __libc_start_main __libc_start_call_main sin cos exp log pow sqrt
  send recv receive wait barrier step thread stream rank mpi omp cpu gpu i/o states master worker task`);

/** Further parts of the names in MPI, OpenMP, PAPI, CUDA, HIP, NCCL and PyTorch. */
const RUNTIME_PARTS = wordSet(`
  mpi pmpi mpix mpir mpid mpidi ompi opal pml ob1 btl ucx ucp coll progress errhandler keyval attr info pset psend precv
  pready parrived f2c c2f f08 int uint char wchar float double complex bool byte packed long short unsigned signed real
  integer logical character precision aint t prod land lor lxor band bor bxor maxloc minloc
  2complex 2double 2int 2integer 2real alloc allocate append appnum atomicity bottom c2f08 commutative congruent cur
  current cvar cxx cyclic darg darray dec dflt diff displacement distribute enum exclusive external f082c f082f f2f08
  fatal funneled global grequest guided hw ident included invalid iread iwrite lastcode lastusedcode lookup main nkeys
  nocheck noprecede noput nostore nosucceed nthkey pcontrol position preallocate publish pvar raccumulate rdonly rdwr
  register resized rget rput seek separate serialized similar single subarray subversion success typeclass unequal
  unguided unified unique universe unpublish unweighted valuelen wronly
  pthread mutex cond lock unlock join gomp omp kmp kmpc parallel implicit critical
  papi tot ins cyc ref l1 l2 l3 dcm icm tcm ldm stm dca br msp cn ucn ld sr fp dp sp ops vec res stl tlb dm im
  cuda cu hip nccl rccl dev device launch kernel memcpy memset malloc async synchronize stream event record query ex
  ring tree ll ll128 simple generic work elem f16 f32 f64 bf16 u8 u32 u64 i8 i32 i64 half all reduce gather broadcast
  comm args storage 4096ul nvls collnet direct chain base coalesced into tensor
  aten c10d gloo profiler autograd engine evaluate function backward forward add addmm mm bmm matmul mul div sub linear
  conv1d conv2d conv3d convolution relu gelu sigmoid softmax dropout batch layer norm pool2d embedding bag cat stack view
  reshape transpose permute expand squeeze unsqueeze slice select narrow strided contiguous clone copy detach empty zeros
  ones zero fill like item resize index to as`);

const RUNTIME_NAME =
  /^_*(p?mpi[a-z]{0,2}|ompi|opal|ucp|pthread|g?omp|kmpc?|papi|cuda|cu|hip|[nr]ccl|aten|c10d|gloo|profiler)(?![a-z])/;
const RUNTIME_LIBRARY =
  /^lib(c|m|pthread|gomp|mpi|mpich|mpi_mpifh|mpifort|open-pal|gfortran|stdc\+\+|uc[pts])\.so(\.\d+)*$/;

/** 12, -1.5e3, 1,200, 40%, 2.1x, 3/4, 0x1f, #7, and lists of ranks; but no IP address. */
const NUMBER = /^(#?[-+]?\d+(\.\d+)?(e[-+]?\d+)?[%x×]?|\d+([,-]\d+)+|\d+\/\d+|0x[\da-f]+|)$/;

function isOwn(word: string): boolean {
  return OWN.has(word) || OWN.has(word.replace(/s$/, ''));
}

/** A known prefix is not enough, since users write `MPI_my_solver` too. */
function isRuntimeName(word: string): boolean {
  const spaced = word.replace(/([a-z\d])([A-Z])/g, '$1_$2').toLowerCase();
  const isKnown = (part: string): boolean =>
    /^((u?int|integer|real|complex|logical)?\d*)$/.test(part) || RUNTIME_PARTS.has(part) || isOwn(part);
  return RUNTIME_NAME.test(spaced) && spaced.split(/[_#(<>*]|::?/).every(isKnown);
}

/** For the words of texts that users write: the names of regions, markers and functions, and notes. */
export function isPublicWord(word: string): boolean {
  const core = coreOf(word);
  const lower = core.toLowerCase();
  const halves = lower.split('/');
  const isCommon = COMMON.has(lower) || (halves.length === 2 && halves.every((half) => COMMON.has(half)));
  return NUMBER.test(lower) || isCommon || RUNTIME_LIBRARY.test(core) || isRuntimeName(core);
}

/** As PyTorch spells a collective in a kernel's arguments, such as `_allgather_base`. */
const COLLECTIVE_NAME = /^_?(all_?gather|all_?reduce|all_?to_?allv?|reduce_?scatter)(_(base|into|tensor|coalesced))*$/;

/** For the words of texts that Rankline or a tracing tool writes: findings, labels, arguments. */
export function isPublicTerm(word: string): boolean {
  return isPublicWord(word) || COLLECTIVE_NAME.test(word) || isOwn(coreOf(word).toLowerCase());
}

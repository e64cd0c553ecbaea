import { CallKind } from '../../model/call-kind.ts';

/** What a record's `cat` says. */
export interface Category {
  /** Null for a kernel, whose name decides. */
  kind: CallKind | null;
  isOnStream: boolean;
  /** PyTorch repeats an annotation on each stream, over the kernels that were launched inside it. */
  isAnnotationCopy: boolean;
  /** The profiler's own span, which starts with its warm-up, long before the first event. */
  isProfilerSpan: boolean;
  /** Its flows stay within a process, and each process numbers them anew. */
  hasLocalFlows: boolean;
}

const KINDS: [category: RegExp, CallKind | null][] = [
  [/^(posix|stdio)$/i, CallKind.fileIo],
  [/^((cuda|hip|xpu|mtia)_(runtime|driver|sync)|runtime)$/i, CallKind.runtime],
  [/^(gpu_)?mem(cpy|set)$/i, CallKind.gpuCopy],
  [/^(kernel|mtia_ccp_events)$/i, null],
];

export function categoryOf(text: string): Category {
  const known = KINDS.find(([pattern]) => pattern.test(text));
  return {
    kind: known ? known[1] : CallKind.region,
    isOnStream: /^(kernel|(gpu_)?mem(cpy|set)|cuda_sync|mtia_ccp_events)$/i.test(text),
    isAnnotationCopy: text === 'gpu_user_annotation',
    isProfilerSpan: text === 'Trace',
    hasLocalFlows: /^(ac2g|async(_cpu_to)?_gpu|fwdbwd|forward_backward|DataFlow)$/.test(text),
  };
}

/** RCCL's kernels mostly have NCCL's names. Fused kernels may merely have `allreduce` in theirs, and do compute. */
const COMMUNICATION_KERNEL =
  /^(void )?(\w+::)*([nr]ccl\w*Kernel|msccl\w*Kernel)|^(all-reduce|all-gather|reduce-scatter|all-to-all|collective-permute)/i;

/** For the name of anything that ran on a GPU. */
export function gpuKindOf(name: string): CallKind {
  if (COMMUNICATION_KERNEL.test(name)) return CallKind.gpuCommunication;
  if (/^<?(barrier|marker|event_(record|wait))\b/i.test(name)) return CallKind.runtime;
  const isCopy = /^(mem(cpy|set)|Copy(Host|Device)To|FillBuffer|dma_request|__amd_rocclr_(copy|fill)Buffer)/i.test(
    name,
  );
  return isCopy ? CallKind.gpuCopy : CallKind.gpuCompute;
}

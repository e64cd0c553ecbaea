export interface SkeletonQueries {
  /**
   * Starts to write a C program that behaves as the run did. Take its files with `convertedChunks`. `hasNames` adds
   * each call's function and line as a comment. The sentences say how to run it, and what it leaves out.
   */
  startSkeleton(request: { hasNames: boolean; asZip: boolean }): { id: number; facts: string[]; departures: string[] };
}

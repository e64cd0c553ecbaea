// Uses each of Caliper's macros and annotation classes once or twice.
#include <caliper/cali.h>
#include <mpi.h>

static void solve() {
  CALI_CXX_MARK_FUNCTION;
  CALI_CXX_MARK_SCOPE("scope");
  MPI_Barrier(MPI_COMM_WORLD);
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  CALI_MARK_PHASE_BEGIN("phase");
  CALI_CXX_MARK_LOOP_BEGIN(outer, "steps");
  for (int i = 0; i < 2; i++) {
    CALI_CXX_MARK_LOOP_ITERATION(outer, i);
    solve();
  }
  CALI_CXX_MARK_LOOP_END(outer);
  CALI_MARK_PHASE_END("phase");

  CALI_MARK_LOOP_BEGIN(plain, "sweeps");
  CALI_MARK_ITERATION_BEGIN(plain, 0);
  CALI_MARK_COMM_REGION_BEGIN("halo");
  CALI_MARK_COMM_REGION_END("halo");
  CALI_MARK_ITERATION_END(plain);
  CALI_MARK_LOOP_END(plain);

  cali::Annotation stage("stage");
  stage.begin("read");
  stage.set("write");
  stage.end();
  {
    cali::Annotation::Guard flag(cali::Annotation("flag").begin());
    cali::Annotation::Guard level(cali::Annotation("level").begin(3));
  }
  cali::Annotation("size").set(100);
  cali_begin_string_byname("kernel", "fft");
  cali_end_byname("kernel");
  return MPI_Finalize();
}

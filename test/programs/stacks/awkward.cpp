// What a sampler must survive: exceptions, libraries that come and go, coroutines, short threads, deep recursion, wrong
// unwind tables, and children. It prints the same with and without the recorder.
#include <dlfcn.h>
#include <mpi.h>
#include <sys/wait.h>
#include <ucontext.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <stdexcept>
#include <thread>
#include <vector>

#define KEEP __attribute__((noipa))
static volatile long sink;
static ucontext_t outside, coroutine;

KEEP static void in_coroutine() {
  for (;;) {
    for (int i = 0; i < 20000; i++) sink = sink + 1;
    MPI_Barrier(MPI_COMM_SELF);
    swapcontext(&coroutine, &outside);
  }
}

KEEP static void recurse(int depth) {
  if (depth == 0) {
    int value = 0;
    MPI_Bcast(&value, 1, MPI_INT, 0, MPI_COMM_SELF);
    throw std::runtime_error("bottom");
  }
  recurse(depth - 1);
  sink = sink + 1;
}

// Its table says that its frame is a gigabyte long, and then that it is found from a register that holds rubbish.
extern "C" void misdescribed();
#if defined(__x86_64__)
asm(".text\nmisdescribed: .cfi_startproc\n push %rbp\n .cfi_def_cfa_offset 1073741824\n mov $100000, %ecx\n1: dec %ecx\n jnz 1b\n"
    "movabs $0x7ffffffff000, %rbp\n .cfi_def_cfa %rbp, 16\n mov $100000, %ecx\n2: dec %ecx\n jnz 2b\n call from_misdescribed\n"
    "pop %rbp\n ret\n .cfi_endproc");
#else
void misdescribed() {}
#endif

extern "C" KEEP void from_misdescribed() {
  MPI_Barrier(MPI_COMM_SELF);
  sink = sink + 1;
}

int main(int argc, char **argv) {
  MPI_Init(&argc, &argv);
  std::vector<char> stack(1 << 17);
  getcontext(&coroutine);
  coroutine.uc_stack = {stack.data(), 0, stack.size()};
  makecontext(&coroutine, in_coroutine, 0);
  for (int round = 0; clock() < atof(argv[1]) * CLOCKS_PER_SEC || round < 20; round++) {
    try {
      recurse(round % 20 == 0 ? 400 : round % 30);
    } catch (const std::exception &) {
    }
    swapcontext(&outside, &coroutine);
    misdescribed();
    void *plugin = dlopen(argv[2], RTLD_NOW);
    ((void (*)())dlsym(plugin, "run"))();
    dlclose(plugin);
    std::thread([] { fclose(fopen("touched", "w")); }).join();
  }
  int status;
  if (fork() == 0) raise(SIGTERM);
  wait(&status);
  printf("child ended by %d, shell gave %d\n", WTERMSIG(status), system("exit 3") >> 8);
  MPI_Finalize();
}

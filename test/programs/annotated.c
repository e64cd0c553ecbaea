/* A program that is annotated for Extrae and Caliper; as a library, a stand-in for those two that reports each call. */
#include <stdio.h>

#ifdef LIBRARY
void Extrae_init(void) { puts("init"); }
void Extrae_event(unsigned type, unsigned long long value) { printf("event %u %llu\n", type, value); }
void Extrae_nevent(unsigned count, unsigned *types, unsigned long long *values) {
  for (unsigned i = 0; i < count; i++) Extrae_event(types[i], values[i]);
}
void Extrae_define_event_type(unsigned *type, char *name, unsigned *count, unsigned long long *values, char **names) {}
void cali_begin_region(const char *name) { printf("begin %s\n", name); }
void cali_end_region(const char *name) { printf("end %s\n", name); }
#else
#include <mpi.h>

void Extrae_init(void);
void Extrae_event(unsigned type, unsigned long long value);
void Extrae_nevent(unsigned count, unsigned *types, unsigned long long *values);
void Extrae_define_event_type(unsigned *type, char *name, unsigned *count, unsigned long long *values, char **names);
void cali_begin_region(const char *name);
void cali_end_region(const char *name);

int main(int argc, char **argv) {
  Extrae_init();
  MPI_Init(&argc, &argv);
  Extrae_define_event_type(&(unsigned){7}, "phase", &(unsigned){1}, &(unsigned long long){1}, &(char *){"solve"});
  cali_begin_region("main loop");
  Extrae_event(7, 1);
  Extrae_nevent(2, (unsigned[]){7, 8}, (unsigned long long[]){0, 5});
  cali_end_region("main loop");
  MPI_Finalize();
  return 0;
}
#endif

# Lets a library that was built on a login node load on compute nodes with an older glibc, back to 2.17.
#
# glibc 2.34 moved these functions into libc under a new version, which an older loader refuses, and with it the
# program. Linking against empty stand-ins for their old libraries asks for the old versions, which every glibc has.
MACHINE := $(firstword $(subst -, ,$(shell $(CC) -dumpmachine)))
VERSION_x86_64 = GLIBC_2.2.5
VERSION_aarch64 = GLIBC_2.17
VERSION_powerpc64le = GLIBC_2.17
VERSION_ppc64le = GLIBC_2.17
VERSION_x86_64_librt.so.1 = GLIBC_2.3.3

IN_libdl.so.2 = dladdr dlclose dlerror dlinfo dlopen dlsym dlvsym
IN_librt.so.1 = timer_create timer_delete timer_settime
IN_libpthread.so.0 = pthread_attr_getstack pthread_attr_setstacksize pthread_create pthread_detach \
	pthread_getattr_np pthread_getcpuclockid pthread_getspecific pthread_join pthread_key_create pthread_kill \
	pthread_once pthread_setspecific pthread_sigmask sem_init sem_post sem_timedwait sem_wait

ifdef VERSION_$(MACHINE)
SYSTEM_LIBRARIES = $(addprefix $(BUILD)/old-glibc/,libdl.so.2 libpthread.so.0 librt.so.1)
endif

$(BUILD)/old-glibc/%: old-glibc.mk
	@mkdir -p $(@D)
	echo '$(or $(VERSION_$(MACHINE)_$*),$(VERSION_$(MACHINE))) { global: *; };' >$@.map
	printf 'void %s(void) {}\n' $(IN_$*) | \
		$(CC) -x c - -fno-builtin -fPIC -shared -nostdlib -Wl,-soname,$* -Wl,--version-script=$@.map -o $@

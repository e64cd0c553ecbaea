# Builds the preload libraries into BUILD. Needs only a C compiler: no MPI, and no Node.
BUILD ?= build
CFLAGS ?= -O2
# The tests add -Werror. A user's newer compiler must not fail the build over a new warning.
WARNINGS ?= -Wall -Wextra -Wshadow

# Fortified and 64-bit-offset headers would rename the very functions that are defined here.
FLAGS = -std=gnu11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -U_FILE_OFFSET_BITS -fPIC -fvisibility=hidden \
	-fno-delete-null-pointer-checks -fno-plt -pthread -Isrc $(WARNINGS)
SOURCES = $(wildcard src/*/*.c)
HEADERS = $(wildcard src/*/*.h)
OBJECTS = $(SOURCES:src/%.c=$(BUILD)/%.o)

all: $(BUILD)/librankline.so $(BUILD)/librankline-dlsym.so

include old-glibc.mk

$(BUILD)/librankline.so: $(OBJECTS) $(SYSTEM_LIBRARIES)
	$(CC) $(CFLAGS) $(LDFLAGS) -shared -pthread -Wl,-z,nodelete -Wl,-Bsymbolic-functions -o $@ $^ -ldl -lrt

$(BUILD)/%.o: src/%.c $(HEADERS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(FLAGS) -c -o $@ $<

# Always optimised, and never instrumented: it depends on a tail call.
$(BUILD)/librankline-dlsym.so: src/dlsym_hook.c $(SYSTEM_LIBRARIES)
	@mkdir -p $(@D)
	$(CC) -O2 $(FLAGS) -shared -o $@ $^ -ldl

clean:
	rm -rf $(BUILD)

.PHONY: all clean

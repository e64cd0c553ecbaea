/* The records of modules, stacks and samples, with tags 96 to 127. log/format.h explains the columns. */
#pragma once

#define RL_STACK_RECORDS(X)

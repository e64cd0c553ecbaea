/* The records that describe MPI's arguments and errors, with tags 64 to 95. log/format.h explains the columns. */
#pragma once

#define RL_MPI_RECORDS(X)

#include "mpi/abi.h"

const struct rl_abi RL_OPEN_MPI = {
    .name = "Open MPI",
    .handle_bytes = 8,
    .status_bytes = 24, .source_offset = 0, .tag_offset = 4, .error_offset = 8,
    .status_ignore = 0, .in_place = 1,
    .any_source = -1, .root = -4, .proc_null = -2, .any_tag = -1, .tag_bound_key = 0,
    .error_truncate = 15, .error_in_status = 18, .error_other = 16,
    .error_classes =
        "BUFFER COUNT TYPE TAG COMM RANK REQUEST ROOT GROUP OP TOPOLOGY DIMS ARG UNKNOWN TRUNCATE OTHER INTERN "
        "IN_STATUS PENDING ACCESS AMODE ASSERT BAD_FILE BASE CONVERSION DISP DUP_DATAREP FILE_EXISTS FILE_IN_USE "
        "FILE INFO_KEY INFO_NOKEY INFO_VALUE INFO IO KEYVAL LOCKTYPE NAME NO_MEM NOT_SAME NO_SPACE NO_SUCH_FILE "
        "PORT QUOTA READ_ONLY RMA_CONFLICT RMA_SYNC SERVICE SIZE SPAWN UNSUPPORTED_DATAREP UNSUPPORTED_OPERATION "
        "WIN",
    .callback_thread_safe = 2, .bind_no_object = 0, .bind_communicator = 1, .class_level = 1, .class_size = 2,
    .constants = {
        [RL_COMM_WORLD] = {0, "ompi_mpi_comm_world"},
        [RL_COMM_SELF] = {0, "ompi_mpi_comm_self"},
        [RL_COMM_NULL] = {0, "ompi_mpi_comm_null"},
        [RL_GROUP_NULL] = {0, "ompi_mpi_group_null"},
        [RL_GROUP_EMPTY] = {0, "ompi_mpi_group_empty"},
        [RL_REQUEST_NULL] = {0, "ompi_request_null"},
        [RL_INFO_NULL] = {0, "ompi_mpi_info_null"},
        [RL_DATATYPE_NULL] = {0, "ompi_mpi_datatype_null"},
        [RL_BYTE] = {0, "ompi_mpi_byte"},
        [RL_INT] = {0, "ompi_mpi_int"},
        [RL_UNSIGNED] = {0, "ompi_mpi_unsigned"},
        [RL_FLOAT] = {0, "ompi_mpi_float"},
        [RL_DOUBLE] = {0, "ompi_mpi_double"},
        [RL_WIN_NULL] = {0, "ompi_mpi_win_null"}, [RL_OP_NULL] = {0, "ompi_mpi_op_null"},
        [RL_MAX] = {0, "ompi_mpi_op_max"}, [RL_MIN] = {0, "ompi_mpi_op_min"},
        [RL_SUM] = {0, "ompi_mpi_op_sum"}, [RL_PROD] = {0, "ompi_mpi_op_prod"},
        [RL_LAND] = {0, "ompi_mpi_op_land"}, [RL_LOR] = {0, "ompi_mpi_op_lor"},
        [RL_LXOR] = {0, "ompi_mpi_op_lxor"}, [RL_BAND] = {0, "ompi_mpi_op_band"},
        [RL_BOR] = {0, "ompi_mpi_op_bor"}, [RL_BXOR] = {0, "ompi_mpi_op_bxor"},
        [RL_MINLOC] = {0, "ompi_mpi_op_minloc"}, [RL_MAXLOC] = {0, "ompi_mpi_op_maxloc"},
        [RL_REPLACE] = {0, "ompi_mpi_op_replace"}, [RL_NO_OP] = {0, "ompi_mpi_op_no_op"},
    },
};

const struct rl_abi RL_MPICH = {
    .name = "MPICH",
    .handle_bytes = 4,
    .status_bytes = 20, .source_offset = 8, .tag_offset = 12, .error_offset = 16,
    .status_ignore = 1, .in_place = (rl_arg)-1,
    .any_source = -2, .root = -3, .proc_null = -1, .any_tag = -1, .tag_bound_key = 0x64400001,
    .error_truncate = 14, .error_in_status = 17, .error_other = 15,
    .error_classes =
        "BUFFER COUNT TYPE TAG COMM RANK ROOT GROUP OP TOPOLOGY DIMS ARG UNKNOWN TRUNCATE OTHER INTERN IN_STATUS "
        "PENDING REQUEST ACCESS AMODE BAD_FILE CONVERSION DUP_DATAREP FILE_EXISTS FILE_IN_USE FILE INFO INFO_KEY "
        "INFO_VALUE INFO_NOKEY IO NAME NO_MEM NOT_SAME NO_SPACE NO_SUCH_FILE PORT QUOTA READ_ONLY SERVICE SPAWN "
        "UNSUPPORTED_DATAREP UNSUPPORTED_OPERATION WIN BASE LOCKTYPE KEYVAL RMA_CONFLICT RMA_SYNC SIZE DISP "
        "ASSERT - RMA_RANGE RMA_ATTACH RMA_SHARED RMA_FLAVOR",
    .callback_thread_safe = 2, .bind_no_object = 9700, .bind_communicator = 9701, .class_level = 241, .class_size = 242,
    .constants = {
        [RL_COMM_WORLD] = {0x44000000, NULL},
        [RL_COMM_SELF] = {0x44000001, NULL},
        [RL_COMM_NULL] = {0x04000000, NULL},
        [RL_GROUP_NULL] = {0x08000000, NULL},
        [RL_GROUP_EMPTY] = {0x48000000, NULL},
        [RL_REQUEST_NULL] = {0x2c000000, NULL},
        [RL_INFO_NULL] = {0x1c000000, NULL},
        [RL_DATATYPE_NULL] = {0x0c000000, NULL},
        [RL_BYTE] = {0x4c00010d, NULL},
        [RL_INT] = {0x4c000405, NULL},
        [RL_UNSIGNED] = {0x4c000406, NULL},
        [RL_FLOAT] = {0x4c00040a, NULL},
        [RL_DOUBLE] = {0x4c00080b, NULL},
        [RL_WIN_NULL] = {0x20000000, NULL}, [RL_OP_NULL] = {0x18000000, NULL}, [RL_MAX] = {0x58000001, NULL},
        [RL_MIN] = {0x58000002, NULL}, [RL_SUM] = {0x58000003, NULL}, [RL_PROD] = {0x58000004, NULL},
        [RL_LAND] = {0x58000005, NULL}, [RL_LOR] = {0x58000007, NULL}, [RL_LXOR] = {0x58000009, NULL},
        [RL_BAND] = {0x58000006, NULL}, [RL_BOR] = {0x58000008, NULL}, [RL_BXOR] = {0x5800000a, NULL},
        [RL_MINLOC] = {0x5800000b, NULL}, [RL_MAXLOC] = {0x5800000c, NULL}, [RL_REPLACE] = {0x5800000d, NULL},
        [RL_NO_OP] = {0x5800000e, NULL},
    },
};

const struct rl_abi RL_STANDARD_ABI = {
    .name = "standard",
    .handle_bytes = 8,
    .status_bytes = 32, .source_offset = 0, .tag_offset = 4, .error_offset = 8,
    .status_ignore = 0, .in_place = 1,
    .any_source = -1, .root = -4, .proc_null = -3, .any_tag = -2, .tag_bound_key = 501,
    .error_truncate = 15, .error_in_status = 19, .error_other = 16,
    .error_classes =
        "BUFFER COUNT TYPE TAG COMM RANK REQUEST ROOT GROUP OP TOPOLOGY DIMS ARG UNKNOWN TRUNCATE OTHER INTERN "
        "PENDING IN_STATUS ACCESS AMODE ASSERT BAD_FILE BASE CONVERSION DISP DUP_DATAREP FILE_EXISTS FILE_IN_USE "
        "FILE INFO_KEY INFO_NOKEY INFO_VALUE INFO IO KEYVAL LOCKTYPE NAME NO_MEM NOT_SAME NO_SPACE NO_SUCH_FILE "
        "PORT QUOTA READ_ONLY RMA_ATTACH RMA_CONFLICT RMA_RANGE RMA_SHARED RMA_SYNC SERVICE SIZE SPAWN "
        "UNSUPPORTED_DATAREP UNSUPPORTED_OPERATION WIN RMA_FLAVOR PROC_ABORTED VALUE_TOO_LARGE SESSION",
    .callback_thread_safe = 0x0f, .bind_no_object = 1, .bind_communicator = 2, .class_level = 2, .class_size = 3,
    .constants = {
        [RL_COMM_WORLD] = {0x101, NULL},
        [RL_COMM_SELF] = {0x102, NULL},
        [RL_COMM_NULL] = {0x100, NULL},
        [RL_GROUP_NULL] = {0x108, NULL},
        [RL_GROUP_EMPTY] = {0x109, NULL},
        [RL_REQUEST_NULL] = {0x180, NULL},
        [RL_INFO_NULL] = {0x130, NULL},
        [RL_DATATYPE_NULL] = {0x200, NULL},
        [RL_BYTE] = {0x247, NULL},
        [RL_INT] = {0x209, NULL},
        [RL_UNSIGNED] = {0x20d, NULL},
        [RL_FLOAT] = {0x210, NULL},
        [RL_DOUBLE] = {0x214, NULL},
        [RL_WIN_NULL] = {0x110, NULL}, [RL_OP_NULL] = {0x20, NULL}, [RL_MAX] = {0x23, NULL},
        [RL_MIN] = {0x22, NULL}, [RL_SUM] = {0x21, NULL}, [RL_PROD] = {0x24, NULL},
        [RL_LAND] = {0x30, NULL}, [RL_LOR] = {0x31, NULL}, [RL_LXOR] = {0x32, NULL},
        [RL_BAND] = {0x28, NULL}, [RL_BOR] = {0x29, NULL}, [RL_BXOR] = {0x2a, NULL},
        [RL_MINLOC] = {0x38, NULL}, [RL_MAXLOC] = {0x39, NULL}, [RL_REPLACE] = {0x3c, NULL},
        [RL_NO_OP] = {0x3d, NULL},
    },
};

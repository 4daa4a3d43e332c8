/* The hash of the golden run. When results change on purpose, tests/platform/update-golden rewrites it. */
#define GOLDEN_HASH UINT64_C(0x074D207AA7F0BCCA)

/* The hash of the golden run. When results change on purpose, tests/platform/update-golden rewrites it. */
#define GOLDEN_HASH UINT64_C(0xB2D425B4D7647049)

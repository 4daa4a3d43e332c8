/* Choosing a backend at run time. */
#include "backends/kernels.h"

#if defined(GRAZE_HAS_X86) && defined(_MSC_VER)
/* The C runtime's own finding; 5 is AVX2, which its compiler takes to include BMI. */
extern int __isa_available;

static bool processor_has_avx2(void)
{
    return __isa_available >= 5;
}
#elif defined(GRAZE_HAS_X86)
/* The compiler's runtime has asked the processor already. Asking again is slow in a virtual machine. */
static bool processor_has_avx2(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2") &&
           __builtin_cpu_supports("popcnt");
}
#endif

bool graze_backend_available(graze_backend backend)
{
#if defined(GRAZE_HAS_X86)
    bool vector = backend == GRAZE_BACKEND_SSE2 || (backend == GRAZE_BACKEND_AVX2 && processor_has_avx2());
#elif defined(GRAZE_HAS_NEON)
    bool vector = backend == GRAZE_BACKEND_NEON;
#elif defined(GRAZE_HAS_WASM)
    bool vector = backend == GRAZE_BACKEND_WASM;
#else
    bool vector = false;
#endif
    return vector || backend == GRAZE_BACKEND_AUTO || backend == GRAZE_BACKEND_SCALAR;
}

const char *graze_backend_name(graze_backend backend)
{
    static const char names[][8] = {"auto", "scalar", "sse2", "avx2", "neon", "wasm"};
    return (uint32_t)backend <= GRAZE_BACKEND_WASM ? names[backend] : "unknown";
}

#define KERNEL_SET(backend, suffix)                                                                                    \
    {                                                                                                                  \
        backend, graze_in_range_##suffix, graze_all_unit_##suffix, graze_rotation_columns_##suffix,                    \
            graze_transform_columns_##suffix, graze_map_columns_##suffix, QUERY_KERNELS(suffix),                       \
            {graze_check_handles_##suffix, graze_store_poses_##suffix, graze_transform_slots_##suffix},                \
            {graze_grid_locate_##suffix, graze_grid_key_##suffix, graze_grid_starts_##suffix,                          \
             graze_grid_fill_##suffix, graze_grid_patches_##suffix},                                                   \
            graze_grid_pairs_##suffix, graze_sort_run_##suffix,                                                        \
            {graze_find_escapes_##suffix, graze_retest_pairs_##suffix},                                                \
            {graze_collide_plain_##suffix, graze_write_plain_##suffix}, graze_grid_overlap_##suffix,                   \
            graze_grid_sweep_##suffix, NARROW_KERNELS(suffix), graze_write_links_##suffix                              \
    }

kernel_set graze_kernels(graze_backend backend)
{
    /* The baseline vector backend, if any, comes second, and the widest last. */
    static const kernel_set sets[] = {
        KERNEL_SET(GRAZE_BACKEND_SCALAR, scalar),
#if defined(GRAZE_HAS_X86)
        KERNEL_SET(GRAZE_BACKEND_SSE2, sse2),
        KERNEL_SET(GRAZE_BACKEND_AVX2, avx2),
#elif defined(GRAZE_HAS_NEON)
        KERNEL_SET(GRAZE_BACKEND_NEON, neon),
#elif defined(GRAZE_HAS_WASM)
        KERNEL_SET(GRAZE_BACKEND_WASM, wasm),
#endif
    };
#if defined(GRAZE_HAS_X86)
    if (backend != GRAZE_BACKEND_SCALAR && (backend == GRAZE_BACKEND_SSE2 || !processor_has_avx2()))
        return sets[1];
#endif
    return sets[backend == GRAZE_BACKEND_SCALAR ? 0 : sizeof sets / sizeof *sets - 1];
}

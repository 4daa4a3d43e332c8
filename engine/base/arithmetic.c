/* Refuses the floating-point flags that Clang neither announces with a macro nor lets a pragma undo. */
#include "base/number.h"

#if defined(__clang__) && defined(__OPTIMIZE__) && __clang_major__ >= 14
__attribute__((error("Graze needs IEEE arithmetic: put -fno-fast-math -ffp-contract=off last."))) void
graze_refuse_fast_math(void);

/* Each of these depends on x, unless the optimiser takes liberties. Only then does the call stay, and fail to compile.
 * Reassociation is not tried, because Clang allows it only without signed zeros. */
__attribute__((used)) static void refuse_fast_math(float x)
{
    bool is_nan = isnan(x * x);
    bool is_infinite = x * x == INFINITY;
    bool zero_adds_nothing = float_bits(x + 0.0f) == float_bits(x);
    bool reciprocal_divides = float_bits(x / 3) == float_bits(x * (1.0f / 3));
    if (__builtin_constant_p(is_nan) || __builtin_constant_p(is_infinite) || __builtin_constant_p(zero_adds_nothing) ||
        __builtin_constant_p(reciprocal_divides))
        graze_refuse_fast_math();
}
#elif defined(__clang__)
#define GRAZE_PROBE_FAST_MATH
#endif

/* Does each operation twice, once where the compiler cannot take a short cut, so no rounding mode or flushing matters.
 * Clang's -ffp-contract=fast fuses as it picks instructions, which is too late for any test at compile time. */
graze_status graze_check_arithmetic(void)
{
    volatile float factor = 1 + 0x1p-12f; /* its square needs 25 bits */
    volatile float square = factor * factor;
    int faults = factor * factor - square != 0;
#ifdef GRAZE_PROBE_FAST_MATH
    volatile float minus_zero = -0.0f, zero = 0, three = 3, five = 5, not_a_number = NAN;
    faults += float_bits(minus_zero + 0.0f) != float_bits(minus_zero + zero);
    faults += five / 3 != five / three;
    faults += not_a_number == five;
#endif
    /* Unoptimised, Clang takes liberties only in a block that its quick code generator gives up on, as at a switch. */
    switch (faults) {
    case 0:
        return GRAZE_OK;
    default:
        return GRAZE_ERROR_ARITHMETIC;
    }
}

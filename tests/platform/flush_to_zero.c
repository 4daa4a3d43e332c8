/* What changes when a game has the processor treat subnormal numbers as zero, and what does not. */
#include "golden_run.h"
#include "golden_tape.h"

#include <stdio.h>

#ifdef __x86_64__
#include <xmmintrin.h>

static void set_flushing(bool on)
{
    const unsigned flush_to_zero = 0x8000, denormals_are_zero = 0x40, both = flush_to_zero | denormals_are_zero;
    _mm_setcsr(on ? _mm_getcsr() | both : _mm_getcsr() & ~both);
}
#else
/* On aarch64 one bit does both. */
static void set_flushing(bool on)
{
    const uint64_t flush_to_zero = 1 << 24;
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" : : "r"(on ? control | flush_to_zero : control & ~flush_to_zero) : "memory");
}
#endif

static bool same_in_both_modes(uint64_t (*run)(float unit), float unit)
{
    uint64_t plain = run(unit);
    set_flushing(true);
    uint64_t flushed = run(unit);
    set_flushing(false);
    return plain == flushed;
}

static uint64_t hash_everything(float unit)
{
    return golden_run(graze_default_world(), unit).hash;
}

static uint64_t hash_relations(float unit)
{
    tape t = {.seed = 1, .unit = unit};
    for (int32_t round = 0; round < 20000; round++) {
        graze_shape a = tape_shape(&t), b = tape_shape(&t);
        graze_transform at_a = tape_pose(&t, 3), at_b = tape_pose(&t, 3);
        graze_manifold manifold = {0};
        tape_note(&t, graze_collide(a, at_a, b, at_b, &manifold));
        tape_note(&t, manifold.relation);
    }
    return t.hash;
}

/* Of a point at x, and a unit box whose right edge is at 0. */
static graze_relation relation_at(float x)
{
    graze_relation relation = GRAZE_OVERLAPPING;
    graze_relate(graze_box(1, 1), graze_pose(-1, 0, 0), graze_circle(0), graze_pose(x, 0, 0), &relation);
    return relation;
}

static bool subnormal_gap_closes(void)
{
    graze_relation plain = relation_at(1e-40f);
    set_flushing(true);
    graze_relation flushed = relation_at(1e-40f), normal = relation_at(2e-38f);
    set_flushing(false);
    return plain == GRAZE_SEPARATE && flushed == GRAZE_TOUCHING && normal == GRAZE_SEPARATE;
}

static bool check(bool holds, const char *fact)
{
    printf("%s: %s\n", holds ? "ok" : "FAILED", fact);
    return holds;
}

int main(void)
{
    set_flushing(false);
    bool passed = check(same_in_both_modes(hash_everything, 1), "the golden run keeps its bits");
    passed &= check(same_in_both_modes(hash_everything, 0x1p-40f), "so does a run with shapes of size 1e-12");
    passed &= check(same_in_both_modes(hash_relations, 0x1p-80f), "shapes of size 1e-24 keep their relations");
    passed &= check(subnormal_gap_closes(), "a subnormal coordinate counts as zero");
    return !passed;
}

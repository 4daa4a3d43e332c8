/* What clang-cl's code needs from Microsoft's C runtime, and Wine's lacks. */

/* NOLINTBEGIN(bugprone-reserved-identifier) */
int __isa_available = 5; /* AVX2, which tests/platform/run needs anyway */
int _fltused;
/* NOLINTEND(bugprone-reserved-identifier) */

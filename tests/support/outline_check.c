/* Cutting a sketch under the eye of the exact reference. */
#include "support/outline_check.h"

const double symmetries[8][4] = {{1, 0, 0, 1},  {0, -1, 1, 0}, {-1, 0, 0, -1}, {0, 1, -1, 0},
                                 {-1, 0, 0, 1}, {0, 1, 1, 0},  {1, 0, 0, -1},  {0, -1, -1, 0}};

void print_sketch(const sketch *outline)
{
    for (int32_t ring = 0, i = 0; ring < outline->ring_count; ring++) {
        for (int32_t end = i + outline->sizes[ring]; i < end; i++)
            print_error("%.9g,%.9g ", outline->points[i].x, outline->points[i].y);
        print_error(ring + 1 < outline->ring_count ? "| " : "\n");
    }
}

outline_answer judged_answer(const sketch *outline)
{
    test_heap heap = {0};
    graze_allocator allocator = test_allocator(&heap);
    outline_answer answer = outline_answer_of(sketch_loops(outline), &allocator);
    const char *wrong = heap.bytes > 0 ? "memory leaks" : outline_judge(sketch_loops(outline), &answer);
    if (wrong) {
        print_sketch(outline);
        fail_msg("status %d: %s", answer.status, wrong);
    }
    return answer;
}

graze_status judged_status(const sketch *outline)
{
    outline_answer answer = judged_answer(outline);
    outline_answer_release(&answer);
    return answer.status;
}

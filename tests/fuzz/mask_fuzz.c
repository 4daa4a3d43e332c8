/* A libFuzzer target: traces and cuts a mask, and aborts unless the brute-force judge agrees.
 *
 * The first byte gives the width, and the second the tolerance. Then comes a bit for each pixel. */
#include "support/outline_mask_judge.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

enum { MAX_WIDTH = 24, MAX_PIXELS = 512 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 2)
        return 0;
    uint8_t pixels[MAX_PIXELS] = {0};
    int32_t count = 0, width = 1 + data[0] % MAX_WIDTH;
    for (; count < MAX_PIXELS && (size_t)count < 8 * (size - 2); count++)
        pixels[count] = data[2 + count / 8] >> count % 8 & 1;
    graze_mask mask = {.pixels = pixels, .width = width, .height = count / width};
    const char *wrong = mask_judge(&mask, (float)data[1] / 16);
    if (wrong) {
        fprintf(stderr, "%s\n", wrong);
        abort();
    }
    return 0;
}

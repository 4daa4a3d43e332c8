/* A program written against Graze 1.0: it calls every function, and checks that each result is plausible. */
#include "compatibility.h"

#include <stdio.h>
#include <stdlib.h>

void give_up(const char *fact, const char *file, int line)
{
    fprintf(stderr, "%s:%d: a program for Graze 1.0 expects %s\n", file, line, fact);
    exit(EXIT_FAILURE);
}

int main(void)
{
    check_layouts();
    check_transforms();
    check_shapes();
    check_pairs();
    check_worlds();
    check_bodies();
    check_queries();
    return EXIT_SUCCESS;
}

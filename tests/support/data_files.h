/* Reading the real outlines and tilesets in the folder that GRAZE_TEST_DATA names. */
#ifndef GRAZE_TEST_DATA_FILES_H
#define GRAZE_TEST_DATA_FILES_H

#include "support/outline_shapes.h"

#include <stdio.h>

/* Opens each .txt file of a subfolder, which has at least one. The visitor closes it. */
void for_each_data_file(const char *folder, const char *subfolder, void (*visit)(FILE *file, const char *path));

/* After comments that start with #, each ring is "ring N" and then N lines "x y". Closes the file. */
sketch read_outline(FILE *file);

#endif

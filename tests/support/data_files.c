/* Finding data files, and reading outlines. */
#define _POSIX_C_SOURCE 200809L // NOLINT(bugprone-reserved-identifier): for glob
#include "support/data_files.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>

void for_each_data_file(const char *folder, const char *subfolder, void (*visit)(FILE *file, const char *path))
{
    char pattern[4096];
    glob_t found;
    snprintf(pattern, sizeof pattern, "%s/%s/*.txt", folder, subfolder);
    assert_int_equal(glob(pattern, 0, NULL, &found), 0);
    for (size_t i = 0; i < found.gl_pathc; i++) {
        FILE *file = fopen(found.gl_pathv[i], "r");
        assert_non_null(file);
        visit(file, found.gl_pathv[i]);
    }
    globfree(&found);
}

sketch read_outline(FILE *file)
{
    sketch outline = {0};
    for (char line[1024]; fgets(line, sizeof line, file);) {
        char *end;
        float x = strtof(line, &end);
        if (end != line)
            sketch_point(&outline, x, strtof(end, NULL));
        else if (strncmp(line, "ring", 4) == 0)
            sketch_ring(&outline);
    }
    fclose(file);
    return outline;
}

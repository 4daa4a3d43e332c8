/* Reads flags, and says plainly what is wrong with a bad one. */
#include "options.h"

#include "tool.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { USAGE_STATUS = 2, BACKEND_COUNT = GRAZE_BACKEND_WASM + 1 };

void flag_refuse(const flag_reader *reader, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: ", reader->program);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nTry '%s --help'.\n", reader->program);
    va_end(arguments);
    exit(USAGE_STATUS);
}

bool flag_take_switch(flag_reader *reader, const char *flag)
{
    if (strcmp(*reader->next, flag) != 0)
        return false;
    reader->next++;
    return true;
}

bool flag_take(flag_reader *reader, const char *flag)
{
    const char *word = *reader->next;
    size_t length = strcspn(word, "=");
    if (length != strlen(flag) || strncmp(word, flag, length) != 0)
        return false;

    reader->flag = flag;
    reader->value = word[length] == '=' ? word + length + 1 : *++reader->next;
    if (!reader->value || !*reader->value || strncmp(reader->value, "--", 2) == 0)
        flag_refuse(reader, "%s needs a value", flag);
    reader->next++;
    return true;
}

static uint64_t value_as_number(const flag_reader *reader, uint64_t least, uint64_t most)
{
    char *end;
    errno = 0;
    uint64_t number = strtoull(reader->value, &end, 10);
    if (!isdigit((unsigned char)reader->value[0]) || *end || errno || number < least || number > most)
        flag_refuse(reader, "%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", reader->flag, least,
                    most, reader->value);
    return number;
}

bool flag_take_number(flag_reader *reader, const char *flag, int32_t least, int32_t most, int32_t *out)
{
    if (!flag_take(reader, flag))
        return false;
    *out = (int32_t)value_as_number(reader, (uint64_t)least, (uint64_t)most);
    return true;
}

static int32_t find_name(const flag_reader *reader, const char *word, size_t length, const char *const *names,
                         int32_t count)
{
    char choices[256] = "";
    for (int32_t i = 0; i < count; i++) {
        if (strlen(names[i]) == length && strncmp(names[i], word, length) == 0)
            return i;
        size_t used = strlen(choices);
        snprintf(choices + used, sizeof choices - used, "%s%s", i ? ", " : "", names[i]);
    }
    flag_refuse(reader, "%s has no '%.*s'; choose from %s", reader->flag, (int)length, word, choices);
}

bool flag_take_set(flag_reader *reader, const char *flag, const char *const *names, int32_t count, uint32_t *out)
{
    if (!flag_take(reader, flag))
        return false;
    *out = 0;
    const char *rest = reader->value;
    do {
        size_t length = strcspn(rest, ",");
        *out |= 1u << find_name(reader, rest, length, names, count);
        rest += length;
    } while (*rest++);
    return true;
}

static graze_backend value_as_backend(const flag_reader *reader)
{
    const char *names[BACKEND_COUNT];
    for (int32_t i = 0; i < BACKEND_COUNT; i++)
        names[i] = graze_backend_name((graze_backend)i);
    graze_backend backend =
        (graze_backend)find_name(reader, reader->value, strlen(reader->value), names, BACKEND_COUNT);
    if (!graze_backend_available(backend))
        flag_refuse(reader, "this build cannot run the %s backend on this processor", reader->value);
    return backend;
}

scene_options options_default(void)
{
    return (scene_options){.seed = 1, .threads = 1};
}

void options_take(flag_reader *reader, scene_options *options)
{
    const char *scenes[SCENE_COUNT];
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        scenes[id] = scene_name(id);
    const char *games[GAME_COUNT];
    for (game_id id = 0; id < GAME_COUNT; id++)
        games[id] = game_name(id);

    if (flag_take_set(reader, "--scene", scenes, SCENE_COUNT, &options->scenes) ||
        flag_take_set(reader, "--game", games, GAME_COUNT, &options->games) ||
        flag_take_number(reader, "--count", 1, GRAZE_MAX_BODIES, &options->count) ||
        flag_take_number(reader, "--threads", 1, GRAZE_MAX_THREADS, &options->threads))
        return;
    if (flag_take(reader, "--seed"))
        options->seed = value_as_number(reader, 0, UINT64_MAX);
    else if (flag_take(reader, "--backend"))
        options->backend = value_as_backend(reader);
    else
        flag_refuse(reader, "'%s' is not one of its flags", *reader->next);
}

void options_print_help(void)
{
    puts("  --scene NAMES    scenes from the list below, with commas between\n"
         "  --game NAMES     games, in the same way\n"
         "  --count N        bodies in a scene, or the size of a game\n"
         "  --seed N         of the scenes and games (default 1)\n"
         "  --backend NAME   auto (default), scalar, sse2, avx2, neon or wasm\n"
         "  --threads N      for Graze, the calling one included (default 1)\n"
         "  --help           print this\n"
         "\nScenes:");
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        printf("  %-10s %s\n", scene_name(id), scene_summary(id));
    puts("\nGames:");
    for (game_id id = 0; id < GAME_COUNT; id++)
        printf("  %-18s %s\n", game_name(id), game_summary(id));
}

graze_world_def options_world(const scene_options *options)
{
    graze_world_def def = graze_default_world();
    def.backend = options->backend;
    def.thread_count = options->threads;
    def.track_events = false;
    return def;
}

const char *options_backend_name(const scene_options *options)
{
    graze_world_def def = options_world(options);
    graze_world *world;
    MUST(graze_world_create(&def, &world));
    const char *name = graze_backend_name(graze_world_backend(world));
    graze_world_destroy(world);
    return name;
}

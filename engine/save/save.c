/* Saving and loading a world, section by section. */
#include "save/envelope.h"
#include "save/sections.h"

#include <graze/save.h>

enum { SAVED_TRACK_EVENTS = 1, SAVED_SKIP_TOUCHING = 2, SAVED_RELATIVE_SWEEPS = 4 };

static int32_t write_options(const world_saver *saver, byte_writer *out)
{
    const world_options *options = &saver->world->options;
    uint32_t flags = options->track_events ? SAVED_TRACK_EVENTS : 0;
    flags |= options->skip_touching ? SAVED_SKIP_TOUCHING : 0;
    flags |= options->relative_sweeps ? SAVED_RELATIVE_SWEEPS : 0;
    put_u32(out, flags);
    put_float(out, options->cell_size);
    put_i32(out, options->max_contacts);
    return 1;
}

static graze_status read_options(world_loader *loader, byte_reader *in, int32_t count)
{
    (void)count;
    world_options *options = &loader->world->options;
    uint32_t flags = take_flags(in, 4, SAVED_TRACK_EVENTS | SAVED_SKIP_TOUCHING | SAVED_RELATIVE_SWEEPS);
    options->track_events = flags & SAVED_TRACK_EVENTS;
    options->skip_touching = flags & SAVED_SKIP_TOUCHING;
    options->relative_sweeps = flags & SAVED_RELATIVE_SWEEPS;
    options->cell_size = take_length(in);
    options->max_contacts = take_within(in, 4, 0, INT32_MAX);
    return GRAZE_OK;
}

enum { TAG_SIZE = 4, SECTION_HEADER_SIZE = TAG_SIZE + 12 };

typedef struct section_type {
    char tag[TAG_SIZE + 1];
    int32_t most_records;
    size_t least_record_size;
    section_writer *write;
    section_reader *read;
} section_type;

/* In their order, in which each refers only to those before it. */
static const section_type section_types[] = {
    {"OPTS", 1, 12, write_options, read_options},
    {"COMP", GRAZE_MAX_BODIES, 19, graze_write_compounds, graze_read_compounds},
    {"SLOT", GRAZE_MAX_BODIES, 8, graze_write_slots, graze_read_slots},
    {"GONE", GRAZE_MAX_BODIES, 12, graze_write_retired, graze_read_retired},
    {"RIDE", GRAZE_MAX_BODIES, 48, graze_write_rides, graze_read_rides},
    {"PUSH", INT32_MAX, 28, graze_write_pushes, graze_read_pushes},
    {"CONT", GRAZE_MAX_CONTACTS, 60, graze_write_contacts, graze_read_contacts},
    {"BEGN", GRAZE_MAX_CONTACTS, 32, graze_write_begins, graze_read_begins},
    {"ENDS", GRAZE_MAX_CONTACTS, 32, graze_write_ends, graze_read_ends},
    {"SWEP", GRAZE_MAX_CONTACTS, 41, graze_write_sweeps, graze_read_sweeps},
};

enum { SECTION_COUNT = sizeof section_types / sizeof *section_types };

/* With `bytes` NULL it only measures. Returns the size of it all, envelope included. */
static uint64_t write_sections(const world_saver *saver, uint8_t *bytes)
{
    uint64_t size = SAVE_HEADER_SIZE;
    for (int i = 0; i < SECTION_COUNT; i++) {
        const section_type type = section_types[i];
        byte_writer records = {bytes, size + SECTION_HEADER_SIZE}, header = {bytes, size};
        int32_t count = type.write(saver, &records);
        if (count == 0)
            continue;
        for (int k = 0; k < TAG_SIZE; k++)
            put_u8(&header, (uint8_t)type.tag[k]);
        put_i32(&header, count);
        put_u64(&header, records.size - size - SECTION_HEADER_SIZE);
        size = records.size;
    }
    return size + SAVE_TRAILER_SIZE;
}

static graze_status write_world(const world_saver *saver, uint8_t *buffer, size_t capacity, size_t *size)
{
    uint64_t needed = write_sections(saver, NULL);
    if (needed > (buffer ? capacity : SIZE_MAX))
        return GRAZE_ERROR_OUT_OF_RANGE;
    if (buffer)
        graze_seal_envelope(buffer, (size_t)write_sections(saver, buffer));
    *size = (size_t)needed;
    return GRAZE_OK;
}

graze_status graze_world_save(const graze_world *world, void *buffer, size_t capacity, size_t *size)
{
    GRAZE_REQUIRE(world && size);
    world_saver saver;
    saver.world = world;
    graze_status status = graze_number_compounds(&saver.compounds, &world->store, world->heap.allocator);
    if (status == GRAZE_OK)
        status = write_world(&saver, buffer, capacity, size);
    graze_numbering_release(&saver.compounds);
    return status;
}

static graze_status read_section(world_loader *loader, section_type type, uint32_t count, byte_reader records)
{
    if (count == 0 || count > (uint32_t)type.most_records || count > records.left / type.least_record_size)
        return GRAZE_ERROR_INCONSISTENT;
    graze_status status = type.read(loader, &records, (int32_t)count);
    if (status == GRAZE_ERROR_OUT_OF_MEMORY)
        return status;
    /* To a game, a shape or a transform that the engine refuses is one more broken rule. */
    return status == GRAZE_OK && !records.is_spoilt && records.left == 0 ? GRAZE_OK : GRAZE_ERROR_INCONSISTENT;
}

static graze_status read_sections(world_loader *loader, byte_reader in)
{
    int next = 0;
    while (in.left > 0) {
        const uint8_t *tag = take_bytes(&in, TAG_SIZE);
        const uint32_t count = take_u32(&in);
        const uint64_t size = take_u64(&in);
        const uint8_t *records = take_bytes(&in, size);
        GRAZE_TRY(reader_status(&in));
        if (tag[0] >= 'a' && tag[0] <= 'z')
            continue;
        int index = next;
        while (index < SECTION_COUNT && memcmp(tag, section_types[index].tag, TAG_SIZE) != 0)
            index++;
        if (index == SECTION_COUNT || (next == 0 && index > 0))
            return GRAZE_ERROR_INCONSISTENT;
        GRAZE_TRY(read_section(loader, section_types[index], count, (byte_reader){records, (size_t)size, false}));
        next = index + 1;
    }
    return next > 0 ? GRAZE_OK : GRAZE_ERROR_INCONSISTENT;
}

static bool is_any_reserved(const graze_capacity *room)
{
    return (room->bodies | room->vertices | room->contacts | room->movers | room->sweeps | room->compounds |
            room->crowd) != 0;
}

static graze_status read_world(graze_world *loaded, byte_reader sections, const graze_capacity *reserved)
{
    world_loader loader = {loaded, NULL};
    graze_status status = read_sections(&loader, sections);
    for (int32_t i = 0; i < array_count(loader.compounds); i++)
        graze_compound_release(loader.compounds[i]);
    array_release(&loaded->heap, loader.compounds);
    return status == GRAZE_OK && is_any_reserved(reserved) ? graze_world_reserve(loaded, reserved) : status;
}

graze_status graze_world_load(graze_world *world, const void *bytes, size_t size)
{
    GRAZE_REQUIRE(world && bytes);
    byte_reader sections;
    GRAZE_TRY(graze_open_envelope(bytes, size, &sections));
    graze_world loaded = {.heap = {world->heap.allocator, 0}, .kernels = world->kernels, .jobs = world->jobs};
    graze_store_init(&loaded.store);
    graze_status status = read_world(&loaded, sections, &world->reserved);
    if (status != GRAZE_OK) {
        graze_world_release_state(&loaded);
        return status;
    }
    graze_world_release_state(world);
    loaded.heap.bytes += world->heap.bytes;
    *world = loaded;
    return GRAZE_OK;
}

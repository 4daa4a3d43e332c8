/* The library's texts. */
#include "base/config.h"

const char *graze_status_text(graze_status status)
{
    switch (status) {
    case GRAZE_OK:
        return "no error";
    case GRAZE_ERROR_ARGUMENT:
        return "bad argument: look for a null pointer, a negative size, a zero scale or direction, or a rotation "
               "that is not unit; start from graze_pose and the graze_default_ functions";
    case GRAZE_ERROR_NOT_FINITE:
        return "a value is NaN or infinite: look for a division by zero or an unset field in the caller";
    case GRAZE_ERROR_OUT_OF_RANGE:
        return "past a limit: keep within the GRAZE_MAX_ values; if an update was refused, spread the bodies out or "
               "raise max_contacts; if a save was, ask for its size first";
    case GRAZE_ERROR_CONCAVE:
        return "the polygon is concave: cut it up with graze_compound_from_outline, or wrap it with graze_convex_hull";
    case GRAZE_ERROR_SELF_CROSSING:
        return "two edges cross: list the points in order around the shape; for an outline, the fault says where";
    case GRAZE_ERROR_UNEVEN_SCALE:
        return "a shape with a radius cannot be scaled unevenly: make the ellipse a polygon with graze_ellipse";
    case GRAZE_ERROR_STALE_BODY:
        return "the body was destroyed or never created: drop the handle, or ask graze_body_exists first";
    case GRAZE_ERROR_UNSUPPORTED:
        return "this build or processor lacks the backend or the threads: use GRAZE_BACKEND_AUTO and one thread";
    case GRAZE_ERROR_OUT_OF_MEMORY:
        return "out of memory: nothing has changed, so free some and call again";
    case GRAZE_ERROR_STRAY_HOLE:
        return "a hole lies outside the outer ring or inside another hole: put the outer ring first, and give each "
               "island its own outline";
    case GRAZE_ERROR_EMPTY_MASK:
        return "no pixel of the mask is above its threshold: make no body for it, or check the threshold and strides";
    case GRAZE_ERROR_ARITHMETIC:
        return "this build's arithmetic changes the results: compile Graze with -fno-fast-math -ffp-contract=off last";
    case GRAZE_ERROR_NOT_SAVED_WORLD:
        return "these bytes are no saved world: pass just what graze_world_save wrote, and read files as binary";
    case GRAZE_ERROR_TRUNCATED:
        return "the saved world is cut short: pass all the bytes that graze_world_save wrote";
    case GRAZE_ERROR_DAMAGED:
        return "the saved world has been changed, or has bytes after its end: check its size, or fetch it again";
    case GRAZE_ERROR_NEWER_FORMAT:
        return "the world was saved in a newer format: load it with a later release of Graze";
    case GRAZE_ERROR_INCONSISTENT:
        return "the saved world is whole but breaks the format's rules: check the program that wrote it";
    }
    return "unknown status";
}

#define VERSION_PART(number) #number
#define VERSION_TEXT(major, minor, patch) VERSION_PART(major) "." VERSION_PART(minor) "." VERSION_PART(patch)

const char *graze_version(void)
{
    return VERSION_TEXT(GRAZE_VERSION_MAJOR, GRAZE_VERSION_MINOR, GRAZE_VERSION_PATCH);
}

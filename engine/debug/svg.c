/* A world's marks as SVG. Numbers are written by hand, since printf's decimal point follows the locale. */
#include "debug/draw.h"

enum { SVG_SIDE = 1000, SVG_BUFFER_SIZE = 512 };

/* A tiny view of a huge body gives pixel coordinates past any integer's range. */
#define SVG_FARTHEST 1e15

typedef struct svg_page {
    graze_writer *write;
    void *user;
    vec corner; /* the world point at the top left */
    vec scale;  /* pixels to a unit; y is negative if it points up */
    size_t used;
    char buffer[SVG_BUFFER_SIZE];
} svg_page;

static void svg_flush(svg_page *page)
{
    page->write(page->user, page->buffer, page->used);
    page->used = 0;
}

static void svg_char(svg_page *page, char c)
{
    if (page->used == SVG_BUFFER_SIZE)
        svg_flush(page);
    page->buffer[page->used++] = c;
}

static void svg_text(svg_page *page, const char *text)
{
    while (*text)
        svg_char(page, *text++);
}

static void svg_digits(svg_page *page, uint64_t value, uint32_t base, int32_t least_count)
{
    char digits[20];
    int32_t count = 0;
    for (; value > 0 || count < least_count; value /= base)
        digits[count++] = "0123456789abcdef"[value % base];
    while (count > 0)
        svg_char(page, digits[--count]);
}

/* To a hundredth of a pixel. */
static void svg_number(svg_page *page, const char *before, double value)
{
    uint64_t hundredths = (uint64_t)(min_double(fabs(value), SVG_FARTHEST) * 100 + 0.5);
    svg_text(page, before);
    if (value < 0 && hundredths > 0)
        svg_char(page, '-');
    svg_digits(page, hundredths / 100, 10, 1);
    if (hundredths % 100 > 0) {
        svg_char(page, '.');
        svg_digits(page, hundredths % 100, 10, 2);
    }
}

static vec svg_pixel(const svg_page *page, vec point)
{
    vec offset = vec_sub(point, page->corner);
    return (vec){offset.x * page->scale.x, offset.y * page->scale.y};
}

static void svg_point(svg_page *page, const char *before, vec point)
{
    vec pixel = svg_pixel(page, point);
    svg_number(page, before, pixel.x);
    svg_number(page, " ", pixel.y);
}

static void svg_circle(svg_page *page, const graze_mark *mark)
{
    enum { DOT_RADIUS = 2 };
    vec center = svg_pixel(page, vec_of(mark->points[0]));
    svg_number(page, "<circle cx=\"", center.x);
    svg_number(page, "\" cy=\"", center.y);
    svg_number(page, "\" r=\"", mark->radius > 0 ? mark->radius * page->scale.x : DOT_RADIUS);
}

static void svg_sharp_path(svg_page *page, const graze_mark *mark)
{
    for (int32_t i = 0; i < mark->count; i++)
        svg_point(page, i == 0 ? "<path d=\"M" : "L", vec_of(mark->points[i]));
    svg_char(page, 'Z');
}

/* Each edge pushed out by the radius, with an arc round each corner. */
static void svg_round_path(svg_page *page, const graze_mark *mark)
{
    for (int32_t i = 0; i < mark->count; i++) {
        corner_arc corner = mark_corner(mark, i);
        svg_point(page, i == 0 ? "<path d=\"M" : "L", vec_along(corner.center, corner.from, mark->radius));
        svg_number(page, "A", mark->radius * page->scale.x);
        svg_number(page, " ", mark->radius * page->scale.x);
        svg_point(page, page->scale.y > 0 ? " 0 0 1 " : " 0 0 0 ", vec_along(corner.center, corner.to, mark->radius));
    }
    svg_char(page, 'Z');
}

static void svg_paint(void *user, const graze_mark *mark)
{
    svg_page *page = user;
    if (mark->count == 1)
        svg_circle(page, mark);
    else if (mark->radius > 0)
        svg_round_path(page, mark);
    else
        svg_sharp_path(page, mark);

    svg_text(page, "\" stroke=\"#");
    svg_digits(page, mark->color, 16, 6);
    if (mark->layer != GRAZE_LAYER_BOUNDS && mark->layer != GRAZE_LAYER_NORMALS) {
        svg_text(page, "\" fill=\"#");
        svg_digits(page, mark->color, 16, 6);
    }
    if (mark->layer == GRAZE_LAYER_CELLS)
        svg_text(page, "\" opacity=\"0.4");
    if (mark->layer == GRAZE_LAYER_CONTACTS)
        svg_text(page, "\" fill-opacity=\"1");
    svg_text(page, "\"/>\n");
}

graze_status graze_world_write_svg(graze_world *world, const graze_draw_def *def, bool y_is_up, graze_writer *write,
                                   void *user)
{
    GRAZE_REQUIRE(world && write);
    GRAZE_TRY(check_draw_def(def));
    vec size = vec_between(def->view.min, def->view.max);
    GRAZE_REQUIRE(size.x > 0 && size.y > 0);

    double scale = SVG_SIDE / max_double(size.x, size.y);
    svg_page page = {
        .write = write,
        .user = user,
        .corner = {def->view.min.x, y_is_up ? def->view.max.y : def->view.min.y},
        .scale = {scale, y_is_up ? -scale : scale},
    };
    svg_number(&page, "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 ", size.x * scale);
    svg_number(&page, " ", size.y * scale);
    svg_text(&page, "\" fill=\"none\" fill-opacity=\"0.25\" stroke-linejoin=\"round\">\n");

    graze_draw_def with_curves = *def;
    with_curves.tolerance = 0;
    GRAZE_TRY(graze_world_draw(world, &with_curves, svg_paint, &page));
    svg_text(&page, "</svg>\n");
    svg_flush(&page);
    return GRAZE_OK;
}

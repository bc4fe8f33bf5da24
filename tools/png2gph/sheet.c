/* Turns pixels into bits. Each colour of a mode is a pattern, the byte that a row of it would be,
 * and a pixel takes the bits of that pattern which lie at its place. That holds for artifact
 * colours too, where the pattern lights every other bit. */
#include "tools/png2gph/sheet.h"

#include <assert.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#include "support/buffer.h"

enum { WIDEST_OBJECT = 63, LONGEST_LINE = 160, TALLEST_FRAME = 255, MOST_FRAMES = 256 };
enum { TOLERANCE = 16, TRANSPARENT = -1, SHADES = 4 };

static const VideoMode modes[] = {
    {"cg1", FOUR_COLOURS, 16, 0, 64},
    {"cg2", FOUR_COLOURS, 32, 0, 64},
    {"cg3", FOUR_COLOURS, 32, 0, 96},
    {"cg6", FOUR_COLOURS, 32, 0, 192},
    {"rg1", TWO_COLOURS, 16, 0, 64},
    {"rg2", TWO_COLOURS, 16, 0, 96},
    {"rg3", TWO_COLOURS, 16, 0, 192},
    {"rg6", TWO_COLOURS, 32, 0, 192},
    {"artifact", ARTIFACTS, 32, 0, 192},
    {"artifact-swapped", SWAPPED_ARTIFACTS, 32, 0, 192},
    {"128_4", FOUR_COLOURS, 32, 0x09, 225},
    {"128_16", SIXTEEN_COLOURS, 64, 0x12, 225},
    {"160_4", FOUR_COLOURS, 40, 0x0D, 225},
    {"160_16", SIXTEEN_COLOURS, 80, 0x16, 225},
    {"256_2", TWO_COLOURS, 32, 0x08, 225},
    {"256_4", FOUR_COLOURS, 64, 0x11, 225},
    {"256_16", SIXTEEN_COLOURS, 128, 0x1A, 225},
    {"320_2", TWO_COLOURS, 40, 0x0C, 225},
    {"320_4", FOUR_COLOURS, 80, 0x15, 225},
    {"320_16", SIXTEEN_COLOURS, 160, 0x1E, 225},
    {"512_2", TWO_COLOURS, 64, 0x10, 225},
    {"512_4", FOUR_COLOURS, 128, 0x19, 225},
    {"640_2", TWO_COLOURS, 80, 0x14, 225},
    {"640_4", FOUR_COLOURS, 160, 0x1D, 225},
};

typedef enum { GREEN, YELLOW, BLUE, RED, BUFF, CYAN, MAGENTA, ORANGE, BLACK } InkColour;

/* What passes for each colour: a paint program's pure one, then those in screenshots. */
static const struct {
    const char *name;
    int shade_count;
    int shades[SHADES];
} colours[] = {
    [GREEN] = {"green", 2, {0x00FF00, 0x30D200}},
    [YELLOW] = {"yellow", 2, {0xFFFF00, 0xC1E500}},
    [BLUE] = {"blue", 4, {0x0000FF, 0x0080FF, 0x4C3AB4, 0x267CAD}},
    [RED] = {"red", 2, {0xFF0000, 0x9A3236}},
    [BUFF] = {"white", 2, {0xFFFFFF, 0xBFC8AD}},
    [CYAN] = {"cyan", 2, {0x00FFFF, 0x41AF71}},
    [MAGENTA] = {"magenta", 2, {0xFF00FF, 0xC84EF0}},
    [ORANGE] = {"orange", 4, {0xFF8000, 0xFFA500, 0xD47F00, 0xBF7C16}},
    [BLACK] = {"black", 2, {0x000000, 0x263016}},
};

typedef struct {
    InkColour colour;
    int pattern;
} Ink;

typedef struct {
    int count;
    Ink inks[4];
} Palette;

static const Palette palettes[] = {
    [TWO_COLOURS] = {3, {{BLACK, 0x00}, {BUFF, 0xFF}, {GREEN, 0xFF}}},
    [FOUR_COLOURS] = {4, {{GREEN, 0x00}, {YELLOW, 0x55}, {BLUE, 0xAA}, {RED, 0xFF}}},
    [ARTIFACTS] = {4, {{BLACK, 0x00}, {BLUE, 0x55}, {ORANGE, 0xAA}, {BUFF, 0xFF}}},
    [SWAPPED_ARTIFACTS] = {4, {{BLACK, 0x00}, {BLUE, 0xAA}, {ORANGE, 0x55}, {BUFF, 0xFF}}},
};

static const Palette css_palette = {4,
                                    {{BUFF, 0x00}, {CYAN, 0x55}, {MAGENTA, 0xAA}, {ORANGE, 0xFF}}};

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Picture *picture;
    const SheetOptions *options;
    const Palette *palette;
    const GimePalette *slots; /* in its place, in a CoCo 3's mode */
} Cutter;

const VideoMode *video_mode_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(modes); i++)
        if (!strcasecmp(modes[i].name, name))
            return &modes[i];
    return NULL;
}

/* The square of the distance, or 0 if each channel is within TOLERANCE. */
static int distance(int rgb, int other)
{
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((rgb >> shift & 255) - (other >> shift & 255)) > TOLERANCE)
            return rgb_distance(rgb, other);
    return 0;
}

/* Returns the distance to it. */
static int find_nearest(const Palette *palette, int rgb, int *pattern)
{
    int least = INT_MAX;
    for (const Ink *ink = palette->inks; ink < palette->inks + palette->count; ink++) {
        for (int i = 0; i < colours[ink->colour].shade_count; i++) {
            int away = distance(rgb, colours[ink->colour].shades[i]);
            if (away < least) {
                least = away;
                *pattern = ink->pattern;
            }
        }
    }
    return least;
}

static int find_nearest_slot(const Cutter *cutter, int rgb, int *pattern)
{
    int least = INT_MAX, unit = 0xFF / ((1 << bits_per_pixel(cutter->options->mode)) - 1);
    for (int slot = 0; slot < cutter->slots->count; slot++) {
        int away = distance(rgb, gime_rgb(cutter->slots->colours[slot]));
        if (away < least) {
            least = away;
            *pattern = slot * unit;
        }
    }
    return least;
}

static bool refuse_colour(const Cutter *cutter, int x, int y, int rgb)
{
    Buffer list = buffer_new(cutter->arena);
    for (int i = 0; cutter->slots && i < cutter->slots->count; i++)
        buffer_add_item(&list, ", ", "#%06X", gime_rgb(cutter->slots->colours[i]));
    for (int i = 0; !cutter->slots && i < cutter->palette->count; i++) {
        InkColour colour = cutter->palette->inks[i].colour;
        buffer_add_item(&list, ", ", "%s #%06X", colours[colour].name, colours[colour].shades[0]);
    }
    report_error(cutter->diagnostics, cutter->picture->where,
                 "the pixel at x=%d, y=%d is #%06X, which mode %s cannot show", x, y, rgb,
                 cutter->options->mode->name);
    report_note(cutter->diagnostics, cutter->picture->where,
                "its colours are %s; --nearest takes the closest", list.bytes);
    return false;
}

/* Gives the pattern of a pixel's colour, or TRANSPARENT. */
static bool find_pattern(const Cutter *cutter, int x, int y, int *pattern)
{
    Pixel pixel = cutter->picture->pixels[y * cutter->picture->width + x];
    bool is_lenient = cutter->options->takes_nearest;
    if (pixel.alpha != 0 && pixel.alpha != 255 && !is_lenient)
        return report_error(cutter->diagnostics, cutter->picture->where,
                            "the pixel at x=%d, y=%d is partly transparent (alpha %d); --nearest "
                            "rounds that",
                            x, y, pixel.alpha);
    *pattern = TRANSPARENT;
    if (is_transparent(pixel, cutter->options->key))
        return true;
    int away = cutter->slots ? find_nearest_slot(cutter, rgb_of(pixel), pattern)
                             : find_nearest(cutter->palette, rgb_of(pixel), pattern);
    return !away || is_lenient || refuse_colour(cutter, x, y, rgb_of(pixel));
}

static bool is_artifact(int pattern)
{
    return pattern == 0x55 || pattern == 0xAA;
}

/* `patterns` ends with one for the padding, so that every pixel has a partner. */
static bool check_pairs(const Cutter *cutter, const int *patterns, int count, int left, int y)
{
    if (!has_artifacts(cutter->options->mode) || cutter->options->takes_nearest)
        return true;
    for (int x = 0; x < count; x++)
        if (is_artifact(patterns[x]) && patterns[x] != patterns[x ^ 1])
            return report_error(
                cutter->diagnostics, cutter->picture->where,
                "the pixel at x=%d, y=%d is half of a pair: blue and orange are two "
                "pixels wide, from an even x of the frame",
                left + x, y);
    return true;
}

static bool cut_row(const Cutter *cutter, const Sheet *sheet, int left, int y, bool is_mirrored,
                    Cell *row)
{
    assert(sheet->width <= LONGEST_LINE);
    int patterns[LONGEST_LINE * 8 + 1], depth = bits_per_pixel(sheet->mode);
    for (int column = 0; column < sheet->width; column++)
        row[column].mask = 0xFF;
    for (int x = 0; x < sheet->pixel_width; x++) {
        int from = is_mirrored ? sheet->pixel_width - 1 - x : x;
        if (!find_pattern(cutter, left + from, y, &patterns[x]))
            return false;
        if (patterns[x] == TRANSPARENT)
            continue;
        int bit = x * depth, bits = (0xFF00 >> depth & 0xFF) >> bit % 8;
        row[bit / 8].mask &= ~bits;
        row[bit / 8].image |= patterns[x] & bits;
    }
    patterns[sheet->pixel_width] = TRANSPARENT;
    return check_pairs(cutter, patterns, sheet->pixel_width, left, y);
}

static bool check_size(const Cutter *cutter, const Sheet *sheet)
{
    Diagnostics *diagnostics = cutter->diagnostics;
    const Picture *picture = cutter->picture;
    bool makes_tiles = cutter->options->makes_tiles;
    int per_byte = 8 / bits_per_pixel(sheet->mode);
    int widest = WIDEST_OBJECT * per_byte, line = sheet->mode->bytes_per_line * per_byte;
    if (cutter->options->makes_picture)
        return (picture->width == line && picture->height <= sheet->mode->lines) ||
               report_error(diagnostics, picture->where,
                            "the picture is %dx%d, but in mode %s must be %d wide and at most %d "
                            "high; --tiles takes a narrower one",
                            picture->width, picture->height, sheet->mode->name, line,
                            sheet->mode->lines);
    if (makes_tiles && line < widest)
        widest = line;
    if (picture->width % sheet->pixel_width || picture->height % sheet->height)
        return report_error(diagnostics, picture->where,
                            "the picture is %dx%d, which does not divide into frames of %dx%d",
                            picture->width, picture->height, sheet->pixel_width, sheet->height);
    if (sheet->pixel_width > widest || sheet->height > TALLEST_FRAME)
        return report_error(diagnostics, picture->where,
                            "a frame is %dx%d, and the most is %dx%d; --frame cuts up a sheet",
                            sheet->pixel_width, sheet->height, widest, TALLEST_FRAME);
    if (makes_tiles && sheet->pixel_width % per_byte)
        return report_error(diagnostics, picture->where,
                            "a tile is %d pixels wide, but must be whole bytes of %d pixels",
                            sheet->pixel_width, per_byte);
    if (sheet->has_mirrors && has_artifacts(sheet->mode) && sheet->pixel_width % 2)
        return report_error(diagnostics, picture->where,
                            "a frame is %d pixels wide, and its mirror image would split the pairs "
                            "that make blue and orange",
                            sheet->pixel_width);
    if (sheet->frame_count > MOST_FRAMES)
        return report_error(diagnostics, picture->where, "there are %d frames, and the most is %d",
                            sheet->frame_count, MOST_FRAMES);
    return true;
}

static bool choose_palette(Cutter *cutter, Sheet *sheet)
{
    const SheetOptions *options = cutter->options;
    const Picture *source = options->palette_source ? options->palette_source : cutter->picture;
    int slots = 1 << bits_per_pixel(sheet->mode);
    int found = palette_choose(&sheet->palette, source, slots, options->key);
    cutter->slots = &sheet->palette;
    return found <= slots || options->takes_nearest ||
           report_error(cutter->diagnostics, source->where,
                        "the picture has %d of a CoCo 3's colours, and mode %s shows %d; --nearest "
                        "chooses among them",
                        found, sheet->mode->name, slots);
}

Sheet *sheet_cut(Arena *arena, Diagnostics *diagnostics, const Picture *picture,
                 const SheetOptions *options)
{
    Colouring colouring = options->mode->colouring;
    Cutter cutter = {arena, diagnostics, picture, options, &palettes[colouring], NULL};
    if (options->is_css && colouring == FOUR_COLOURS)
        cutter.palette = &css_palette;
    Sheet *sheet = NEW(arena, Sheet);
    *sheet = (Sheet){options->mode, .pixel_width = picture->width, .height = picture->height};
    if (options->frame_width) {
        sheet->pixel_width = options->frame_width;
        sheet->height = options->frame_height;
    }
    assert(sheet->pixel_width > 0 && sheet->height > 0);
    sheet->width = (sheet->pixel_width * bits_per_pixel(sheet->mode) + 7) / 8;
    int across = picture->width / sheet->pixel_width;
    sheet->frame_count = across * (picture->height / sheet->height) << options->mirrors;
    sheet->has_mirrors = options->mirrors;
    if (!check_size(&cutter, sheet) || (sheet->mode->gime_code && !choose_palette(&cutter, sheet)))
        return NULL;

    Cell *row = NEW_ARRAY(arena, Cell, sheet->frame_count * sheet->height * sheet->width);
    sheet->cells = row;
    for (int frame = 0; frame < sheet->frame_count; frame++) {
        int place = frame % cycle_length(sheet);
        int left = place % across * sheet->pixel_width, top = place / across * sheet->height;
        for (int y = top; y < top + sheet->height; y++, row += sheet->width)
            if (!cut_row(&cutter, sheet, left, y, place != frame, row))
                return NULL;
    }
    return sheet;
}

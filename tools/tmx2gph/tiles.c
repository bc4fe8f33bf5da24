/* Turns stacks into tiles. They are merged after their colours are the mode's, when more of them
 * are equal. Tile 0 comes first, then the others that stand still, and then the animations. */
#include "tools/tmx2gph/tiles.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"

enum { TILE_SET_MARK = 0x5431, MOST_TILES = 256, MOST_ANIMATIONS = 16 };

/* A tile, or a run of them, that one or more stacks come to. */
typedef struct {
    const Stack *first;
    Buffer bytes;
    int frame_count, uses, number;
} Run;

typedef VECTOR(Run *) Runs;

typedef struct {
    Importer *importer;
    Stacks *stacks;
    SheetOptions colours;
    GimePalette palette;
    int tile_size; /* in bytes */
    Runs still, animated;
    Map by_contents;
} TileMaker;

static bool is_allowed(int length, int least)
{
    return length == least || length == 2 * least || length == 4 * least;
}

bool check_tile_size(Importer *importer, Location where, const VideoMode *mode, Size size)
{
    int least = (mode->gime_code ? 16 : 8) / bits_per_pixel(mode);
    return (is_allowed(size.width, least) && is_allowed(size.height, 4)) ||
           refuse(importer, where,
                  "the tiles are %dx%d, but in mode %s they must be %d, %d or %d pixels wide, and "
                  "4, 8 or 16 high; --tile=WxH scales them",
                  size.width, size.height, mode->name, least, 2 * least, 4 * least);
}

/* ---- Colours ---- */

static Picture *new_strip(Arena *arena, int length)
{
    Picture *strip = NEW(arena, Picture);
    *strip = (Picture){.width = length, .height = 1, .pixels = NEW_ARRAY(arena, Pixel, length)};
    return strip;
}

/* Every pixel that was drawn. What is transparent will show slot 0, so if anything is, black goes
 * first, to take that slot. */
static const Picture *gather_pixels(const Stacks *stacks)
{
    int count = 1;
    EACH(i, &stacks->list)
        count += stacks->cell.width * stacks->list.items[i]->picture.height;
    Picture *all = new_strip(stacks->importer->arena, count);
    Pixel *next = all->pixels + 1;
    EACH(i, &stacks->list) {
        const Picture *picture = &stacks->list.items[i]->picture;
        for (int j = 0; j < picture->width * picture->height; j++) {
            *next++ = picture->pixels[j];
            if (is_transparent(picture->pixels[j], NO_COLOUR))
                all->pixels[0].alpha = OPAQUE;
        }
    }
    return all;
}

/* Leaves a picture of just the chosen colours, from which each stack gets the same palette. */
static bool choose_palette(TileMaker *maker)
{
    SheetOptions *colours = &maker->colours;
    const Picture *source = colours->palette_source;
    int key = source ? colours->key : NO_COLOUR;
    if (!source)
        source = gather_pixels(maker->stacks);
    int slots = 1 << bits_per_pixel(colours->mode);
    int found = palette_choose(&maker->palette, source, slots, key);
    Picture *chosen = new_strip(maker->importer->arena, maker->palette.count);
    for (int i = 0; i < chosen->width; i++)
        chosen->pixels[i] = opaque_pixel(gime_rgb(maker->palette.colours[i]));
    colours->palette_source = chosen;
    return found <= slots || colours->takes_nearest ||
           refuse(maker->importer, source->where,
                  "there are %d of a CoCo 3's colours, and mode %s shows %d; --nearest chooses "
                  "among them",
                  found, colours->mode->name, slots);
}

/* What a message about one of its pixels calls a stack. */
static Location describe_stack(Arena *arena, const Stack *stack)
{
    Buffer text = buffer_new(arena);
    EACH(i, &stack->stamps) {
        const Stamp *stamp = &stack->stamps.items[i];
        buffer_add_item(&text, " under ", "%stile %d of '%s'", stamp->flips ? "flipped " : "",
                        stamp->tile->id, stamp->tile->tileset->name);
    }
    if (stack->background != NO_COLOUR)
        buffer_add_item(&text, " on ", "the background colour");
    const char *file = stack->where.source->name;
    if (!stack->where.line)
        file = arena_printf(arena, "%s: column %d, row %d", file, stack->column, stack->row);
    return location_of_file(arena, arena_printf(arena, "%s (%s)", file, text.bytes), 0);
}

static bool cut_stack(TileMaker *maker, Stack *stack, Buffer *bytes)
{
    Importer *importer = maker->importer;
    stack->picture.where = describe_stack(importer->arena, stack);
    const Sheet *sheet =
        sheet_cut(importer->arena, importer->diagnostics, &stack->picture, &maker->colours);
    for (int i = 0; sheet && i < stack->frame_count * maker->tile_size; i++)
        buffer_add_byte(bytes, sheet->cells[i].image);
    return sheet;
}

/* ---- Merging ---- */

static bool repeats_after(const Buffer *bytes, size_t size)
{
    return bytes->size % size == 0 &&
           memcmp(bytes->bytes, bytes->bytes + size, bytes->size - size) == 0;
}

/* A program tells a named tile by its number, so it is never merged with one that looks the same.
 */
static const char *name_of_stack(const Stack *stack)
{
    for (int i = stack->stamps.count - 1; i >= 0; i--)
        if (tile_name(stack->stamps.items[i].tile))
            return tile_name(stack->stamps.items[i].tile);
    return "";
}

/* An animation that is covered up, wholly or in part, may repeat sooner or stand still. */
static Run *merge_stack(TileMaker *maker, Stack *stack)
{
    Arena *arena = maker->importer->arena;
    Run run = {stack, buffer_new(arena), .frame_count = 1};
    if (!cut_stack(maker, stack, &run.bytes))
        return NULL;
    while (!repeats_after(&run.bytes, (size_t)run.frame_count * maker->tile_size))
        run.frame_count++;
    run.bytes.size = (size_t)run.frame_count * maker->tile_size;
    Buffer key = buffer_new(arena);
    buffer_printf(&key, "%d %d %d %s", stack->flags, run.frame_count,
                  run.frame_count > 1 ? stack->sixtieths : 0, name_of_stack(stack));
    buffer_add(&key, run.bytes.bytes, run.bytes.size);
    Run *kept = map_get_bytes(&maker->by_contents, key.bytes, key.size);
    if (!kept) {
        kept = arena_copy(arena, &run, sizeof run);
        map_put_bytes(arena, &maker->by_contents, key.bytes, key.size, kept);
        Runs *runs = run.frame_count > 1 ? &maker->animated : &maker->still;
        PUSH(arena, runs, kept);
    }
    kept->uses += stack->uses;
    return kept;
}

/* Tile 0 is what a program clears a cell with, so it should have no flags; and it is quickest if it
 * has one colour, and is common. */
static int64_t merit_as_first(const Run *run)
{
    int64_t rank = 2 * !run->first->flags + repeats_after(&run->bytes, 1);
    return rank << 32 | run->uses;
}

/* Returns them in the order of their numbers. */
static Runs number_runs(TileMaker *maker, int *tile_count)
{
    Runs runs = maker->still;
    EACH(i, &runs) {
        Run *run = runs.items[i];
        if (merit_as_first(run) > merit_as_first(runs.items[0])) {
            runs.items[i] = runs.items[0];
            runs.items[0] = run;
        }
    }
    EACH(i, &maker->animated)
        PUSH(maker->importer->arena, &runs, maker->animated.items[i]);
    *tile_count = 0;
    EACH(i, &runs) {
        runs.items[i]->number = *tile_count;
        *tile_count += runs.items[i]->frame_count;
    }
    return runs;
}

static bool check_counts(const TileMaker *maker, const Runs *runs, int tile_count)
{
    EACH(i, runs)
        if (runs->items[i]->number + runs->items[i]->frame_count > MOST_TILES)
            return refuse(maker->importer, runs->items[i]->first->picture.where,
                          "the maps need %d different tiles, of which %d are frames of animations, "
                          "and the most is %d",
                          tile_count, tile_count - maker->still.count, MOST_TILES);
    return maker->animated.count <= MOST_ANIMATIONS ||
           refuse(maker->importer, maker->animated.items[MOST_ANIMATIONS]->first->picture.where,
                  "the maps need %d different animations, and the most is %d",
                  maker->animated.count, MOST_ANIMATIONS);
}

static void write_tile_set(const TileMaker *maker, const Runs *runs, EncodedTiles *tiles)
{
    Buffer *bytes = &tiles->bytes;
    buffer_add_word(bytes, TILE_SET_MARK);
    buffer_add_word(bytes, (unsigned)tiles->count);
    buffer_add_byte(bytes, tiles->width);
    buffer_add_byte(bytes, maker->stacks->cell.height);
    buffer_add_byte(bytes, bits_per_pixel(maker->colours.mode));
    buffer_add_byte(bytes, tiles->animation_count);
    buffer_add(bytes, maker->palette.colours, MOST_SLOTS);
    EACH(i, runs)
        for (int frame = 0; frame < runs->items[i]->frame_count; frame++)
            buffer_add_byte(bytes, runs->items[i]->first->flags);
    EACH(i, &maker->animated) {
        const Run *run = maker->animated.items[i];
        buffer_add_byte(bytes, run->number);
        buffer_add_byte(bytes, run->frame_count);
        buffer_add_byte(bytes, run->first->sixtieths);
    }
    EACH(i, runs)
        buffer_add(bytes, runs->items[i]->bytes.bytes, runs->items[i]->bytes.size);
}

bool encode_tiles(Stacks *stacks, const SheetOptions *colours, EncodedTiles *tiles)
{
    Arena *arena = stacks->importer->arena;
    int width = stacks->cell.width * bits_per_pixel(colours->mode) / 8;
    assert(width > 0 && stacks->list.count > 0);
    TileMaker maker = {stacks->importer, stacks, *colours,
                       .tile_size = width * stacks->cell.height};
    EACH(i, &stacks->list)
        if (!draw_stack(stacks, stacks->list.items[i], colours->key))
            return false;
    if (colours->mode->gime_code && !choose_palette(&maker))
        return false;
    maker.colours.key = NO_COLOUR;
    maker.colours.makes_tiles = true;
    maker.colours.frame_width = stacks->cell.width;
    maker.colours.frame_height = stacks->cell.height;
    Run **run_of_stack = NEW_ARRAY(arena, Run *, stacks->list.count);
    EACH(i, &stacks->list) {
        run_of_stack[i] = merge_stack(&maker, stacks->list.items[i]);
        if (!run_of_stack[i])
            return false;
    }
    *tiles = (EncodedTiles){buffer_new(arena), 0, maker.animated.count, width};
    Runs runs = number_runs(&maker, &tiles->count);
    if (!check_counts(&maker, &runs, tiles->count))
        return false;
    EACH(i, &stacks->list)
        stacks->list.items[i]->number = run_of_stack[i]->number;
    write_tile_set(&maker, &runs, tiles);
    return true;
}

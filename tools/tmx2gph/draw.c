/* Draws a stack. An animation of world.h shows each frame for the same time, so frames are repeated
 * to make up longer times, and several animated tiles in one cell go on until they are in step. */
#include "support/number.h"
#include "tools/tmx2gph/stacks.h"

enum { MOST_FRAMES = 255, LONGEST_STEP = 255 };

/* What drawing a stamp costs, beside laying one. */
enum { DRAWING_WORK = 16 };

static int sixtieths_of(TileFrame frame)
{
    return larger(rescale(frame.milliseconds, 1000, 60), 1);
}

static int64_t period_of(const Tile *tile)
{
    int64_t period = 0;
    EACH(i, &tile->frames)
        period += sixtieths_of(tile->frames.items[i]);
    return period;
}

static int64_t common_divisor(int64_t one, int64_t other)
{
    return other ? common_divisor(other, one % other) : one;
}

static bool time_stack(Importer *importer, Stack *stack)
{
    int64_t step = 0, period = 1;
    stack->frame_count = 1;
    EACH(i, &stack->stamps) {
        const Tile *tile = stack->stamps.items[i].tile;
        if (!tile->frames.count)
            continue;
        EACH(j, &tile->frames)
            step = common_divisor(step, sixtieths_of(tile->frames.items[j]));
        period *= period_of(tile) / common_divisor(period, period_of(tile));
        stack->sixtieths = (int)lesser(step, LONGEST_STEP);
        while (step % stack->sixtieths)
            stack->sixtieths--;
        if (period / stack->sixtieths > MOST_FRAMES)
            return refuse(importer, tile->where,
                          "this animation needs more than %d frames of equal length; give its "
                          "frames, and those of tiles under it, one duration",
                          MOST_FRAMES);
        stack->frame_count = (int)(period / stack->sixtieths);
    }
    return true;
}

static const Tile *tile_at_time(Importer *importer, const Tile *tile, int time)
{
    if (!tile->frames.count)
        return tile;
    const TileFrame *frame = tile->frames.items;
    for (int64_t left = time % period_of(tile); left >= sixtieths_of(*frame); frame++)
        left -= sixtieths_of(*frame);
    const Tile *shown = tile_numbered(importer, tile->tileset, frame->id);
    Size size = tile_size(importer, tile), shown_size = tile_size(importer, shown);
    if (size.width != shown_size.width || size.height != shown_size.height)
        refuse(importer, tile->where, "animations whose frames differ in size are not supported");
    return shown;
}

/* The pixel of the art that is at a point of the stamp. */
static Pixel sample(const TileArt *art, const Stamp *stamp, int64_t x, int64_t y)
{
    Size size = stamp->size;
    if (stamp->flips & FLIP_ACROSS)
        x = size.width - 1 - x;
    if (stamp->flips & FLIP_DOWN)
        y = size.height - 1 - y;
    int64_t column = x * art->size.width / size.width, row = y * art->size.height / size.height;
    if (stamp->flips & FLIP_DIAGONAL) {
        column = y * art->size.width / size.height;
        row = x * art->size.height / size.width;
    }
    return art->picture->pixels[(art->top + row) * art->picture->width + art->left + column];
}

static Pixel blend(Pixel under, Pixel over, int opacity)
{
    int above = over.alpha * opacity / OPAQUE, below = under.alpha * (OPAQUE - above) / OPAQUE;
    int alpha = above + below;
    if (!alpha)
        return under;
    return (Pixel){(uint8_t)((over.red * above + under.red * below) / alpha),
                   (uint8_t)((over.green * above + under.green * below) / alpha),
                   (uint8_t)((over.blue * above + under.blue * below) / alpha), (uint8_t)alpha};
}

static void draw_stamp(Pixel *pixels, Size cell, const Stamp *stamp, const TileArt *art, int key)
{
    int right = smaller(stamp->x + stamp->size.width, cell.width);
    int bottom = smaller(stamp->y + stamp->size.height, cell.height);
    for (int y = larger(stamp->y, 0); y < bottom; y++) {
        for (int x = larger(stamp->x, 0); x < right; x++) {
            Pixel over = sample(art, stamp, x - stamp->x, y - stamp->y);
            Pixel *under = &pixels[y * cell.width + x];
            if (rgb_of(over) != art->key && rgb_of(over) != key)
                *under = blend(*under, over, stamp->opacity);
        }
    }
}

static bool draw_frame(Stacks *stacks, const Stack *stack, int frame, int key)
{
    int area = stacks->cell.width * stacks->cell.height, rgb = stack->background;
    Pixel *pixels = stack->picture.pixels + frame * area;
    for (int i = 0; rgb != NO_COLOUR && i < area; i++)
        pixels[i] = opaque_pixel(rgb);
    EACH(i, &stack->stamps) {
        const Stamp *stamp = &stack->stamps.items[i];
        const Tile *tile = tile_at_time(stacks->importer, stamp->tile, frame * stack->sixtieths);
        TileArt art;
        if (!tile_art(stacks->importer, stamp->tile->where, tile, &art))
            return false;
        draw_stamp(pixels, stacks->cell, stamp, &art, key);
    }
    return true;
}

bool draw_stack(Stacks *stacks, Stack *stack, int key)
{
    Importer *importer = stacks->importer;
    if (!time_stack(importer, stack) ||
        !spend_work(stacks, stack->where,
                    (int64_t)DRAWING_WORK * stack->frame_count * (stack->stamps.count + 1)))
        return false;
    Picture *picture = &stack->picture;
    picture->width = stacks->cell.width;
    picture->height = stacks->cell.height * stack->frame_count;
    picture->pixels = NEW_ARRAY(importer->arena, Pixel, picture->width * picture->height);
    for (int frame = 0; frame < stack->frame_count; frame++)
        if (!draw_frame(stacks, stack, frame, key))
            return false;
    return !has_failed(importer);
}

/* Moves boxes at random among random tiles, and compares with a model that goes pixel by pixel. */
#include <world.h>

#include "../games/check.h"

enum { COLUMNS = 270, ROWS = 24, KINDS = 4, COIN = 0x80, TURNS = 60 };

static const uint8_t flags[KINDS] = {0, TILE_SOLID, TILE_PLATFORM, COIN};
static uint8_t set_bytes[sizeof(TileSet) + KINDS * (1 + 64)];
static uint8_t level_bytes[sizeof(Level) + COLUMNS * ROWS];
static uint8_t *const cells = level_bytes + sizeof(Level);
static uint8_t room[VIEW_ROOM(32, 64)];
static Slot slots[1];

static uint8_t model_flags(int x, int y)
{
    if (x < 0 || x >= world.width)
        return TILE_SOLID;
    if (y < 0 || y >= world.height)
        return 0;
    return flags[cells[(y >> world.row_shift) * COLUMNS + (x >> world.column_shift)]];
}

/* No tile is smaller than 4 pixels. */
static bool model_has(int left, int top, int width, int height, uint8_t wanted)
{
    for (int y = top & ~3; y < top + height; y += 4)
        for (int x = left & ~3; x < left + width; x += 4)
            if (model_flags(x, y) & wanted)
                return true;
    return false;
}

/* A box that starts within a tile may leave it. */
static bool is_border(int position, uint8_t shift)
{
    return !(position & ((1 << shift) - 1));
}

static uint8_t model_move(Box *box, int dx, int dy)
{
    uint8_t sides = 0;
    for (; dx && !sides; dx += dx < 0 ? 1 : -1) {
        int edge = dx < 0 ? box->x : box->x + box->width;
        if (is_border(edge, world.column_shift) &&
            model_has(edge - (dx < 0), box->y, 1, box->height, TILE_SOLID))
            sides = dx < 0 ? HIT_LEFT : HIT_RIGHT;
        else
            box->x += dx < 0 ? -1 : 1;
    }
    for (int left = -dy; left > 0; left--, box->y--)
        if (is_border(box->y, world.row_shift) &&
            model_has(box->x, box->y - 1, box->width, 1, TILE_SOLID))
            return sides | HIT_CEILING;
    for (int left = dy; left >= 0; box->y += left-- > 0)
        if (is_border(box->y + box->height, world.row_shift) &&
            model_has(box->x, box->y + box->height, box->width, 1, TILE_SOLID | TILE_PLATFORM))
            return sides | HIT_FLOOR;
    return sides;
}

static void check_hit(uint8_t wanted)
{
    int x = tile_hit.column * (1 << world.column_shift), y = tile_hit.row * (1 << world.row_shift);
    CHECK(tile_hit.flags & wanted && tile_hit.flags == model_flags(x, y));
    CHECK(tile_hit.flags == flags_at(x, y));
}

static int any_place(int size)
{
    uint8_t kind = random_below(4);
    return kind < 2 ? kind * size + between(-30, 20) : between(0, size);
}

static Box any_box(void)
{
    uint8_t most = random_below(10) ? 20 : 192;
    return (Box){any_place(world.width), any_place(world.height), between(1, most),
                 between(1, most == 20 ? 20 : 60)};
}

static int any_distance(void)
{
    return random_below(5) ? between(-9, 9) : between(-250, 250);
}

static void check_move(void)
{
    Box box = any_box(), model = box;
    int dx = any_distance(), dy = any_distance();
    uint8_t sides = move_box(&box, dx, dy);
    CHECK(sides == model_move(&model, dx, dy) && box.x == model.x && box.y == model.y);
    if (sides)
        check_hit(TILE_SOLID | TILE_PLATFORM);
    if (sides & HIT_FLOOR)
        CHECK(tile_hit.row * (1 << world.row_shift) == box.y + box.height);
}

static void check_actor(Actor *actor)
{
    Box model = any_box(), body = {between(-5, 5), between(-5, 5), model.width, model.height};
    actor->x = model.x - body.x;
    actor->y = model.y - body.y;
    uint8_t wanted = flags[between(1, KINDS - 1)];
    bool is_found = actor_on_tile(actor, &body, wanted);
    CHECK(is_found == model_has(model.x, model.y, model.width, model.height, wanted));
    if (is_found)
        check_hit(wanted);

    actor->dx = between(-SPEED(6), SPEED(6));
    actor->dy = between(-SPEED(2), SPEED(9));
    prcall();
    int dy = actor->y + body.y - model.y;
    uint8_t sides = model_move(&model, actor->x + body.x - model.x, dy);
    if (actor->dy < 0)
        sides &= ~HIT_FLOOR;
    CHECK(block_actor(actor, &body) == sides);
    CHECK(actor->x + body.x == model.x && actor->y + body.y == model.y);
}

static void check_tiles(Mode mode, uint8_t width, uint8_t height)
{
    set_mode(mode, PAGE_A, NULL);
    start_cwriter(slots, 1);
    *(TileSet *)set_bytes =
        (TileSet){TILE_SET_MARK, KINDS, width, height, 8 >> video.pixel_shift, 0};
    memcpy(set_bytes + sizeof(TileSet), flags, KINDS);
    use_tiles((TileSet *)set_bytes);
    start_world((Level *)level_bytes, 0, STATUS_BELOW, room, sizeof room);
    Actor *actor = add_actor(NULL, 0, 0);
    for (uint8_t turn = 0; turn < TURNS; turn++) {
        check_move();
        check_actor(actor);
    }
}

int main(void)
{
    *(Level *)level_bytes = (Level){LEVEL_MARK, COLUMNS, ROWS};
    for (unsigned index = 0; index < COLUMNS * ROWS; index++) {
        uint8_t chance = random_word() >> 4 & 15;
        cells[index] = chance < KINDS ? chance : 0;
    }
    check_tiles(MODE_CG2, 1, 4);
    check_tiles(MODE_CG2, 2, 16);
    check_tiles(MODE_RG1, 4, 8);
    debug_printf("passed\n");
    return 0;
}

/* The camera, animations, places, kept objects and the end of a world, on any machine.
 * test_calls.py makes sheet.h, which has two frames and their mirror images. */
#include <world.h>

#include "../games/check.h"
#include "sheet.h"

enum { COLUMNS = 50, ROWS = 30, HEIGHT = 8, WATER = 2, COIN = 5, TILES = 7 };
enum { BAT = 3, SPEED_KEY = 1, NAME_KEY = 2 };

#ifdef __COCO3__
enum { WIDTH = 4, DEPTH = 4, STEP = 4, LEAST_FIELDS = 3 };
#define MODE MODE_320_16
#else
enum { WIDTH = 2, DEPTH = 2, STEP = 4, LEAST_FIELDS = 1 };
#define MODE MODE_CG6
#endif

static const struct {
    TileSet head;
    uint8_t flags[TILES];
    Animation animations[2];
    uint8_t pictures[TILES][WIDTH * HEIGHT];
} set = {{TILE_SET_MARK, TILES, WIDTH, HEIGHT, DEPTH, 2},
         {0, TILE_SOLID, 4, 4, 4, 8, 8},
         {{WATER, 3, 20}, {COIN, 2, 30}},
         {{0}, {1}}};

static struct {
    Level head;
    uint8_t cells[ROWS][COLUMNS];
    Place self;
    Place bat;
    uint8_t properties[9];
    Place bare;
    uint8_t end;
} level = {{LEVEL_MARK, COLUMNS, ROWS},
           {[3] = {[4] = WATER, [9] = COIN}, [15] = {[2] = WATER}, [29] = {[49] = COIN}},
           {255, sizeof(Place)},
           {BAT, sizeof(Place) + 9, 10, 20},
           {NAME_KEY, 3, 'A', 'L', 0, SPEED_KEY, 2, 0xFF, 0xFE},
           {BAT + 1, sizeof(Place)}};

static uint8_t room[VIEW_ROOM(32, 160)];
static Slot slots[2];
static KeptObject kept[SHEET_FRAMES];

static void start(void)
{
    start_world(&level.head, 32, STATUS_ABOVE, room, sizeof room);
}

static void check_places(void)
{
    const Place *bat = next_place(level_place(&level.head));
    CHECK(bat == &level.bat && next_place(bat) == &level.bare && !next_place(&level.bare));
    CHECK(place_number(bat, SPEED_KEY, 7) == -2 && !strcmp(place_text(bat, NAME_KEY, ""), "AL"));
    CHECK(place_number(bat, 9, 7) == 7 && !place_text(&level.bare, NAME_KEY, NULL));
}

static void check_camera(void)
{
    int last_x = world.width - world.view_width, last_y = world.height - world.view_height;
    set_camera(2 * STEP - 1, 5);
    CHECK(world.x == STEP && world.y == 5 && world.step == STEP);
    CHECK(in_view(STEP, 5, 0) && !in_view(STEP - 1, 5, 0) && in_view(STEP, 3, 2));
    CHECK(!in_view(STEP + world.view_width, 5, 0) && !in_view(STEP, 6 + world.view_height, 1));
    set_camera(9999, 9999);
    CHECK(world.x == last_x && world.y == last_y);
    set_camera(-9999, -1);
    CHECK(!world.x && !world.y);

    Actor actor = {.x = world.width / 2 + 11, .y = world.height / 2};
    center_actor(&actor);
    int middle_x = world.x, middle_y = world.y;
    CHECK(abs(middle_x - last_x / 2 - 11) < 2 * STEP && abs(middle_y - last_y / 2) <= HEIGHT);
    for (int corner = 0; corner <= 9999; corner += 9999) {
        set_camera(corner, corner);
        for (uint8_t frame = 0; frame < 60; frame++) {
            int x = world.x, y = world.y;
            follow_actor(&actor);
            CHECK(abs(world.x - x) <= world.speed_x && abs(world.y - y) <= world.speed_y);
        }
        CHECK(abs(world.x - middle_x) <= STEP);
        CHECK(abs(world.y - middle_y) == world.slack_y);
    }
    int x = world.x;
    world.lead_x = -world.slack_x + STEP;
    follow_actor(&actor);
    CHECK(world.x == x);
    world.lead_x -= 3 * STEP;
    follow_actor(&actor);
    CHECK(world.x == x - STEP);
    set_camera(0, 0);
}

/* Each look comes just before a change, by when the sweep has been round. */
static void check_animations(void)
{
    for (uint8_t ticks = 1; ticks < 120; ticks++) {
        draw_world(1);
        if (ticks % 10 != 9)
            continue;
        CHECK(level.cells[3][4] == WATER + ticks / 20 % 3);
        CHECK(level.cells[15][2] == level.cells[3][4]);
        CHECK(level.cells[3][9] == COIN + ticks / 30 % 2);
        CHECK(world_tile(4, 3) == WATER && world_tile(9, 3) == COIN && flags_at(33, 25) == 4);
    }
    CHECK(level.cells[29][49] == COIN);

    uint8_t shown = level.cells[3][4];
    world.most_changes = 0;
    for (uint8_t ticks = 0; ticks < 10; ticks++)
        draw_world(1);
    CHECK(level.cells[3][4] == shown);
    world.most_changes = 5;
    for (uint8_t ticks = 0; ticks < 9; ticks++)
        draw_world(1);
    CHECK(level.cells[3][4] != shown);
}

static void check_cells(void)
{
    set_world_tile(1, 2, 1);
    set_world_tile(2, 2, TILES);
    set_world_tile(COLUMNS, 1, 1);
    set_world_tile(-1, 3, 1);
    CHECK(world_tile(1, 2) == 1 && !world_tile(COLUMNS + 1, 1) && !world_tile(0, ROWS));
    CHECK(!level.cells[2][0] && !level.cells[2][2] && !level.cells[2][COLUMNS - 1]);
}

static void check_clock(void)
{
    show_world(1);
    show_world(1);
    unsigned start_count = field_count;
    for (uint8_t frame = 1; frame <= 10; frame++) {
        set_camera(frame * STEP, frame);
        CHECK(!show_world(4));
    }
    CHECK(field_count - start_count == 40);

    /* So many changes have most of the view drawn again, which must not stop the clock. */
    for (uint8_t column = 1; column <= 13; column++)
        set_world_tile(column == 13 ? 44 : column + 5, column == 13 ? 21 : 4, 1);
    start_count = field_count;
    draw_world(1);
    CHECK(field_count - start_count >= LEAST_FIELDS);
}

static void check_kept(void)
{
    for (uint8_t number = 0; number < SHEET_FRAMES; number++) {
        const Object *frame = kept[number].frame;
        CHECK(frame->link == kept[number ^ 1].frame && frame->width == SHEET->width);
        CHECK(frame->height == SHEET_HEIGHT && frame->number == SHEET_FRAME(number)->number);
    }
}

#ifdef __COCO3__
/* Both come from the window, across the end of a block. */
static void take_art(void)
{
    enum { SHEET_BYTES = SHEET_FRAMES * (sizeof(Object) + SHEET_WIDTH * SHEET_HEIGHT) };
    int block = take_blocks(2);
    uint8_t *place = (uint8_t *)map_block(block) + BLOCK_BYTES - 100;
    use_tiles(memcpy(place, &set, sizeof set));
    Object *first = memcpy(place, SHEET, SHEET_BYTES);
    for (uint8_t *frame = place; frame != place + SHEET_BYTES; frame += SHEET_BYTES / SHEET_FRAMES)
        *(int *)frame += place - (const uint8_t *)SHEET;
    keep_objects(kept, first, SHEET_FRAMES);
    memset(place, 0xFF, SHEET_BYTES);
    free_blocks(block, 2);
}
#else
static void take_art(void)
{
    use_tiles(&set.head);
    keep_objects(kept, SHEET, SHEET_FRAMES);
}
#endif

int main(void)
{
    set_mode(MODE, PAGE_A, PAGE_B);
    start_cwriter(slots, COUNT(slots));
    take_art();
#ifdef __COCO3__
    uint8_t blocks = blocks_left();
#endif
    start();
    check_places();
    check_camera();
    check_animations();
    check_cells();
    check_kept();
    start();
    check_clock();
    stop_world();
#ifdef __COCO3__
    CHECK(blocks_left() == blocks);
    forget_objects();
    CHECK(blocks_left() > blocks);
#endif
    debug_printf("passed\n");
    clear_page(COLOR_RED);
    flip_pages(1);
    for (;;)
        wait_fields(1);
}

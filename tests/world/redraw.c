/* Scrolls at random, with actors, changing tiles and a changing status area, and compares each
 * frame with a plain full redraw on another page. test_redraw.py makes art.h and scenes.h. */
#include <world.h>

#include "../games/check.h"
#include "art.h"

typedef struct {
    uint8_t width, height; /* of a tile */
    unsigned count;
    bool has_blank;
    unsigned columns, rows;
    uint8_t status_lines;
    StatusSide side;
    bool has_one_page;
    uint8_t kept_count, frames;
} Scene;

#include "scenes.h"

enum { ACTORS = 6, MOST_CELLS = 5400, MOST_PICTURE_BYTES = 4096, ANIMATED = 5, GUARD = 0x5A };

/* Actors have either, and are redrawn by the first. */
static KeptObject kept[COUNT(objects)];
static Slot slots[ACTORS + 4];
static uint8_t set_bytes[sizeof(TileSet) + 256 + 2 * sizeof(Animation) + MOST_PICTURE_BYTES];
static uint8_t level_bytes[sizeof(Level) + MOST_CELLS];
static uint8_t *const cells = level_bytes + sizeof(Level);
static uint8_t room[VIEW_ROOM(32, 192) + 1];
static unsigned room_size;
static Tiles tiles;
static const Scene *scene;

static struct {
    int x, y, width, height;
    Color color;
} status_boxes[40];
static uint8_t status_count;

#ifdef __COCO3__

#include "../../world/coco3/pages.h"

#define PLAIN_PAGE PAGE_C

static void start_pages(void)
{
    set_mode(MODE, PAGE_A, scene->has_one_page ? NULL : PAGE_B);
    CHECK(take_page(PLAIN_PAGE));
}

/* As the GIME will find it. */
static const uint8_t *drawn_line(uint8_t y)
{
    const Shown *shown = &_shown[page_index()];
    unsigned eights = shown->address + y * (video.bytes_per_line / 8);
    return (uint8_t *)map_block(eights / 1024) + eights % 1024 * 8 + shown->across * 2;
}

static const uint8_t *plain_line(uint8_t y)
{
    unsigned offset = y * video.bytes_per_line;
    return (uint8_t *)map_block(first_block_of(PLAIN_PAGE) + offset / 8192) + offset % 8192;
}

#else

#define PLAIN_PAGE plain_page

static uint8_t plain_page[6144];

static void start_pages(void)
{
    set_mode(MODE, PAGE_A, scene->has_one_page ? NULL : PAGE_B);
}

static const uint8_t *drawn_line(uint8_t y)
{
    return video.page + y * video.bytes_per_line;
}

static const uint8_t *plain_line(uint8_t y)
{
    return plain_page + y * video.bytes_per_line;
}

#endif

static void make_tiles(void)
{
    TileSet *set = (TileSet *)set_bytes;
    *set = (TileSet){TILE_SET_MARK, scene->count,           scene->width,
                     scene->height, 8 >> video.pixel_shift, 2};
    Animation *animations = (Animation *)(set_bytes + sizeof *set + scene->count);
    animations[0] = (Animation){scene->count - ANIMATED, 2, 3};
    animations[1] = (Animation){scene->count - ANIMATED + 2, ANIMATED - 2, 1};
    uint8_t *pictures = (uint8_t *)(animations + 2);
    unsigned size = scene->width * scene->height;
    CHECK(scene->count * size <= MOST_PICTURE_BYTES);
    for (unsigned index = 0; index < scene->count * size; index++)
        pictures[index] = index / size % 2 ? random_word() : random_word() & 0x41;
    if (scene->has_blank)
        memset(pictures, 0x96, size);
    tiles = (Tiles){scene->width, scene->height, pictures};
    use_tiles(set);
}

static uint8_t any_tile(void)
{
    uint8_t chance = random_word();
    if (chance < 160)
        return 0;
    return chance < 200 ? 1 : random_word() % scene->count;
}

static void start_scene(void)
{
    start_pages();
    start_cwriter(slots, COUNT(slots));
    make_tiles();
    forget_objects();
    memset(kept, 0, sizeof kept);
    for (uint8_t turn = 0; turn < 3; turn++) /* so that some frame does not fit its block */
        for (uint8_t index = 0; index < scene->kept_count; index++)
            keep_objects(&kept[index], objects[index], 1);
    Level *level = (Level *)level_bytes;
    *level = (Level){LEVEL_MARK, scene->columns, scene->rows};
    CHECK(scene->columns * scene->rows <= MOST_CELLS);
    for (unsigned index = 0; index < scene->columns * scene->rows; index++)
        cells[index] = any_tile();
    room_size = VIEW_ROOM(video.bytes_per_line, video.height - scene->status_lines);
    room[room_size] = GUARD;
    start_world(level, scene->status_lines, scene->side, room, room_size);
    status_count = 0;
}

/* Mostly at an edge of the view. */
static int any_place(int start, int size)
{
    switch (random_below(4)) {
    case 0:
        return start + between(-18, 2);
    case 1:
        return start + size + between(-18, 2);
    default:
        return start + between(0, size);
    }
}

static void change_actors(void)
{
    uint8_t count = 0;
    if (!random_below(10))
        start_cwriter(slots, COUNT(slots));
    for (Actor *actor = first_actor(); actor; actor = actor->next, count++) {
        actor->x = any_place(world.x, world.view_width);
        actor->y = any_place(world.y, world.view_height);
        actor->number = random_below(COUNT(objects));
        actor->object = objects[actor->number];
        if (kept[actor->number].frame && random_below(2))
            actor->object = kept[actor->number].frame;
        actor->flags = random_below(10) ? 0 : ACTOR_BLANKED;
        if (!random_below(20))
            actor->x += random_below(2) ? 8192 : -8192;
        if (!random_below(12))
            remove_actor(actor);
    }
    for (; count < ACTORS; count++)
        CHECK(add_actor(objects[0], world.x + count * 9, world.y + 5) || count);
}

static void change_tiles(void)
{
    for (uint8_t left = random_below(8) ? random_below(3) : 20; left; left--)
        set_world_tile(any_place(world.x, world.view_width) >> world.column_shift,
                       any_place(world.y, world.view_height) >> world.row_shift, any_tile());
}

static void change_status(void)
{
    if (random_below(4) || status_count == COUNT(status_boxes))
        return;
    int x = between(-8, video.width), y = between(-4, scene->status_lines);
    int width = between(1, 60), height = between(1, 12);
    Color color = between(1, 3);
    open_status(x, y, width, height);
    fill_box(x, y, width, height, color);
    close_status();
    int bottom = y + height < scene->status_lines ? y + height : scene->status_lines;
    status_boxes[status_count].x = x;
    status_boxes[status_count].y = y < 0 ? 0 : y;
    status_boxes[status_count].width = width;
    status_boxes[status_count].height = bottom - status_boxes[status_count].y;
    status_boxes[status_count++].color = color;
}

/* It keeps a speed for some frames, since a page may then move by whole tiles. */
static void move_camera(void)
{
    static int across, down;
    switch (random_below(12)) {
    case 0:
        set_camera(between(-50, world.width), between(-50, world.height));
        return;
    case 1:
        across = down = 0;
        break;
    case 2:
    case 3:
        across = between(-1, 1) * (1 << world.column_shift);
        down = between(-1, 1) * scene->height / 2;
        break;
    case 4:
    case 5:
    case 6:
        across = between(-2, 2) * world.step;
        down = random_below(3) ? between(-9, 9) : 0;
        break;
    default:
        break;
    }
    set_camera(world.x + across, world.y + down);
}

static void redraw_plainly(void)
{
    uint8_t *page = video.page;
    int top = scene->side == STATUS_ABOVE ? scene->status_lines : 0;
    int status_top = scene->side == STATUS_ABOVE ? 0 : world.view_height;
    int width = 1 << world.column_shift;
    video.page = PLAIN_PAGE;
    for (int y = world.y & -scene->height; y < world.y + world.view_height; y += scene->height) {
        const uint8_t *cell = cells + y / scene->height * scene->columns + world.x / width;
        for (int x = world.x & -width; x < world.x + world.view_width; x += width)
            draw_tile(x - world.x, y - world.y + top, &tiles, *cell++);
    }
    for (const Actor *actor = first_actor(); actor; actor = actor->next)
        if (!(actor->flags & ACTOR_BLANKED))
            writeobj(video.page, video.bytes_per_line, actor->x - world.x, actor->y - world.y + top,
                     objects[actor->number]);
    fill_box(0, status_top, video.width, scene->status_lines, COLOR_BLACK);
    for (uint8_t index = 0; index < status_count; index++)
        fill_box(status_boxes[index].x, status_top + status_boxes[index].y,
                 status_boxes[index].width, status_boxes[index].height, status_boxes[index].color);
    video.page = page;
}

static void compare(uint8_t frame)
{
    for (uint8_t y = 0; y < video.height; y++) {
        uint8_t line[160];
        memcpy(line, plain_line(y), video.bytes_per_line);
        const unsigned *drawn = (const unsigned *)drawn_line(y), *plain = (unsigned *)line;
        for (uint8_t left = video.bytes_per_line / 2; left; left--) {
            if (*drawn++ == *plain++)
                continue;
            debug_printf("scene %d, frame %d, camera %d,%d: line %d differs at byte %d\n",
                         scene - scenes, frame, world.x, world.y, y,
                         video.bytes_per_line - 2 * left);
            abort();
        }
    }
}

int main(void)
{
    seed_random(SEED);
    for (scene = scenes; scene != scenes + COUNT(scenes); scene++) {
        start_scene();
        for (uint8_t frame = 0; frame < scene->frames; frame++) {
            if (random_below(2))
                change_tiles();
            move_camera();
            change_tiles();
            change_actors();
            change_status();
            draw_world(1);
            redraw_plainly();
            compare(frame);
            flip_pages(1);
        }
        CHECK(room[room_size] == GUARD);
        stop_world();
    }
    debug_printf("passed\n");
    return 0;
}

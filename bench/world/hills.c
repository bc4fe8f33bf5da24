/* A platform game that plays itself for FRAMES frames of FIELDS ticks. The hero runs and jumps over
 * the hills, takes coins, and is tested against OBJECTS - 1 others, which are kept in view or at
 * its edge. Half of those fly, and half fall, hop and turn at walls. The coins are counted in a
 * status area of STATUS lines. With no OBJECTS, the camera just goes to and fro by ACROSS pixels
 * and DOWN lines a frame. With HAS_MUSIC a tune plays, and with STAYS the last picture does.
 *
 * tests/world/hills.py makes the headers. Each write to STOPWATCH is a moment that bench/world.py
 * takes from the emulator's log. */
#include <debug.h>
#include <stddef.h>
#include <world.h>

#include "ball.h"
#include "level.h"
#if HAS_MUSIC
#include <music.h>

#include "tune.h"
#endif

#define STOPWATCH (*(volatile unsigned char *)0x1DA)

#ifdef __COCO3__
#define CHARACTER_WIDTH TEXT_WIDTH
#define START_MODE() set_mode(MODE | MODE_200_LINES, PAGE_A, PAGE_B), set_palette(BALL_PALETTE)
#else
#define CHARACTER_WIDTH 4
static unsigned char second[6144 + 511]; /* in upper RAM, so that all that is loaded lies below */
#define START_MODE() set_mode(MODE, PAGE_A, second + -(unsigned)second % 512)
#endif

enum { OTHERS = 1, GRAVITY = BALL_HEIGHT * 8, JUMP = -10 * GRAVITY, FASTEST = 8 * GRAVITY };

static const Box body = {1, 0, BALL_WIDTH - 2, BALL_HEIGHT};
static unsigned char room[VIEW_ROOM(32, 160)];
static Slot slots[OBJECTS + 1];
static KeptObject ball;
static unsigned score, shown_score, touches;

static unsigned char fall(Actor *self)
{
    unsigned char sides = block_actor(self, &body);
    if (sides & (HIT_FLOOR | HIT_CEILING))
        self->dy = 0;
    else if (self->dy < FASTEST)
        self->dy += GRAVITY;
    return sides;
}

static void draw_score(void)
{
    shown_score = score;
    if (!STATUS)
        return;
    open_status(0, 0, 2 * CHARACTER_WIDTH, TEXT_HEIGHT);
    draw_number(0, 0, score, 2, COLOR_YELLOW, COLOR_BLUE);
    close_status();
}

static void run(Actor *self)
{
    unsigned char sides = fall(self);
    read_controls();
    if (sides & HIT_FLOOR && (sides & (HIT_LEFT | HIT_RIGHT) || random_word() < 4000))
        self->dy = JUMP;
    if (self->x <= 0 || self->x >= world.width - BALL_WIDTH)
        self->dx = self->x <= 0 ? SPEED(3.5) : -SPEED(3.5);
    if (actor_on_tile(self, &body, IS_COIN)) {
        set_world_tile(tile_hit.column, tile_hit.row, 0);
        score++;
    } else if (score != shown_score) { /* a frame later, to spread the work */
        draw_score();
    }
    touches += find_collision(self, OTHERS, boxes_touch) != NULL;
}

static void stay_in_view(Actor *self)
{
    if ((unsigned)(self->x - world.x + BALL_WIDTH) > (unsigned)world.view_width + BALL_WIDTH ||
        (unsigned)(self->y - world.y + BALL_HEIGHT) > (unsigned)world.view_height + BALL_HEIGHT) {
        self->x = world.x + (random_word() & 0x70) * (BALL_WIDTH / 8) + 4;
        self->y = (world.y + 3 * BALL_HEIGHT) & -BALL_HEIGHT;
    }
}

static void walk(Actor *self)
{
    unsigned char sides = fall(self);
    if (sides & (HIT_LEFT | HIT_RIGHT))
        self->dx = -self->dx;
    if (sides & HIT_FLOOR && self->number++ % 8 == 0)
        self->dy = JUMP;
    stay_in_view(self);
}

static void fly(Actor *self)
{
    self->dy = self->number++ & 16 ? SPEED(0.75) : -SPEED(0.75);
    stay_in_view(self);
}

static Actor *add_actors(void)
{
    for (int index = 1; index < OBJECTS; index++) {
        Actor *other = add_actor(ball.frame, -100, 0);
        other->dx = index & 2 ? SPEED(1.25) : -SPEED(0.75);
        other->class = OTHERS;
        other->procedure = index % 2 ? walk : fly;
    }
    Actor *hero = add_actor(ball.frame, 0, world.height - 4 * BALL_HEIGHT);
    hero->procedure = run;
    center_actor(hero);
    return hero;
}

static void pan(void)
{
    static int across = ACROSS, down = DOWN;
    int x = world.x, y = world.y;
    set_camera(x + across, y + down);
    if (world.x == x)
        across = -across;
    if (world.y == y)
        down = -down;
}

int main(void)
{
    START_MODE();
    start_cwriter(slots, OBJECTS + 1);
    use_tiles((const TileSet *)tiles);
    keep_objects(&ball, BALL, 1);
    start_world((Level *)level, STATUS, STATUS_BELOW, room, sizeof room);
    draw_score();
    Actor *hero = OBJECTS ? add_actors() : NULL;
    if (!OBJECTS)
        set_camera(0, world.height);
    show_world(FIELDS);
    show_world(FIELDS);
#if HAS_MUSIC
    play_music(TUNE_TUNE, MUSIC_LOOP);
#endif
    for (unsigned frame = 0; frame < FRAMES; frame++) {
        STOPWATCH = 0;
        if (OBJECTS) {
            prcall();
            follow_actor(hero);
        } else {
            pan();
        }
        draw_world(FIELDS);
        STOPWATCH = 1;
        flip_pages(FIELDS);
    }
#if STAYS
    for (;;)
        wait_fields(1);
#endif
    debug_printf("%u\n", score);
    return 0;
}

/* Shoot in 16 colours, for the CoCo 3: planes cross the sky at dusk and bomb the town.
 *
 *     cc6809 --target=coco3 examples/shoot3.c --run
 *
 * It is played as shoot.c is. C changes the colours between those for an RGB monitor and those for
 * a composite one.
 *
 * Everything that moves is an actor with a procedure. Behind them is a picture on a third page, and
 * the town is drawn into that. A fourth keeps the landscape that a fallen house lays bare. */
#include <cwriter.h>
#include <stdbool.h>
#include <string.h>

#include "demo_art/blast3.h"
#include "demo_art/bomb3.h"
#include "demo_art/dusk3.h"
#include "demo_art/gun3.h"
#include "demo_art/plane3.h"
#include "demo_art/shell3.h"
#include "demo_art/town3.h"

/* The screen, from the top down. */
enum { WIDTH = 320, STATUS_Y = 2, SKY_Y = 20, LANE_Y = 26, LANE_HEIGHT = 14, LANES = 7 };
enum { TOWN_Y = 152, ROAD_Y = 176, MESSAGE_Y = 191 };
enum { PLOTS = WIDTH / TOWN_WIDTH, BARREL_X = 7, GUN_SPEED = 4, SHELL_SPEED = 7 };

enum { MOST_SHELLS = 3, MOST_BOMBS = 3, MOST_BLASTS = 3 };
enum { SLOTS = 1 + LANES + MOST_SHELLS + MOST_BOMBS + MOST_BLASTS };

enum { RUBBLE, HOUSE, FLOORS, ROOF };                      /* frames in the sheet of the town */
enum { CLASS_SHELL = 1, CLASS_PLANE = 2, CLASS_BOMB = 4 }; /* actors */
enum { BOMBER, JET };                                      /* frames in the sheet of planes */
enum { BLACK = 0, WHITE = 1, YELLOW = 7, PALE_BLUE = 13 }; /* places in colours3.png */

#define SCENE PAGE_C
#define LANDSCAPE PAGE_D

static const Note shot_sound[] = {{5, WAVE_SQUARE, 1400, -220, 40, -6}, {0}};
static const Note hit_sound[] = {{18, WAVE_NOISE, 1500, -70, 63, -3}, {0}};
static const Note crash_sound[] = {{30, WAVE_NOISE, 400, -10, 63, -2}, {0}};
static const Note end_sound[] = {{14, WAVE_SQUARE, 392, 0, 44, -1},
                                 {14, WAVE_SQUARE, 311, 0, 44, -1},
                                 {40, WAVE_SQUARE, 262, 0, 44, -1},
                                 {0}};

static Slot slots[SLOTS];
static unsigned char heights[PLOTS]; /* in storeys */

static enum { DEMO, PLAYING, OVER } state;
static unsigned frames; /* since the state began */
static unsigned score, best, storeys;
static unsigned char controls, shells, bombs, blasts;
static bool has_rebuilt; /* in this frame */
static Actor *gun, *lanes[LANES];

/* ---- The status line and the message ---- */

static const char *message;

/* Each page has its own copy of the text, so each remembers what it shows. */
static struct Status {
    unsigned score, storeys, best;
    unsigned char typed;
} pages[2] = {{1, 1, 1}, {1, 1, 1}};

/* Text is slow, so a frame draws only one number, or one letter of the message. */
static void draw_status(void)
{
    struct Status *shown = &pages[video.page == video.pages[1]];
    if (shown->score != score)
        draw_number(64, STATUS_Y, shown->score = score, 4, YELLOW, BLACK);
    else if (shown->storeys != storeys)
        draw_number(176, STATUS_Y, shown->storeys = storeys, 2, YELLOW, BLACK);
    else if (shown->best != best)
        draw_number(272, STATUS_Y, shown->best = best, 4, YELLOW, BLACK);
    else if (message[shown->typed]) {
        char letter[] = {message[shown->typed++], 0};
        draw_text((6 + shown->typed) * TEXT_WIDTH, MESSAGE_Y, letter, WHITE, BLACK);
    }
}

static void enter(int new_state)
{
    static const char *const messages[] = {
        [DEMO] = " SHOOT! PRESS FIRE TO PLAY",
        [PLAYING] = "      SAVE THE TOWN!      ",
        [OVER] = "        GAME  OVER        ",
    };
    state = new_state;
    message = messages[state];
    frames = pages[0].typed = pages[1].typed = 0;
    if (state != OVER)
        score = 0;
}

static void sound(const Note *notes)
{
    if (state == PLAYING)
        play_sound(notes);
}

/* ---- Blasts ---- */

static void burn(Actor *blast)
{
    if ((frames & 3) != blast->number)
        return;
    blast->object = blast->object->link;
    if (blast->object == BLAST) {
        remove_actor(blast);
        blasts--;
    }
}

/* Turns an actor into a blast, or removes it if the sky is full of them. */
static void blow_up(Actor *actor)
{
    if (blasts == MOST_BLASTS) {
        remove_actor(actor);
        return;
    }
    blasts++;
    actor->x += actor->object->width - BLAST_WIDTH / 2;
    actor->dx = actor->dy = actor->class = 0;
    actor->number = (frames - 1) & 3;
    actor->object = BLAST;
    actor->procedure = burn;
}

/* ---- The town ---- */

static void draw_storey(unsigned char plot, unsigned char from_top, unsigned char frame)
{
    writeobj(SCENE, video.bytes_per_line, plot * TOWN_WIDTH, TOWN_Y + from_top * TOWN_HEIGHT,
             TOWN_FRAME(frame));
}

/* Only one page can be reached at a time, so each line goes by way of `bytes`. */
static void clear_plot(const Area *plot)
{
    unsigned char bytes[TOWN_WIDTH / 2], *page = video.page;
    for (unsigned char y = plot->top; y < plot->bottom; y++) {
        video.page = LANDSCAPE;
        memcpy(bytes, page_line(y) + plot->left, sizeof bytes);
        video.page = SCENE;
        memcpy(page_line(y) + plot->left, bytes, sizeof bytes);
    }
    video.page = page;
}

static void set_height(unsigned char plot, unsigned char height)
{
    Area area = {plot * (TOWN_WIDTH / 2), TOWN_Y, (plot + 1) * (TOWN_WIDTH / 2), ROAD_Y};
    heights[plot] = height;
    has_rebuilt = true;
    clear_plot(&area);
    if (height == 2)
        draw_storey(plot, 0, ROOF);
    draw_storey(plot, 1, height); /* RUBBLE, HOUSE or FLOORS */
    repaint_area(&area);
}

static void build(unsigned char plot)
{
    unsigned char height = 1 + (0x94DB2 >> plot & 1);
    storeys += height - heights[plot];
    set_height(plot, height);
}

static void wreck(unsigned char plot)
{
    set_height(plot, heights[plot] - 1);
    sound(crash_sound);
    if (--storeys == 0) {
        sound(end_sound);
        if (state == PLAYING && score > best)
            best = score;
        enter(OVER);
    }
}

/* ---- Bombs and planes ---- */

static void stop_bomb(Actor *bomb, Actor *shell)
{
    if (shell) {
        score += 2;
        sound(hit_sound);
    }
    bombs--;
    blow_up(bomb);
}

static void fall(Actor *bomb)
{
    unsigned char plot = (unsigned)bomb->x / TOWN_WIDTH, height = heights[plot];
    bomb->dy += SPEED(0.06);
    if (bomb->y + BOMB_HEIGHT < ROAD_Y - height * TOWN_HEIGHT)
        return;
    if (height)
        wreck(plot);
    stop_bomb(bomb, NULL);
}

static void drop_bomb(const Actor *plane)
{
    unsigned x = plane->x + PLANE_WIDTH / 2;
    if (x >= WIDTH || bombs == MOST_BOMBS || !heights[x / TOWN_WIDTH])
        return;
    Actor *bomb = add_actor(BOMB, (x & -TOWN_WIDTH) + 5, plane->y + PLANE_HEIGHT);
    if (bomb) {
        bombs++;
        bomb->class = CLASS_BOMB;
        bomb->procedure = fall;
        bomb->explode = stop_bomb;
    }
}

static void fly(Actor *plane)
{
    if (plane->x < -PLANE_WIDTH || plane->x > WIDTH) {
        lanes[plane->number] = NULL;
        remove_actor(plane);
    } else if (--plane->spare < 0 && state != OVER) {
        plane->spare = frames < 1800 ? 60 - frames / 48 : 20;
        drop_bomb(plane);
    }
}

static void down_plane(Actor *plane, Actor *shell)
{
    (void)shell;
    score += (LANES - plane->number) * (plane->object->number == JET ? 10 : 5);
    lanes[plane->number] = NULL;
    sound(hit_sound);
    blow_up(plane);
}

/* Bombers come from the left and jets from the right, all faster as the game goes on. */
static void send_plane(void)
{
    unsigned char lane = random_below(LANES);
    if (lanes[lane])
        return;
    bool is_jet = random_word() & 1;
    int speed = SPEED(1) + (random_word() & 127) + (frames < 4096 ? frames / 8 : 512);
    int y = LANE_Y + lane * LANE_HEIGHT;
    Actor *plane = is_jet ? add_actor(PLANE_FRAME(JET), WIDTH, y)
                          : add_actor(PLANE_FRAME(BOMBER), -PLANE_WIDTH, y);
    if (!plane)
        return;
    lanes[lane] = plane;
    plane->number = lane;
    plane->dx = is_jet ? -speed - speed / 2 : speed;
    plane->spare = 30 + (random_word() & 63); /* frames until it drops a bomb */
    plane->class = CLASS_PLANE;
    plane->procedure = fly;
    plane->explode = down_plane;
}

/* ---- The gun ---- */

static void stop_shell(Actor *shell, Actor *target)
{
    (void)target;
    shells--;
    remove_actor(shell);
}

static void rise(Actor *shell)
{
    if (shell->y < SKY_Y)
        stop_shell(shell, NULL);
}

static void work_gun(Actor *self)
{
    if (controls & STICK_LEFT && self->x > 0)
        self->x -= GUN_SPEED;
    if (controls & STICK_RIGHT && self->x < WIDTH - GUN_WIDTH)
        self->x += GUN_SPEED;
    if (self->spare) { /* reloading */
        self->spare--;
        return;
    }
    if (!(controls & STICK_FIRE) || shells == MOST_SHELLS)
        return;
    Actor *shell = add_actor(SHELL, self->x + BARREL_X, self->y - SHELL_HEIGHT);
    if (shell) {
        shells++;
        self->spare = 8;
        shell->dy = -SPEED(SHELL_SPEED);
        shell->class = CLASS_SHELL;
        shell->procedure = rise;
        shell->explode = stop_shell;
        sound(shot_sound);
    }
}

/* Goes for the lowest plane, to where it will be when a shell gets there. */
static unsigned char play_itself(void)
{
    for (unsigned char lane = LANES; lane--;) {
        const Actor *plane = lanes[lane];
        if (!plane)
            continue;
        int flight = (ROAD_Y - LANE_Y) / SHELL_SPEED - lane * 2;
        int x = plane->x + PLANE_WIDTH / 2 - BARREL_X + (plane->dx / 2 * flight >> 7);
        if (x >= 0 && x <= WIDTH - GUN_WIDTH)
            return x < gun->x - 4 ? STICK_LEFT : x > gun->x + 4 ? STICK_RIGHT : STICK_FIRE;
    }
    return 0;
}

/* ---- The game ---- */

static void set_scene(void)
{
    set_mode(MODE_320_16 | MODE_200_LINES, PAGE_A, PAGE_B);
    set_palette(DUSK_PALETTE);
    take_page(SCENE);
    take_page(LANDSCAPE);
    video.page = LANDSCAPE;
    draw_picture(0, DUSK);
    video.page = SCENE;
    draw_picture(0, DUSK);
    draw_text(16, STATUS_Y, "SCORE          TOWN        BEST", PALE_BLUE, BLACK);
    video.page = PAGE_B;
    start_cwriter(slots, SLOTS);
    background_picture(SCENE);
    gun = add_actor(GUN, (WIDTH - GUN_WIDTH) / 2, ROAD_Y);
    gun->procedure = work_gun;
}

static void choose_monitor(void)
{
    static bool is_composite;
    if (key_typed() == 'C')
        set_monitor((is_composite = !is_composite) ? MONITOR_COMPOSITE : MONITOR_RGB);
}

int main(void)
{
    set_scene();
    enter(DEMO);
    while (!key_held(KEY_BREAK)) {
        controls = read_controls();
        if (state == DEMO && controls)
            enter(PLAYING);
        else if (state == OVER && frames > 120)
            enter(DEMO);
        if (state != PLAYING)
            controls = state == DEMO ? play_itself() : 0;

        if (state != OVER && frames < PLOTS)
            build(frames);
        else if (state != OVER && frames % 16 == 0)
            send_plane();
        frames++;

        prcall();
        collide_classes(CLASS_SHELL, CLASS_PLANE | CLASS_BOMB, boxes_touch);
        choose_monitor();
        if (!has_rebuilt) /* which is slow too */
            draw_status();
        has_rebuilt = false;
        display(2);
    }
    return 0;
}

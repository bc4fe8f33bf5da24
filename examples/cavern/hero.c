/* The miner: how he runs and jumps, and what the tiles do to him. */
#include "cavern.h"
#include "sprites.h"

#define TOP_SPEED ACROSS(7.5)
#define JUMP LEAP(17)     /* a little over three tiles high */
#define SPRING LEAP(23.5) /* six and a half */
#define BOUNCE LEAP(15)
#define SINKING DOWN(5) /* quicker than any lift, so that he stays on one */

/* He can still jump for a moment after he has run off a ledge, and the button counts if it went
 * down a moment before he landed. */
enum { LEDGE_GRACE = FRAMES(0.1) + 1, BUTTON_GRACE = FRAMES(0.15) };
enum { GEM_POINTS = 10, GEMS_A_LIFE = 50, MOST_LIVES = 9 };
/* Frames in hero.png. The VDG's sheet saves room by leaving out the last. */
enum { STANDING, STRIDING, OTHER_STRIDE, LEAPING, PASSING = (LEAPING + 1) % HERO_MIRRORED };

Actor *hero;

static const Box body = {BODY_X, BODY_Y, BODY_WIDTH, BODY_HEIGHT};
static int camp_x, camp_y;
static uint8_t ground_timer, button_timer, held, stride;
static bool is_left, is_cave_slippery, is_sliding, can_cut_jump;

/* ---- Steering ---- */

static int toward(int speed, int goal, int gain)
{
    if (speed < goal - gain)
        return speed + gain;
    return speed > goal + gain ? speed - gain : goal;
}

static void run(void)
{
    int goal = 0, gain = ACROSS_GAIN(36);
    if (held & (STICK_LEFT | STICK_RIGHT)) {
        is_left = held & STICK_LEFT;
        goal = is_left ? -TOP_SPEED : TOP_SPEED;
    }
    if (is_sliding)
        gain = ACROSS_GAIN(13);
    hero->dx = toward(hero->dx, goal, gain);
}

static void leap(int speed, bool follows_button)
{
    hero->dy = speed;
    ground_timer = button_timer = 0;
    can_cut_jump = follows_button;
}

static void fall(void)
{
    if (can_cut_jump && hero->dy < 0 && !(held & STICK_FIRE))
        hero->dy /= 2;
    hero->dy += GRAVITY;
    if (hero->dy > FASTEST_FALL)
        hero->dy = FASTEST_FALL;
}

static uint8_t pose(void)
{
    static const uint8_t walk[] = {STRIDING, PASSING, OTHER_STRIDE, PASSING};
    if (ground_timer != LEDGE_GRACE)
        return LEAPING;
    if (!(held & (STICK_LEFT | STICK_RIGHT)))
        return STANDING;
    stride += 64 / FRAMES(0.1);
    return walk[stride / 64];
}

void steer_hero(uint8_t controls)
{
    if (controls & ~held & STICK_FIRE)
        button_timer = BUTTON_GRACE;
    held = controls;
    run();
    if (button_timer && ground_timer) {
        leap(JUMP, true);
        chosen_sound = jump_sound;
    } else {
        fall();
    }
    hero->object = FRAME(HERO, pose() + (is_left ? HERO_MIRRORED : 0));
    if (button_timer)
        button_timer--;
    if (ground_timer)
        ground_timer--;
}

bool hero_faces_left(void)
{
    return is_left;
}

/* ---- What things do to him ---- */

static void tumble(Actor *self)
{
    self->dy += GRAVITY / 2;
}

void hurt_hero(void)
{
    game.state = HURT;
    hero->object = FRAME(OUCH, 0);
    hero->procedure = tumble;
    hero->dx = 0;
    hero->dy = LEAP(9);
    chosen_sound = hurt_sound;
}

void bounce_hero(void)
{
    leap(BOUNCE, true);
}

void carry_hero(int across, int top)
{
    hero->x += across;
    hero->y = top - FEET_Y;
    hero->dy = SINKING;
    ground_timer = LEDGE_GRACE;
}

/* ---- What tiles do to him. tile_hit says which ---- */

static void land(void)
{
    hero->dy = 0;
    ground_timer = LEDGE_GRACE;
    if (tile_hit.flags & FLAG(SPRINGY)) {
        leap(SPRING - GRAVITY, false); /* the next frame adds gravity before he moves */
        chosen_sound = spring_sound;
    } else if (tile_hit.flags & FLAG(CRUMBLY)) {
        start_crumbling(tile_hit.column, tile_hit.row);
    }
}

static void take_gem(void)
{
    set_world_tile(tile_hit.column, tile_hit.row, 0);
    game.score += GEM_POINTS;
    if (++game.gems < GEMS_A_LIFE) {
        chosen_sound = gem_sound;
        return;
    }
    game.gems = 0;
    if (game.lives < MOST_LIVES)
        game.lives++;
    chosen_sound = life_sound;
}

void set_camp(int column, int row)
{
    camp_x = column * TILE_WIDTH;
    camp_y = (row + 1) * TILE_HEIGHT - FEET_Y;
}

static void light_fire(void)
{
    set_world_tile(tile_hit.column, tile_hit.row, caves[game.cave].fire_tile);
    set_camp(tile_hit.column, tile_hit.row);
    chosen_sound = camp_sound;
}

/* A gem needs only a touch, but spikes and pools must reach his middle. */
static void touch_tiles(void)
{
    if (!actor_on_tile(hero, &body, FLAG(GEM) | FLAG(CAMP) | FLAG(DEADLY)))
        return;
    if (tile_hit.flags & FLAG(GEM))
        take_gem();
    else if (tile_hit.flags & FLAG(CAMP))
        light_fire();
    else if (flags_at(hero->x + HERO_WIDTH / 2, hero->y + HERO_HEIGHT / 2) & FLAG(DEADLY))
        hurt_hero();
}

static void meet_tiles(Actor *self)
{
    uint8_t sides = block_actor(self, &body);
    if (sides & (HIT_LEFT | HIT_RIGHT))
        self->dx = 0;
    if (sides & HIT_CEILING)
        self->dy = 0;
    is_sliding = is_cave_slippery && sides & HIT_FLOOR;
    if (sides & HIT_FLOOR)
        land();
    touch_tiles();
}

void add_hero(bool is_floor_slippery)
{
    hero = add_actor(FRAME(HERO, STANDING), camp_x, camp_y);
    hero->procedure = meet_tiles;
    is_cave_slippery = is_floor_slippery;
    is_left = false;
    held = button_timer = 0;
    ground_timer = LEDGE_GRACE;
}

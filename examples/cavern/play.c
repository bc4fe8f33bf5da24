/* One cave, frame by frame. */
#include "cavern.h"

enum { SLOTS = 13 };
enum { TICK_POINTS = 30, CAVE_TICKS = 16, BONUS_FRAMES = FRAMES(125), FRAMES_A_TICK = FRAMES(5) };

static int8_t time_left; /* in this frame, in the units of machine.h */
static Slot slots[SLOTS];
static uint8_t view[VIEW_ROOM(32, VIEW_HEIGHT)]; /* a CoCo 3 needs none */

static void step(uint8_t controls)
{
    game.frame++;
    if (game.state == PLAYING)
        steer_hero(controls);
    prcall();
    touch_things();
    wake_things();
    crumble();

    time_left = chosen_sound ? TIME_UNITS - CELL_TIME : TIME_UNITS; /* most come with a new tile */
    for (const Actor *actor = first_actor(); actor; actor = actor->next)
        time_left--;
    if (game.state == PLAYING)
        time_left = move_camera(time_left);
    play_chosen_sound();
}

/* The status bar and the tiles' animation can wait, so each frame gives them what it has left. */
static void use_spare_time(void)
{
    if (time_left >= LETTER_TIME && update_status())
        time_left -= LETTER_TIME;
    for (world.most_changes = 0; time_left >= CELL_TIME; time_left -= CELL_TIME)
        world.most_changes++;
}

/* Returns whether P has gone down. key_typed would take longer. */
static bool read_keys(void)
{
    static bool is_held;
    bool was_held = is_held;
    if (key_held(KEY_BREAK))
        game.state = GIVEN_UP;
    is_held = key_held('P');
    return is_held && !was_held;
}

/* Nothing moves until the player presses P, or uses one of these controls. */
static void wait_for_player(const char *message, uint8_t stick_bits)
{
    show_message(message);
    while (update_status())
        continue;
    show_world(1);
    start_controls();
    uint8_t controls = 0;
    while (!controls && !read_keys() && game.state == PLAYING) {
        time_left = TIME_UNITS;
        use_spare_time();
        show_world(FIELDS_A_FRAME);
        while (!controls && controls_are_waiting())
            controls = next_controls() & stick_bits;
    }
    show_message(caves[game.cave].name);
    step(controls);
}

static bool is_life_over(void)
{
    if (game.state == HURT)
        return hero->y > world.y + VIEW_HEIGHT + 2 * TILE_HEIGHT;
    return game.state != PLAYING;
}

static void play_life(const Level *level)
{
    game.state = PLAYING;
    start_cwriter(slots, SLOTS);
    add_hero(place_number(level_place(level), KEY(SLIPPERY), false));
    start_camera();
    start_things(level);
    wait_for_player("GET READY!", STICK_LEFT | STICK_RIGHT | STICK_FIRE);
    while (!is_life_over()) {
        if (read_keys() && game.state == PLAYING)
            wait_for_player("PAUSED", 0);
        while (controls_are_waiting())
            step(next_controls());
        use_spare_time();
        show_world(FIELDS_A_FRAME);
    }
    stop_controls();
    mend_crumbled();
}

static void find_start(const Level *level)
{
    for (const Place *place = level_place(level); (place = next_place(place));)
        if (place->type == TYPE(START))
            set_camp(place->x / TILE_WIDTH, place->y / TILE_HEIGHT);
}

/* Counts up the points for the cave, and for the time that is left. */
static void give_bonus(void)
{
    uint8_t ticks = CAVE_TICKS;
    if (game.frame < BONUS_FRAMES)
        ticks += (BONUS_FRAMES - game.frame) / FRAMES_A_TICK;
    hero->object = NULL;
    show_message("WELL DONE!");
    while (ticks--) {
        game.score += TICK_POINTS;
        while (update_status())
            continue;
        play_sound(gem_sound);
        show_world(4);
    }
}

void play_cave(Level *level)
{
    game.frame = 0;
    start_cwriter(slots, SLOTS);
    start_world(level, STATUS_LINES, STATUS_BELOW, view, sizeof view);
    start_status();
    find_start(level);
    do {
        play_life(level);
        if (game.state == HURT && !--game.lives)
            game.state = GAME_OVER;
    } while (game.state == HURT);
    stop_music();
    if (game.state == CAVE_DONE)
        give_bonus();
    stop_world();
    show_card("", ""); /* for while the next picture loads */
}

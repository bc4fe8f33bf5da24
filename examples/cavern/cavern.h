/* What the files of the game offer each other. main.c says what each is for. */
#ifndef CAVERN_H
#define CAVERN_H

#include <music.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "caves.h"
#include "machine.h"

/* ---- main.c ---- */

typedef enum { PLAYING, HURT, CAVE_DONE, GAME_OVER, GIVEN_UP } State;

typedef struct {
    unsigned score;
    uint8_t gems, lives;
    uint8_t cave;   /* from 0 */
    uint8_t state;  /* a State */
    unsigned frame; /* since the cave began */
} Game;

extern Game game;

/* ---- disk.c. A file that cannot be read ends the program ---- */

/* On a CoCo 3, 16K that lasts until the next drawing. */
void *spare_room(void);
void read_file(const char *name, void *to, size_t room_size);
/* Makes the tiles ready too. The level lasts until the next call of this or load_picture. */
Level *load_cave(const Cave *cave);
void load_picture(const char *file, int y);
/* Returns what to give play_music, and stops the tune that was playing. */
const uint8_t *load_tune(const char *file);

/* ---- play.c ---- */

/* Returns when game.state is neither PLAYING nor HURT. */
void play_cave(Level *level);

/* ---- controls.c ---- */

/* Call this just after a flip. */
void start_controls(void);
void stop_controls(void);
bool controls_are_waiting(void);
/* The STICK_ bits of the next frame, which must be waiting. */
uint8_t next_controls(void);

/* ---- hero.c ---- */

extern Actor *hero;
/* The part of him that tiles stop and things touch. */
enum { BODY_X = WIDE(0.25), BODY_Y = 5, BODY_WIDTH = WIDE(0.5), BODY_HEIGHT = 15 };
enum { FEET_Y = BODY_Y + BODY_HEIGHT };

/* The tile at which add_hero puts him. */
void set_camp(int column, int row);
void add_hero(bool is_floor_slippery);
void steer_hero(uint8_t controls);
bool hero_faces_left(void);
void hurt_hero(void);
void bounce_hero(void);
/* Stands him on something that is no tile. */
void carry_hero(int across, int top);

/* ---- camera.c ---- */

void start_camera(void);
/* Takes the units of time that the frame has, and returns what the move leaves of them. */
int8_t move_camera(int8_t time);

/* ---- things.c ---- */

void start_things(const Level *level);
/* Gives actors to the things near the view, and takes them from those that it has left. */
void wake_things(void);
void touch_things(void);
void add_puff(int x, int y);

/* ---- crumble.c ---- */

void start_crumbling(uint8_t column, uint8_t row);
void crumble(void);
void mend_crumbled(void);

/* ---- status.c ---- */

void start_status(void);
void show_message(const char *text);
/* Does a little of what is to be drawn. Returns false if there was nothing. */
bool update_status(void);

/* ---- screens.c ---- */

enum { LINE = TEXT_HEIGHT + 3, PROMPT_Y = 166 };

/* Leaves what is on show there, and turns to the other page. */
void draw_out_of_sight(void);
void draw_title(void);
/* Returns false if the player wants BASIC. */
bool wait_at_title(void);
void show_card(const char *heading, const char *text);
void show_ending(void);
void draw_centered(int y, const char *text, Color ink);

/* ---- scores.c ---- */

void load_scores(void);
void draw_scores(void);
/* Draws the title. If the score is among the best, asks there for initials, and saves the table. */
void offer_score(unsigned score);

/* ---- sounds.c ---- */

/* Chooses the effect that play_chosen_sound will start. The last in a frame wins. */
extern const Note *chosen_sound;
void play_chosen_sound(void);

extern const Note jump_sound[], gem_sound[], spring_sound[], hurt_sound[], life_sound[],
    camp_sound[], crash_sound[], stomp_sound[];

#endif

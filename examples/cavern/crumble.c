/* Stones that give way soon after the hero steps on them, and come back later. */
#include "cavern.h"

enum { MOST_STONES = 8, LASTS = FRAMES(0.45), STAYS_AWAY = FRAMES(2.5) };

typedef struct {
    uint8_t timer; /* frames until it is back; 0 if this record is free */
    uint8_t column, row, tile;
} Stone;

static Stone stones[MOST_STONES];
static uint8_t busy_frames; /* until all are back */

void start_crumbling(uint8_t column, uint8_t row)
{
    Stone *unused = NULL;
    for (Stone *stone = stones; stone != stones + MOST_STONES; stone++) {
        if (!stone->timer)
            unused = stone;
        else if (stone->column == column && stone->row == row)
            return;
    }
    if (unused) {
        busy_frames = LASTS + STAYS_AWAY;
        *unused = (Stone){busy_frames, column, row, world_tile(column, row)};
    }
}

static void age(Stone *stone)
{
    if (--stone->timer == STAYS_AWAY) {
        set_world_tile(stone->column, stone->row, 0);
        add_puff(stone->column * TILE_WIDTH, stone->row * TILE_HEIGHT);
        chosen_sound = crash_sound;
    } else if (!stone->timer) {
        set_world_tile(stone->column, stone->row, stone->tile);
    }
}

void crumble(void)
{
    if (!busy_frames)
        return;
    busy_frames--;
    for (Stone *stone = stones; stone != stones + MOST_STONES; stone++)
        if (stone->timer)
            age(stone);
}

void mend_crumbled(void)
{
    for (Stone *stone = stones; stone != stones + MOST_STONES; stone++)
        if (stone->timer) {
            set_world_tile(stone->column, stone->row, stone->tile);
            stone->timer = 0;
        }
}

#include "court.h"

#include <stdlib.h>

enum { DIGITS = 3, COLUMNS = 32 };

/* There are two pages: one is on show while the other is drawn. What stays goes on both. */
void draw_court(void)
{
    background_color(COLOR_BLUE);
    video.object_height = video.height - TEXT_HEIGHT;
    for (int page = 0; page < 2; page++) {
        fill_box(0, 0, video.width, WALL, COLOR_RED);
        fill_box(0, 0, WALL, video.height, COLOR_RED);
        fill_box(video.width - WALL, 0, WALL, video.height, COLOR_RED);
        fill_box(0, video.object_height, video.width, TEXT_HEIGHT, COLOR_RED);
        draw_text(WALL, video.object_height, "SCORE     BEST", COLOR_YELLOW, COLOR_RED);
        flip_pages(1);
    }
}

static void draw_in_column(int column, unsigned number)
{
    int x = WALL + column * (video.width / COLUMNS);
    draw_number(x, video.object_height, number, DIGITS, COLOR_YELLOW, COLOR_RED);
}

void draw_score(unsigned score, unsigned best)
{
    draw_in_column(sizeof "SCORE", score);
    draw_in_column(sizeof "SCORE     BEST", best);
}

_Bool rebound(Actor *actor, int width)
{
    int right = video.width - WALL - width;
    if (actor->x < WALL || actor->x > right) {
        actor->x = actor->x < WALL ? WALL : right;
        actor->dx = -actor->dx;
        return 1;
    }
    if (actor->y < WALL) {
        actor->y = WALL;
        actor->dy = abs(actor->dy);
        return 1;
    }
    return 0;
}

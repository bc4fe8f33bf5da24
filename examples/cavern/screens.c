/* The screens that stand still: the title, the cards between caves, and the ending. They are drawn
 * on the page that is on show. */
#include <string.h>

#include "cavern.h"
#include "ending_picture.h"
#include "logo_picture.h"
#include "title_picture.h"

#ifndef __COCO3__
#define TITLE_PALETTE NULL
#define ENDING_PALETTE NULL
#endif

enum { BLINK_FIELDS = 30 };

static bool is_page_on_show; /* the one that is drawn on */

void draw_centered(int y, const char *text, Color ink)
{
    draw_text((SCREEN_WIDTH - strlen(text) * LETTER_WIDTH) / 2, y, text, ink, PAPER);
}

void draw_out_of_sight(void)
{
    if (is_page_on_show)
        flip_pages(1);
    is_page_on_show = false;
}

static void show_page(const uint8_t *palette)
{
    is_page_on_show = true;
    setscrn(video.page);
#ifdef __COCO3__
    set_palette(palette);
#else
    (void)palette;
#endif
}

void show_card(const char *heading, const char *text)
{
    clear_page(PAPER);
    draw_centered(64, heading, INK);
    draw_centered(64 + 2 * LINE, text, BRIGHT_INK);
    show_page(TITLE_PALETTE);
}

/* The machine cannot tell an RGB monitor from a composite one, so C changes between them. */
static void choose_monitor(char key)
{
#ifdef __COCO3__
    static bool is_composite;
    if (key == 'C')
        set_monitor((is_composite = !is_composite) ? MONITOR_COMPOSITE : MONITOR_RGB);
#else
    (void)key;
#endif
}

/* Returns false for BREAK. */
static bool wait_for_fire(int y)
{
    for (bool is_bright = true;; is_bright = !is_bright) {
        draw_centered(y, " PRESS FIRE ", is_bright ? BRIGHT_INK : INK);
        wait_for_music(BLINK_FIELDS);
        char key = key_typed();
        choose_monitor(key);
        if (key == KEY_BREAK || read_controls() & STICK_FIRE)
            return key != KEY_BREAK;
    }
}

/* The picture is in two files, since a CoCo 3 has no room for all of it at once. */
void draw_title(void)
{
    draw_out_of_sight();
    load_picture("LOGO.PIC", 0);
    load_picture("TITLE.PIC", LOGO_HEIGHT);
    draw_scores();
    show_page(TITLE_PALETTE);
}

bool wait_at_title(void)
{
#ifdef __COCO3__
    draw_centered(PROMPT_Y + LINE - 1, "C: RGB OR TV", DIM_INK);
#endif
    play_music(load_tune("TITLE.TUN"), MUSIC_LOOP);
    bool wants_game = wait_for_fire(PROMPT_Y);
    stop_music();
    return wants_game;
}

void show_ending(void)
{
    const uint8_t *tune = load_tune("ENDING.TUN");
    draw_out_of_sight();
    load_picture("ENDING.PIC", 0);
    show_page(ENDING_PALETTE);
    draw_centered(154, "DAYLIGHT AT LAST! THE HEART OF", INK);
    draw_centered(154 + LINE, "THE MOUNTAIN IS YOURS.", INK);
    play_music(tune, MUSIC_LOOP);
    wait_for_fire(180);
    stop_music();
}

/* The best scores. They are kept in a file, and in memory alone if the disk will not take it. */
#include <load.h>
#include <stdio.h>
#include <string.h>

#include "cavern.h"

#define SCORES_FILE "SCORES.DAT"
enum { INITIALS = 3, DIGITS = 5, BEST_COUNT = 5, TOP = 96 };
enum {
    SCORE_COLUMN = INITIALS + 2,
    LEFT = (SCREEN_WIDTH - (SCORE_COLUMN + DIGITS) * LETTER_WIDTH) / 2
};

typedef struct {
    char initials[INITIALS];
    unsigned score;
} Entry;

static Entry best[BEST_COUNT] = {
    {"PIP", 5000}, {"MOL", 4000}, {"GEM", 3000}, {"ORE", 2000}, {"BAT", 500}};

void load_scores(void)
{
    Entry saved[BEST_COUNT];
    if (load_file(SCORES_FILE, saved, sizeof saved) == sizeof saved)
        memcpy(best, saved, sizeof best);
}

static bool save_scores(void)
{
    FILE *file = fopen(SCORES_FILE, "wb");
    if (!file)
        return false;
    bool is_written = fwrite(best, sizeof best, 1, file) == 1;
    return fclose(file) == 0 && is_written;
}

static int y_of(const Entry *entry)
{
    return TOP + (uint8_t)(entry - best) * LINE;
}

static void draw_initial(const Entry *entry, uint8_t index, Color ink)
{
    char letter[] = {entry->initials[index], 0};
    draw_text(LEFT + index * LETTER_WIDTH, y_of(entry), letter, ink, PAPER);
}

void draw_scores(void)
{
    for (const Entry *entry = best; entry != best + BEST_COUNT; entry++) {
        for (uint8_t index = 0; index < INITIALS; index++)
            draw_initial(entry, index, INK);
        draw_number(LEFT + SCORE_COLUMN * LETTER_WIDTH, y_of(entry), entry->score, DIGITS,
                    BRIGHT_INK, PAPER);
    }
}

/* A key that has gone down, or 0. The stick stands in for the arrows and the space bar. */
static char read_key(void)
{
    static const char keys[] = {KEY_LEFT, KEY_RIGHT, KEY_UP, KEY_DOWN, ' '};
    static uint8_t held;
    uint8_t before = held;
    held = read_stick(JOYSTICK_RIGHT);
    for (uint8_t bit = 0; bit < sizeof keys; bit++)
        if (held & ~before & 1 << bit)
            return keys[bit];
    return key_typed();
}

/* Returns by how many places the cursor moves. */
static int8_t edit(char *letter, char key)
{
    if (key == KEY_UP)
        *letter = *letter == 'Z' ? 'A' : *letter + 1;
    if (key == KEY_DOWN)
        *letter = *letter == 'A' ? 'Z' : *letter - 1;
    if (key >= 'A' && key <= 'Z') {
        *letter = key;
        return 1;
    }
    if (key == KEY_LEFT)
        return -1;
    return key == ' ' || key == KEY_ENTER || key == KEY_RIGHT;
}

static void ask_initials(Entry *entry)
{
    enum { BLINK_BITS = 0x18 }; /* of the clock: the letter is hidden a quarter of the time */
    for (int8_t cursor = 0, move; cursor < INITIALS; cursor += move) {
        wait_fields(2);
        move = edit(&entry->initials[cursor], read_key());
        draw_initial(entry, cursor, move || field_count & BLINK_BITS ? BRIGHT_INK : PAPER);
        if (cursor + move < 0)
            move = 0;
    }
}

void offer_score(unsigned score)
{
    Entry *entry = &best[BEST_COUNT - 1];
    if (score <= entry->score) {
        draw_title();
        return;
    }
    for (; entry != best && score > entry[-1].score; entry--)
        entry[0] = entry[-1];
    *entry = (Entry){"AAA", score};
    draw_title();
    draw_centered(PROMPT_Y, "YOUR NAME?", BRIGHT_INK);
    ask_initials(entry);
    if (!save_scores()) {
        draw_centered(PROMPT_Y, "CANNOT SAVE!", BRIGHT_INK);
        wait_fields(150);
    }
}

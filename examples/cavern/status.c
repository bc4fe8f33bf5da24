/* The status bar: gems, lives, the score and a message. Text is slow to draw, so the bar is kept as
 * letters, and a call draws only one that has changed. */
#include <stored_art.h>
#include <string.h>

#include "cavern.h"
#include "status_art.h"

enum { GEMS = 0, LIVES = 2, SCORE = 3, MESSAGE = 8, END = 24 }; /* where each starts in `wanted` */

#ifdef __COCO3__
enum { NUMBERS_Y = 1, MESSAGE_Y = 1, MESSAGE_COLUMN = 13 };
static const uint8_t number_columns[MESSAGE] = {3, 4, 8, 33, 34, 35, 36, 37};
#else
enum { NUMBERS_Y = 7, MESSAGE_Y = 19, MESSAGE_COLUMN = 8 };
static const uint8_t number_columns[MESSAGE] = {5, 6, 13, 24, 25, 26, 27, 28};
#endif

static char wanted[END], shown[END];
static uint8_t next; /* the letters before this one are right */
static unsigned spelled_score;
static uint8_t spelled_lives;

static void spell(uint8_t at, uint8_t end, unsigned number)
{
    static const unsigned powers[] = {1, 10, 100, 1000, 10000};
    for (; at != end; at++) {
        char digit = '0';
        for (unsigned power = powers[end - at - 1]; number >= power; number -= power)
            digit++;
        wanted[at] = digit;
    }
}

static void spell_numbers(void)
{
    spell(GEMS, LIVES, game.gems);
    spell(LIVES, SCORE, spelled_lives = game.lives);
    spell(SCORE, MESSAGE, spelled_score = game.score);
    next = 0;
}

static void draw_letter(uint8_t at)
{
    char letter[] = {shown[at] = wanted[at], 0};
    bool is_number = at < MESSAGE;
    int x = (is_number ? number_columns[at] : at - MESSAGE + MESSAGE_COLUMN) * LETTER_WIDTH;
    int y = is_number ? NUMBERS_Y : MESSAGE_Y;
    open_status(x, y, LETTER_WIDTH, TEXT_HEIGHT);
    draw_text(x, y, letter, is_number ? BRIGHT_INK : INK, PAPER);
    close_status();
}

bool update_status(void)
{
    if (game.score != spelled_score || game.lives != spelled_lives) {
        spell_numbers();
        return true;
    }
    while (next != END && shown[next] == wanted[next])
        next++;
    if (next == END)
        return false;
    draw_letter(next);
    return true;
}

void show_message(const char *text)
{
    uint8_t length = strlen(text);
    memset(wanted + MESSAGE, ' ', END - MESSAGE);
    memcpy(wanted + (MESSAGE + END - length) / 2, text, length);
    next = 0;
}

void start_status(void)
{
    open_status(0, 0, SCREEN_WIDTH, STATUS_LINES);
    draw_picture(0, STATUS);
    close_status();
    memset(shown, ' ', END);
    spell_numbers();
}

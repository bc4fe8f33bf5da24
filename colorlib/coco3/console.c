/* The console in 40 and 80 columns. Its screen is always among the program's addresses. */
#include <string.h>

#include "../primitives.h"
#include "coco/hardware.h"
#include "coco3/console.h"

#define REGISTER(address) (*(volatile uint8_t *)(address))
#define CELLS ((Cell *)WIDE_TEXT)

enum { ROWS = 24, TAB = 8, FIRST_INK = 8, INK_SHIFT = 3, BLINKS = 0x80, UNDERLINED = 0x40 };
enum { RESOLUTION_40 = 0x05, RESOLUTION_80 = 0x15 };

typedef struct {
    uint8_t code, attributes;
} Cell;

extern volatile uint8_t _pending_page;

static uint8_t columns, column, row, attributes;

static Cell *cursor(void)
{
    return CELLS + row * columns + column;
}

static void clear_from(Cell *cell)
{
    for (const Cell *end = CELLS + ROWS * columns; cell < end; cell++)
        *cell = (Cell){' ', attributes};
}

static void new_line(void)
{
    column = 0;
    if (row < ROWS - 1) {
        row++;
        return;
    }
    memmove(CELLS, CELLS + columns, (ROWS - 1) * sizeof(Cell) * columns);
    clear_from(cursor());
}

static void step_back(void)
{
    if (column) {
        column--;
    } else if (row) {
        row--;
        column = columns - 1;
    }
}

/* The GIME has arrows where ASCII has these two. */
static uint8_t code_of(uint8_t character)
{
    if (character == '^')
        return '`';
    return character == '_' ? 0x7F : character;
}

static void put(unsigned char character)
{
    if (character >= ' ') {
        *cursor() = (Cell){code_of(character), attributes};
        column++;
    } else if (character == '\t') {
        column = (column | (TAB - 1)) + 1;
    } else if (character == '\n') {
        column = columns;
    } else if (character == '\r') {
        column = 0;
    } else if (character == '\b') {
        step_back();
    } else if (character == '\f') {
        column = row = 0;
        clear_from(CELLS);
    }
    if (column == columns)
        new_line();
}

static void mark(bool is_waiting)
{
    *cursor() = (Cell){' ', is_waiting ? attributes | UNDERLINED : attributes};
}

/* The colours of the CoCo 2's text and semigraphics. */
static void show_basics_screen(void)
{
    static const uint8_t colors[GIME_SLOTS] = {18, 54, 9, 36, 63, 27, 45, 38,
                                               0,  18, 0, 63, 0,  18, 0,  38};
    __wide_console = NULL;
    set_palette(colors);
    _show_own_video(0, 0, USUAL_BANK << 8);
    REGISTER(GIME_FIRST_LINE) = 0x0F;
    REGISTER(GIME_CONTROL) = OLD_VIDEO | GIME_FIRQ_ON;
}

void set_columns(unsigned char count)
{
    static const WideConsole console = {put, mark};
    unsigned basics_program = *(const unsigned *)PROGRAM_START;
    _pending_page = 0;
    if (count <= COLUMNS) {
        show_basics_screen();
        return;
    }
    if (basics_program && basics_program < WIDE_TEXT_END)
        _give_up("BASIC IS IN THE TEXT PAGE");
    columns = count <= 40 ? 40 : 80;
    set_text_colors(COLOR_WHITE, COLOR_BLACK);
    put('\f');
    __wide_console = &console;
    for (uint8_t slot = 0; slot < GIME_SLOTS; slot++)
        set_color(slot, _named_colors[slot % FIRST_INK]);
    _show_own_video(GIME_TEXT, columns == 40 ? RESOLUTION_40 : RESOLUTION_80,
                    (USUAL_BANK << 8) + WIDE_TEXT / 8);
}

void set_text_colors(Color ink, Color paper)
{
    attributes = (ink & (BLINKS | UNDERLINED)) | (ink & 7) << INK_SHIFT | (paper & 7);
}

void move_cursor(unsigned char to_column, unsigned char to_row)
{
    if (!__wide_console && to_column < COLUMNS && to_row < (SCREEN_END - SCREEN) / COLUMNS)
        *(volatile unsigned *)CURSOR = SCREEN + to_row * COLUMNS + to_column;
    if (__wide_console && to_column < columns && to_row < ROWS) {
        column = to_column;
        row = to_row;
    }
}

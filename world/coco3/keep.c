/* Compiles objects into spare blocks, whose code runs at address 0 as the kernels of paint.h do.
 *
 * A frame's part of a block opens with two tables of eight words, which are by x & 7. The first has
 * the code for the whole frame. The second leads to a table of code for each column of bytes, for
 * the sides of the view. The code takes the top left byte in X and the length of a line in B, and
 * changes A, X and U. */
#include <stored_art.h>

#include "pages.h"

enum { LDA_IMMEDIATE = 0x86, ANDA = 0x84, ORA = 0x8A, LDU_IMMEDIATE = 0xCE };
enum { LDA = 0xA6, STA = 0xA7, STU = 0xEF, ABX = 0x3A, RTS = 0x39 };
enum { AT_X = 0x84, BYTE_FROM_X = 0x88, FARTHEST_SHORT = 15 };
enum { POSITIONS = 8, MOST_BYTES = 512, TRANSPARENT = 0xFF, MOST_BLOCKS = 24, WIDEST_OBJECT = 63 };
enum { USUAL_GROWTH = 14 }; /* bytes of code for each of the pixels */

/* What a KeptObject really holds. view.inc repeats it. */
typedef struct {
    const Object *frame;
    Object object;
    unsigned limit; /* x from here on reaches past the side of the view */
    uint8_t block;
    unsigned table; /* between the two */
} Kept;

_Static_assert(sizeof(Kept) == sizeof(KeptObject), "a KeptObject must hold a Kept");

typedef struct {
    uint8_t image, mask;
} Cell;

/* A frame at one pixel position, with a column more than it had. */
typedef struct {
    uint8_t columns, lines;
    Cell cells[MOST_BYTES + MARGIN_LINES];
} Shifted;

/* In kept.s. */
KeptRunner _run_kept;

static uint8_t blocks[MOST_BLOCKS], block_count;
static uint8_t *next_code; /* in the last of them, as the window shows it */

/* Code that starts here might not fit the block. It is written here over and over, and given up. */
#define TOO_LATE (WINDOW_MIDDLE - 2 * (WIDEST_OBJECT + 1))

static inline uint8_t *emit_indexed(uint8_t *code, uint8_t operation, uint8_t offset)
{
    *code++ = operation;
    if (offset > FARTHEST_SHORT)
        *code++ = BYTE_FROM_X;
    *code++ = offset ? offset : AT_X;
    return code;
}

static inline uint8_t *emit_value(uint8_t *code, const Cell *cell, uint8_t offset)
{
    uint8_t operation = LDA_IMMEDIATE;
    if (cell->mask) {
        code = emit_indexed(code, LDA, offset);
        *code++ = ANDA;
        *code++ = cell->mask;
        if (!cell->image)
            return code;
        operation = ORA;
    }
    *code++ = operation;
    *code++ = cell->image;
    return code;
}

/* Writes code for so many columns from `cell` on, and returns its address. */
static unsigned emit_strip(const Shifted *frame, const Cell *cell, uint8_t columns)
{
    uint8_t *code = next_code, lines_behind = 0;
    unsigned start = code - WINDOW_START, held = 0; /* by U, unless it is 0 */
    for (uint8_t lines = frame->lines; lines; lines--, lines_behind++) {
        for (uint8_t offset = 0; offset < columns; offset++, cell++) {
            if (cell->mask == TRANSPARENT && !cell->image)
                continue;
            for (; lines_behind; lines_behind--)
                *code++ = ABX;
            if (cell->mask || offset + 1 == columns || cell[1].mask) {
                code = emit_indexed(emit_value(code, cell, offset), STA, offset);
            } else {
                unsigned word = cell->image << 8 | cell[1].image;
                if (word != held || !word) {
                    *code = LDU_IMMEDIATE;
                    *(unsigned *)(code + 1) = held = word;
                    code += 3;
                }
                code = emit_indexed(code, STU, offset++);
                cell++;
            }
            if (code > TOO_LATE)
                code = TOO_LATE;
        }
        cell += frame->columns - columns;
    }
    *code++ = RTS;
    next_code = code < TOO_LATE ? code : TOO_LATE;
    return start;
}

/* Sets aside a table. */
static unsigned *take_words(uint8_t count)
{
    unsigned *words = (unsigned *)next_code;
    if ((next_code += 2 * count) > TOO_LATE)
        next_code = TOO_LATE;
    return words;
}

static void shift_frame(Shifted *frame, const Object *object, uint8_t bits)
{
    const Cell *from = (const Cell *)(object + 1);
    Cell *to = frame->cells;
    uint8_t factor = 256 >> bits; /* a product with it has a byte's two parts */
    frame->columns = object->width + 1;
    frame->lines = object->height;
    for (uint8_t lines = frame->lines; lines; lines--) {
        uint8_t image = 0, covered = 0;
        for (uint8_t left = object->width; left; left--, from++) {
            uint8_t opaque = ~from->mask;
            unsigned images = bits ? from->image * factor : from->image << 8;
            unsigned covers = bits ? opaque * factor : opaque << 8;
            *to++ = (Cell){image | images >> 8, ~(covered | covers >> 8)};
            image = images;
            covered = covers;
        }
        *to++ = (Cell){image, ~covered};
    }
}

/* Returns false if the frame does not fit the rest of the last block. */
static bool compile_frame(Kept *kept, const Object *object)
{
    unsigned *tables = take_words(2 * POSITIONS), window = window_blocks();
    uint8_t in_byte = 1 << video.pixel_shift;
    kept->table = (uint8_t *)(tables + POSITIONS) - WINDOW_START;
    kept->block = blocks[block_count - 1];
    for (uint8_t x = 0; x < in_byte && next_code != TOO_LATE; x++) {
        Shifted frame;
        shift_frame(&frame, object, x * bits_in_pixel());
        map_block(kept->block);
        unsigned *columns = take_words(frame.columns);
        unsigned whole = emit_strip(&frame, frame.cells, frame.columns);
        for (uint8_t alike = x; alike < POSITIONS; alike += in_byte) {
            tables[alike] = whole;
            tables[POSITIONS + alike] = (uint8_t *)columns - WINDOW_START;
        }
        for (uint8_t column = 0; column < frame.columns; column++)
            columns[column] = emit_strip(&frame, frame.cells + column, 1);
        set_window_blocks(window);
    }
    return next_code != TOO_LATE;
}

static void add_block(void)
{
    int block = block_count < MOST_BLOCKS ? take_blocks(1) : NO_BLOCK;
    if (block == NO_BLOCK)
        _give_up("NO BLOCKS FOR THE OBJECTS");
    blocks[block_count++] = block;
    next_code = WINDOW_START;
}

static void keep_frame(Kept *kept, const Object *object)
{
    kept->frame = &kept->object;
    kept->object = *object;
    kept->object.compiled = TAG_KEPT;
    kept->limit = ((video.bytes_per_line - object->width) << video.pixel_shift) + 1;
    unsigned bytes = object->width * object->height;
    bool is_small = object->height <= MARGIN_LINES && object->width < video.bytes_per_line &&
                    bytes <= MOST_BYTES;
    bool may_fit = block_count && (unsigned)(TOO_LATE - next_code) > bytes * USUAL_GROWTH;
    if (is_small && may_fit && compile_frame(kept, object))
        return;
    add_block();
    if (!is_small || !compile_frame(kept, object))
        _give_up("AN OBJECT IS TOO LARGE");
}

void keep_objects(KeptObject *kept, const Object *first, unsigned char count)
{
    _layout.run_kept = _run_kept;
    _view.is_stale = true;
    for (uint8_t number = 0; number < count; number++) {
        Kept *frame = (Kept *)&kept[number];
        keep_frame(frame, object_frame(first, number));
        const Object *link = frame->object.link;
        frame->object.link = frame->frame;
        for (uint8_t other = 0; other < count; other++)
            if (link == object_frame(first, other))
                frame->object.link = &((Kept *)&kept[other])->object;
    }
}

void forget_objects(void)
{
    while (block_count)
        free_blocks(blocks[--block_count], 1);
    _layout.run_kept = NULL;
}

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
enum { POSITIONS = 8, MOST_BYTES = 512, TRANSPARENT = 0xFF, MOST_BLOCKS = 24 };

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
static unsigned used; /* of the last block; past its end once a frame has not fitted */

static void emit(uint8_t byte)
{
    if (used < BLOCK_SIZE)
        WINDOW_START[used] = byte;
    used++;
}

static void set_word(unsigned place, unsigned word)
{
    if (place < BLOCK_SIZE - 1)
        *(unsigned *)(WINDOW_START + place) = word;
}

static void emit_pair(uint8_t operation, uint8_t operand)
{
    emit(operation);
    emit(operand);
}

static void emit_indexed(uint8_t operation, uint8_t offset)
{
    emit(operation);
    if (offset > FARTHEST_SHORT)
        emit(BYTE_FROM_X);
    emit(offset ? offset : AT_X);
}

static void emit_byte(const Cell *cell, uint8_t offset)
{
    if (cell->mask) {
        emit_indexed(LDA, offset);
        if ((cell->mask | cell->image) != 0xFF)
            emit_pair(ANDA, cell->mask);
        if (cell->image)
            emit_pair(ORA, cell->image);
    } else {
        emit_pair(LDA_IMMEDIATE, cell->image);
    }
    emit_indexed(STA, offset);
}

/* Code for so many columns from `cells` on. */
static void emit_strip(const Shifted *frame, const Cell *cells, uint8_t columns)
{
    unsigned held = 0; /* by U, unless it is 0 */
    uint8_t lines_behind = 0;
    for (uint8_t lines = frame->lines; lines; lines--, lines_behind++, cells += frame->columns) {
        const Cell *cell = cells;
        for (uint8_t offset = 0; offset < columns; offset++, cell++) {
            if (cell->mask == TRANSPARENT && !cell->image)
                continue;
            for (; lines_behind; lines_behind--)
                emit(ABX);
            if (cell->mask || offset + 1 == columns || cell[1].mask) {
                emit_byte(cell, offset);
                continue;
            }
            unsigned word = cell->image << 8 | cell[1].image;
            if (word != held || !word) {
                emit_pair(LDU_IMMEDIATE, word >> 8);
                emit(held = word);
            }
            emit_indexed(STU, offset++);
            cell++;
        }
    }
    emit(RTS);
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
    unsigned table = kept->table = used + 2 * POSITIONS, window = window_blocks();
    uint8_t in_byte = 1 << video.pixel_shift;
    kept->block = blocks[block_count - 1];
    used += 4 * POSITIONS;
    for (uint8_t x = 0; x < in_byte; x++) {
        Shifted frame;
        shift_frame(&frame, object, x * bits_in_pixel());
        map_block(kept->block);
        unsigned columns = used;
        used += 2 * frame.columns;
        for (uint8_t alike = x; alike < POSITIONS; alike += in_byte) {
            set_word(table + 2 * (alike - POSITIONS), used);
            set_word(table + 2 * alike, columns);
        }
        emit_strip(&frame, frame.cells, frame.columns);
        for (uint8_t column = 0; column < frame.columns; column++) {
            set_word(columns + 2 * column, used);
            emit_strip(&frame, frame.cells + column, 1);
        }
        set_window_blocks(window);
    }
    return used <= BLOCK_SIZE;
}

static void add_block(void)
{
    int block = block_count < MOST_BLOCKS ? take_blocks(1) : NO_BLOCK;
    if (block == NO_BLOCK)
        _give_up("NO BLOCKS FOR THE OBJECTS");
    blocks[block_count++] = block;
    used = 0;
}

static void keep_frame(Kept *kept, const Object *object)
{
    kept->frame = &kept->object;
    kept->object = *object;
    kept->object.compiled = TAG_KEPT;
    kept->limit = ((video.bytes_per_line - object->width) << video.pixel_shift) + 1;
    bool is_small = object->height <= MARGIN_LINES && object->width < video.bytes_per_line &&
                    object->width * object->height <= MOST_BYTES;
    if (is_small && block_count && compile_frame(kept, object))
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

/* Writes the code that draws tiles, into the room that the program gives. */
#include "cells.h"

enum {
    LDA_IMMEDIATE = 0x86,
    LDD_IMMEDIATE = 0xCC,
    LDA_INDEXED = 0xA6,
    LDD_INDEXED = 0xEC,
    STORE = 1, /* added to the last two */
    LEAU = 0x33,
    RTS = 0x39
};

enum { FROM_X = 0x00, FROM_U = 0x40, BYTE_OFFSET = 0x88, WORD_OFFSET = 0x89 };
enum { NEAREST = -128, U_BEFORE_X = 256, MOST_UNITS = 32 };

Drawers _drawers;

static uint8_t *code;

static void emit(uint8_t byte)
{
    *code++ = byte;
}

static void emit_indexed(uint8_t operation, uint8_t base, int offset)
{
    emit(operation);
    if (offset < NEAREST) {
        emit(base | WORD_OFFSET);
        emit(offset >> 8);
    } else {
        emit(base | BYTE_OFFSET);
    }
    emit(offset);
}

/* From X to a byte of the page, with so many lines after its own. */
static int offset_of(uint8_t column, uint8_t after)
{
    return LAST_LINE + column - after * video.bytes_per_line;
}

/* Code for fewer lines is the tail of the code for more. `entry` is in the Kernels for one line. */
static void write_kernel(const uint8_t **entry, uint8_t width, bool copies)
{
    for (uint8_t after = _tiles.height; after--;) {
        entry[2 * after] = code;
        for (uint8_t column = 0; column < width; column += 2) {
            uint8_t load = column + 1 == width ? LDA_INDEXED : LDD_INDEXED;
            if (copies)
                emit_indexed(load, FROM_U, column - after * _tiles.width);
            emit_indexed(load + STORE, FROM_X, offset_of(column, after));
        }
    }
    emit(RTS);
}

static void write_kernels(Kernels *kernels)
{
    for (uint8_t width = 1; width <= _tiles.width; width++, kernels += _tiles.height) {
        write_kernel(&kernels->copier, width, true);
        write_kernel(&kernels->filler, width, false);
        for (uint8_t line = 0; line < _tiles.height && !_tiles.has_blank; line++)
            kernels[line].filler = _copy_piece;
    }
}

/* A tile is stored in units, which are words unless it is one byte wide. */
static unsigned unit_at(const uint8_t *bytes)
{
    return _tiles.width == 1 ? *bytes : *(const unsigned *)bytes;
}

static void emit_load(unsigned unit)
{
    if (_tiles.width == 1) {
        emit(LDA_IMMEDIATE);
    } else {
        emit(LDD_IMMEDIATE);
        emit(unit >> 8);
    }
    emit(unit);
}

static void emit_store(uint8_t place)
{
    uint8_t store = (_tiles.width == 1 ? LDA_INDEXED : LDD_INDEXED) + STORE;
    uint8_t line = place >> _tiles.width_shift;
    int offset = offset_of(place & (_tiles.width - 1), _tiles.height - 1 - line);
    if (offset < NEAREST)
        emit_indexed(store, FROM_U, offset + U_BEFORE_X);
    else
        emit_indexed(store, FROM_X, offset);
}

/* Each value is loaded once, and stored wherever the tile has it. */
static void write_tile(const uint8_t *picture, uint8_t size)
{
    uint8_t step = _tiles.width == 1 ? 1 : 2;
    bool is_done[2 * MOST_UNITS] = {0};
    if (offset_of(0, _tiles.height - 1) < NEAREST)
        emit_indexed(LEAU, FROM_X, -U_BEFORE_X);
    for (uint8_t first = 0; first < size; first += step) {
        if (is_done[first])
            continue;
        unsigned unit = unit_at(picture + first);
        emit_load(unit);
        for (uint8_t place = first; place < size; place += step) {
            if (unit_at(picture + place) == unit) {
                is_done[place] = true;
                emit_store(place);
            }
        }
    }
    emit(RTS);
}

void _prepare_pictures(const uint8_t *pictures, void *room, unsigned size)
{
    uint8_t width = _tiles.width, height = _tiles.height, tile_size = width * height;
    unsigned count = _tiles.last + 1;
    if (size < TILE_LEAST_ROOM(count, width, height))
        _give_up("NO ROOM FOR THE TILES");
    const uint8_t **codes = room;
    if (count > 128)
        codes += 128;
    Kernels *kernels = (Kernels *)(codes + (count > 128 ? 128 : count));
    code = (uint8_t *)(kernels + tile_size);
    write_kernels(kernels);
    _drawers =
        (Drawers){pictures, kernels, codes, {pictures + tile_size - width, kernels[tile_size - 1]}};

    const uint8_t *too_late = (uint8_t *)room + size - TILE_CODE_ROOM(width, height);
    for (unsigned tile = 0; tile < count; tile++, pictures += tile_size) {
        bool fits = code <= too_late;
        codes[(int8_t)tile] = fits ? code : _draw_uncompiled;
        if (fits)
            write_tile(pictures, tile_size);
    }
    _fit_loops();
}

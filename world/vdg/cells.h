/* How the VDG's pages are drawn: by code that use_tiles writes, called from the loops of cells.s.
 *
 * That code is given X at LAST_LINE bytes before the last line to be drawn, from where a byte's
 * offset reaches eight lines. It keeps X and Y. */
#ifndef WORLD_VDG_CELLS_H
#define WORLD_VDG_CELLS_H

#include "../view.h"

enum { LAST_LINE = 96 };

/* Code for so many bytes by so many lines. */
typedef struct {
    const uint8_t *copier; /* takes them from a picture, whose last line is at U */
    const uint8_t *filler; /* stores D's bytes */
} Kernels;

/* The part of a cell that lies in the view. */
typedef struct {
    const uint8_t *source; /* the first byte of its last line, in tile 0 */
    Kernels kernels;
} Piece;

typedef struct {
    const uint8_t *pictures;
    const Kernels *kernels;      /* by the width less 1, and then by the lines less 1 */
    const uint8_t *const *codes; /* by the tile, as a signed byte */
    Piece whole;
} Drawers;

extern Drawers _drawers;

/* Which cells of a band are drawn. */
typedef enum {
    DRAW_ALL,
    DRAW_DIFFERENT, /* the page has a tile just there: those that have another */
    DRAW_SHIFTED    /* it has parts of several: all but blank ones that cover only blank ones */
} Choice;

/* Rows of cells that are all cut alike. */
typedef struct {
    uint8_t *to; /* X for the first cell */
    const uint8_t *cell;
    const Piece *left, *right; /* NULL for none */
    const Piece *middle;       /* NULL for whole tiles */
    uint8_t left_width, middle_count, rows;
    unsigned row_bytes;
} Band;

extern Band _band;

/* ---- In cells.s ---- */

/* Takes the sizes from _tiles and _drawers. */
void _fit_loops(void);
/* `upper` and `lower` lead from a cell of the map to the first of those that the page has in its
 * place, in each of two rows. */
void _choose_cells(Choice choice, int upper, int lower);
void _draw_band(void);

/* The code of a tile that there was no room to compile, and the filler if no tile is blank. */
extern const uint8_t _draw_uncompiled[], _copy_piece[];

#endif

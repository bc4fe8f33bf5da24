/* The ring: a copy of the view without the actors, which is all that a VDG's page is drawn from.
 *
 * The byte at x, y of the map is at position y * bytes_per_line + x, modulo the ring's size. So
 * each keeps its place, and a scroll paints only what comes into view. Every column of words has
 * whole slabs, of 16 lines, two more than the view needs. The columns take turns to move on by a
 * slab, so that each line that the camera moves costs the same.
 *
 * Positions are stored in groups of eight, and the groups in reverse. Then a PULS from the ring and
 * a PSHU to the page both leave their pointers where the next needs them. */
#ifndef WORLD_VDG_RING_H
#define WORLD_VDG_RING_H

#include "../view.h"

enum { GROUP = 8, SLAB = 16 };

/* Code that copies a column of one tile, from the last line up. It takes the page in X, the length
 * of a line in B and the first line of the picture in Y. The code for fewer lines is its tail. */
enum { LINE_CODE = 6, KERNEL_BYTES = 16 * LINE_CODE + 1 };

/* ring.inc repeats this. */
typedef struct {
    uint8_t *start, *last; /* its first and last bytes */
    unsigned size;
    unsigned
        bias; /* added to a position, it makes it that of the line above, near the ring's range */
    const uint8_t *pictures;
    uint8_t *kernels;  /* for bytes, and after KERNEL_BYTES for words. Each ends at its last byte */
    unsigned position; /* the camera's */
    uint8_t rows, slab_rows; /* of cells */
} Ring;

extern Ring _ring;
extern uint8_t *_view_start; /* on the hidden page */

/* ---- In assembly ---- */

/* Takes the sizes from _tiles, `video` and `world`. */
void _fit_painter(void);
/* Paints those cells of a column that lie within the map. `size` has how many, above a byte for the
 * width: 1, or 2 from an even x. */
void _paint_column(unsigned x, int row, unsigned size);
void _mend_area(const Area *area);
/* Copies groups, from `from` up and from `end` down. */
void _copy_groups(uint8_t *end, const uint8_t *from, unsigned size);

#endif

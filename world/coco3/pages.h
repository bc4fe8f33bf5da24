/* Where a CoCo 3's pages are while they scroll.
 *
 * Each page slides through a region of blocks: a line further for each line that the camera goes
 * down, and a byte for each that it goes right. So every place in the map keeps its address, and a
 * scroll draws only what comes into view. The lines stay as long as the mode's, so what leaves at
 * one side lies where the other side's new words go. Addresses count eights of bytes, as the GIME's
 * do. */
#ifndef WORLD_COCO3_PAGES_H
#define WORLD_COCO3_PAGES_H

#include "paint.h"

enum { EIGHTS_IN_BLOCK = BLOCK_SIZE / 8, MARGIN_LINES = 32 };

/* Writes the columns of _cut that `area` has. */
typedef void KeptRunner(const Object *object, uint8_t *corner, const Area *area);

typedef struct {
    unsigned lowest; /* at which the page may start */
    unsigned anchor; /* where it would, with the camera at 0, 0 */
    bool has_status; /* as it is now, in its place */
    Target target;
} Region;

typedef struct {
    Region regions[2];
    unsigned range; /* how far past `lowest` a page may start */
    uint8_t margin; /* lines above and below a page, into which an object may spill */
    uint8_t status_block;
    KeptRunner *run_kept; /* set while objects are kept, which cannot do without the margin */
} Layout;

extern Layout _layout;

/* For the GIME's registers. */
typedef struct {
    unsigned address;
    uint8_t across;
} Shown;

/* By page. In place of its block, _page_blocks has SCROLLED plus the offset of its entry here. */
extern Shown _shown[2];
enum { SCROLLED = 0x80 };

static inline uint8_t *shown_block_of(const uint8_t *page)
{
    return &_page_blocks[(unsigned)page >> 8 | 1];
}

/* The `compiled` byte of what stands in for an object that keep_objects has compiled. */
enum { TAG_KEPT = 1 };

#endif

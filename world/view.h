/* What the world's files share. None of it is public; view.inc repeats the layouts for assembly.
 *
 * Each page remembers the camera that it was last drawn for. It shows the map as it is now, seen
 * from there, but in the areas on its list: where an actor was drawn, or a cell has changed since.
 * An update mends those, scrolls the page to the camera, and writes the actors. The folders vdg/
 * and coco3/ each have their own way to do so. */
#ifndef WORLD_VIEW_H
#define WORLD_VIEW_H

#include <world.h>

#include "../cwriter/driver.h"
#include "coco/give_up.h"

/* ---- The tiles in use ---- */

/* Shifts right by a count of its own, keeping the sign. */
typedef int Shifter(int number);

/* In scan.s. The one for a count starts twice that many bytes before this. */
extern const uint8_t _shift_by_none[];

typedef struct {
    const uint8_t *flags;
    uint8_t width, height;    /* in bytes and in lines */
    uint8_t pixels;           /* across */
    uint8_t last, last_still; /* the tiles after last_still are animated */
    Shifter *column_of_pixel, *column_of_byte, *row_of;
    uint8_t column_mask, row_mask; /* `pixels` and `height`, less 1 */
    Shifter *byte_of_pixel;
} TileKind;

extern TileKind _tiles;

/* Makes the pictures ready to be drawn, once _tiles describes them. */
void _prepare_pictures(const uint8_t *pictures);

/* ---- The view and its pages ---- */

typedef struct {
    uint8_t *cells;
    unsigned x;         /* world.x, in bytes */
    uint8_t top, lines; /* the part of a page that the view takes */
    uint8_t status_top, status_lines;
    uint8_t ease;        /* 256 divided by a quarter of the lines */
    bool is_catching_up; /* the camera, sideways */
    bool is_busy;        /* the program has changed a cell or the status area in this frame */
    bool is_stale;       /* nothing that has been drawn can be kept */
} View;

extern View _view;

enum { MOST_CHANGES = 11 };

/* Areas count from the top left of the view. */
typedef struct {
    unsigned x, y; /* the camera, in bytes and lines */
    Damage *damage;
    bool is_stale; /* nothing on it can be kept */
    uint8_t change_count;
    Damage changes[MOST_CHANGES + 1]; /* for the damage of cells; an actor's is in its slot */
} Page;

extern Page _pages[2];

/* ---- Animations ---- */

void _start_animations(const Animation *animations, uint8_t count);
/* `page` is about to be updated. */
void _animate(uint8_t fields, const Page *page);
/* For a tile after last_still. */
uint8_t _first_of_run(uint8_t tile);

/* ---- Drawing ---- */

/* In scan.s. */
uint8_t *_cell_at(uint8_t row, unsigned column);

/* Has a cell drawn again, by where it starts in bytes and lines. */
void _mark_cell(unsigned x, unsigned y);
/* Adds the part of such a cell that a page shows to its damage. */
void _damage_cell(Page *page, unsigned x, unsigned y);

/* These set up and undo what the machine needs for _view. */
void _take_pages(void *room, unsigned size);
void _leave_pages(void);

/* Makes a page show the map from the camera, with no damage. Its fields are left to the caller. */
void _scroll_page(Page *page);

/* In actors.s. Writes the actors on the hidden page, and returns the list of their areas, each of
 * which lies so many bytes into its slot. */
Damage *_write_actors(uint8_t damage_offset);

/* An actor that is plain, or does not lie wholly in the view. It counts from the top left of that.
 */
typedef struct {
    int x, y;
    int left;      /* the column of its first byte */
    uint8_t bytes; /* that it touches of a line */
} Cut;

extern Cut _cut;

/* Writes that actor's object, of which `area` lies in the view. */
void _write_cut(const Object *object, const Area *area);

/* In actors.s. Sets an area to the part of a cell that lies in the view, if there is one. */
bool _cut_cell(int left, int top, Area *area);

static inline bool is_near(int distance, uint8_t most)
{
    return distance < most && distance > -most;
}

/* Ends the update of a page. */
void _finish_page(void);

/* The first points video.page at the status area. The second is told what has changed there, once
 * video.page is the hidden page again. */
void _enter_status(void);
void _leave_status(const Area *area);

/* ---- Objects at the side of the view ---- */

/* Compiled code cannot be clipped. What it writes past one side of the view lands on the other
 * side, a line away, so the bytes there are kept meanwhile and put back. This, in spill.s, does so
 * for _cut. It returns false, having done nothing, if too much would spill. */
bool _run_spilling(uint8_t *corner, Routine *code, uint8_t lines);

/* NULL if the object has no code for this mode. */
static inline Routine *code_of(const Object *object, uint8_t x)
{
    const ObjectCode *code = (const ObjectCode *)object - 1;
    if (object->compiled != _scale.tag || !code->write_limit)
        return NULL;
    return (Routine *)code->write[x & 7];
}

#endif

/* What cwriter's files share. None of it is public; record.s repeats the layouts for assembly.
 *
 * Each actor has a record for each page, which says how it was last drawn there. The records of a
 * page make its page list: a ring, in the order of the master list, that starts and ends at the
 * record of _head. Between updates, a page shows just what its list says. */
#ifndef CWRITER_DRIVER_H
#define CWRITER_DRIVER_H

#include <cwriter.h>

#include "../colorlib/primitives.h"

/* For the steps of a loop that runs for every actor. */
#define INLINE static inline __attribute__((always_inline))

/* An area on which the page no longer shows the actors as it should. */
typedef struct Damage {
    Area area;
    struct Damage *next; /* in the list that pass0 makes, and then in its band */
} Damage;

/* The code of a compiled object, for one pixel position. Only a wipe uses `fill`. */
typedef void Routine(unsigned fill, uint8_t *corner);

typedef struct Record {
    int y; /* the actor's, with ACTOR_BLANKED flipped into it, which puts it far off the page */
    int x;
    const Object *object;
    struct Record *next;

    Area area;            /* what it covers of the page, or NOWHERE */
    uint8_t *corner;      /* the first byte of that, if `code` is set; on a CoCo 3, its offset */
    Routine *const *code; /* in the object's table for writing; NULL if it is plain or clipped */

    const Damage *culprit; /* what last disturbed it, and so is likely to again */
} Record;

static inline uint8_t *corner_of(const Record *record)
{
#ifdef __COCO3__
    return _reach((unsigned)record->corner);
#else
    return record->corner;
#endif
}

/* A record, after room for the damage that it does in an update. */
typedef struct {
    Damage damage;
    Record record;
} Listing;

static inline Damage *damage_of(Record *record)
{
    return (Damage *)record - 1;
}

/* A record is flagged, for pass2 to write, by having damage. Between updates none has any. */
static inline bool is_flagged(Record *record)
{
    return damage_of(record)->area.right;
}

static inline void set_flag(Record *record, bool flag)
{
    damage_of(record)->area.right = flag;
}

static inline Record *record_of(Damage *damage)
{
    return &((Listing *)damage)->record;
}

/* Uniting an area with this one leaves it as it was. Any other has a `right` above 0. */
#define NOWHERE ((Area){255, 255, 0, 0})
/* No actor has this object, so a record that has it counts as changed. */
#define STALE ((const Object *)1)

/* What a Slot really holds. */
typedef struct Entry {
    Actor actor;
    Listing on[2];            /* by page */
    struct Entry *next_spare; /* on the list of free slots, or of those still to be erased */
} Entry;

_Static_assert(sizeof(Entry) <= sizeof(Slot), "a Slot must hold an Entry");

/* Its actor's `next` starts the master list. Its records always count as changed. */
extern Entry _head;

static inline uint8_t page_index(void)
{
    return video.page != video.pages[0];
}

static inline void unite(Area *area, const Area *other)
{
    if (other->left < area->left)
        area->left = other->left;
    if (other->top < area->top)
        area->top = other->top;
    if (other->right > area->right)
        area->right = other->right;
    if (other->bottom > area->bottom)
        area->bottom = other->bottom;
}

/* ---- Primitives, in record.s ---- */

/* Copies x, y and object into each record of a page that differs from its actor, and its area into
 * its damage. Returns the list of that damage. */
Damage *_take_changes_0(void);
Damage *_take_changes_1(void);

/* For the record of each damage in a list that is not empty: sets area, corner and code from x, y
 * and object, and adds the area to the damage. */
void _place_all(Damage *changes);
/* The same, in C, for one whose object cannot use compiled code. */
void _place_plain(Damage *damage);

/* ---- The passes ---- */

/* Erases and flags the records of a list of changes that is not empty. */
void _pass0(Damage *changes);
/* Flags every record that is not whole after the erasing, or lies in front of a flagged one. */
void _pass1(Record *head, Damage *changes);
/* Writes the flagged records from back to front. */
void _pass2(Record *head);

/* Areas that were drawn over outside the page list, which pass1 must also heed. */
enum { MOST_DISTURBED = 12 };
extern Damage _disturbed[MOST_DISTURBED];
extern uint8_t _disturbed_count;

/* ---- Backgrounds ---- */

typedef struct {
    void (*restore)(const Area *area);
    uint8_t plain_lines; /* at the top, all one colour: there compiled objects wipe themselves */
    unsigned fill;       /* two bytes of that colour, or of the one around a tile map */
    void (*mend_tiles)(void); /* set while some page has marked tiles */
    void (*mend_areas)(void); /* set while some page has areas to repaint */
} Background;

enum { ALL_LINES = 255 };

extern Background _background;

void _restore_color(const Area *area);
/* Paints both pages by a new way to restore, and has every actor written again. */
void _use_background(void (*restore)(const Area *area), uint8_t plain_lines);

/* ---- The lists ---- */

/* Removed actors that some page still shows, linked by next_spare. */
extern Entry *_leaving;
/* Erases them from a page, and frees the slots of those that are then on neither. */
void _erase_leaving(uint8_t page);
/* For a world, which erases by their damage. That stays as it is when a slot is used again. */
void _free_leaving(void);

#endif

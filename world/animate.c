/* Animated tiles. The map itself is changed, by a sweep that goes round the rows of the view and
 * gives each animated cell the tile that its run has reached. A frame does only a part of the
 * sweep, and less the more else it has to do, so that animation does not make it late. */
#include "view.h"

typedef struct {
    uint8_t first, last, fields;
    uint8_t shown;
    uint8_t age; /* the ticks for which it has been */
} Run;

static Run runs[MOST_ANIMATIONS], *runs_end;
static uint8_t next_row;    /* of the map */
static uint8_t next_column; /* of the view */

/* The frames in a row that have done none of the sweep, since the program had its own changes. */
static uint8_t rests;
enum { MOST_RESTS = 2 };

/* In scan.s. Returns the first cell from this one on with a tile after last_still, or NULL. */
uint8_t *_find_animated(uint8_t *cell, const uint8_t *end);

void _start_animations(const Animation *animations, uint8_t count)
{
    uint8_t last = _tiles.last;
    runs_end = runs + count;
    for (Run *run = runs_end; count--;) {
        const Animation *animation = &animations[count];
        if (!animation->first || !animation->count ||
            animation->first + animation->count - 1 != last)
            _give_up("NOT A TILE SET");
        *--run = (Run){animation->first, last, animation->fields, animation->first, 0};
        last = animation->first - 1;
    }
    _tiles.last_still = last;
}

static inline const Run *run_of(uint8_t tile)
{
    const Run *run = runs;
    while (tile > run->last)
        run++;
    return run;
}

uint8_t _first_of_run(uint8_t tile)
{
    return run_of(tile)->first;
}

static void advance_runs(uint8_t fields)
{
    for (Run *run = runs; run != runs_end; run++) {
        if (fields < (uint8_t)(run->fields - run->age)) {
            run->age += fields;
            continue;
        }
        run->age += fields - run->fields;
        if (run->age >= run->fields)
            run->age = 0;
        if (run->shown++ == run->last)
            run->shown = run->first;
    }
}

/* How many cells a frame may change. Each is drawn twice, and takes about as long as mending an
 * area. Only a busy frame that scrolls both ways has none. */
static inline uint8_t allowance(const Page *page)
{
    enum { FULL_LOAD = 13, LOAD_OF_SCROLL = 5, LOAD_OF_BOTH = 8 };
    bool goes_across = page->x != _view.x, goes_down = page->y != (unsigned)world.y;
    uint8_t spare = FULL_LOAD, least = 1;
    if (goes_across && goes_down) {
        spare -= LOAD_OF_BOTH;
        least = 0;
    } else if (goes_across || goes_down) {
        spare -= LOAD_OF_SCROLL;
    }
    for (const Damage *damage = page->damage; damage; damage = damage->next)
        if (--spare < 2)
            return least;
    return spare / 2 < world.most_changes ? spare / 2 : world.most_changes;
}

void _animate(uint8_t fields, const Page *page)
{
    if (runs_end == runs)
        return;
    advance_runs(fields);
    rests = _view.is_busy && rests < MOST_RESTS ? rests + 1 : 0;
    uint8_t changes_left = rests || !world.most_changes ? 0 : allowance(page),
            rows_left = changes_left + 1;
    if (!changes_left)
        return;
    unsigned column = _tiles.column_of_byte(_view.x);
    uint8_t columns = _tiles.column_of_byte(_view.x + video.bytes_per_line - 1) - column + 1;
    uint8_t top = _tiles.row_of(world.y), bottom = _tiles.row_of(world.y + world.view_height - 1);
    do {
        if (next_row < top || next_row > bottom)
            next_row = top;
        uint8_t *first = _cell_at(next_row, column), *end = first + columns;
        for (uint8_t *cell = first + next_column; (cell = _find_animated(cell, end)); cell++) {
            uint8_t shown = run_of(*cell)->shown;
            if (*cell == shown)
                continue;
            *cell = shown;
            next_column = cell - first;
            _mark_cell((column + next_column) * _tiles.width, next_row * _tiles.height);
            if (!--changes_left)
                return;
        }
        next_column = 0;
        next_row++;
    } while (--rows_left);
}

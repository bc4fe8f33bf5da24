/* Animated tiles. The map itself is changed, by a sweep that goes round the rows of the view and
 * gives each animated cell the tile that its run has reached. A frame does only a part of the
 * sweep, and changes only a few cells, so that animation never makes a frame much longer. */
#include "view.h"

typedef struct {
    uint8_t first, last, fields;
    uint8_t shown;
    uint8_t age; /* the ticks for which it has been */
} Run;

/* How many cells a frame may change, by the number of directions in which the camera has moved. */
#ifdef __COCO3__
static const uint8_t allowances[] = {5, 2, 1};
#else
static const uint8_t allowances[] = {6, 3, 2};
#endif

static Run runs[MOST_ANIMATIONS], *runs_end;
static uint8_t next_row, next_column; /* of the view */

/* In scan.s. Returns the first cell from this one on with a tile after last_still, or `end`. */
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

/* Returns what is left of the allowance. If that is 0, the row is to be gone on with. */
static uint8_t sweep_row(unsigned column, uint8_t row, uint8_t columns, uint8_t allowance)
{
    uint8_t *first = cell_at(column, row), *cell = first + next_column;
    for (const uint8_t *end = first + columns; (cell = _find_animated(cell, end)) != end; cell++) {
        uint8_t shown = run_of(*cell)->shown;
        if (*cell == shown)
            continue;
        *cell = shown;
        next_column = cell - first;
        _mark_cell(column + next_column, row);
        if (!--allowance)
            return 0;
    }
    next_column = 0;
    next_row++;
    return allowance;
}

void _animate(uint8_t fields)
{
    if (runs_end == runs)
        return;
    advance_runs(fields);
    const Page *page = &_pages[page_index()];
    uint8_t allowance = allowances[(page->x != _view.x) + (page->y != (unsigned)world.y)];
    unsigned column = _view.x >> _tiles.width_shift;
    uint8_t columns = ((_view.x + video.bytes_per_line - 1) >> _tiles.width_shift) - column + 1;
    uint8_t top = (unsigned)world.y >> world.row_shift;
    uint8_t rows = ((unsigned)(world.y + _view.lines - 1) >> world.row_shift) - top + 1;
    if (next_column >= columns)
        next_column = 0;
    for (uint8_t left = rows / 4 + 1; left && allowance; left--) {
        if (next_row >= rows)
            next_row = 0;
        allowance = sweep_row(column, top + next_row, columns, allowance);
    }
}

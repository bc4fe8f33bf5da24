/* Scrolling a page of the VDG, by drawing the cells that differ from what it has.
 *
 * No copy of the page's cells is kept, since they are those of the map, seen from the page's own
 * camera. If that lies whole tiles away, each cell is compared with the one in its place. If not,
 * only a blank cell can be left, and only where all that it covers was blank. */
#include "cells.h"

typedef enum { LEFT, MIDDLE, RIGHT, SIDES } Side;

Band _band;

/* How the edges of the view cut the cells. */
static struct {
    uint8_t left, top;  /* bytes and lines of the first cell that lie outside */
    uint8_t last_lines; /* of the last row; 0 if it is whole */
    uint8_t last_column, last_row;
    Piece above[SIDES], within[SIDES], below[SIDES];
} cut;

/* The pieces of a row that has so many lines of its tiles, up to line `end`. */
static void cut_row(Piece *pieces, uint8_t lines, uint8_t end)
{
    const uint8_t *source = _drawers.pictures + (uint8_t)((end - 1) * _tiles.width);
    const Kernels *kernels = _drawers.kernels + (uint8_t)(lines - 1);
    uint8_t whole = (_tiles.width - 1) * _tiles.height, outside = cut.left * _tiles.height;
    pieces[MIDDLE] = (Piece){source, kernels[whole]};
    if (cut.left) {
        pieces[LEFT] = (Piece){source + cut.left, kernels[(uint8_t)(whole - outside)]};
        pieces[RIGHT] = (Piece){source, kernels[(uint8_t)(outside - _tiles.height)]};
    }
}

static void cut_cells(uint8_t left, uint8_t top)
{
    uint8_t height = _tiles.height, end = top + _view.lines;
    cut.left = left;
    cut.top = top;
    cut.last_lines = end & (height - 1);
    cut.last_column = (uint8_t)(left + video.bytes_per_line - 1) >> _tiles.width_shift;
    cut.last_row = (uint8_t)(end - 1) >> world.row_shift;
    if (top)
        cut_row(cut.above, height - top, height);
    if (left)
        cut_row(cut.within, height, height);
    if (cut.last_lines)
        cut_row(cut.below, cut.last_lines, cut.last_lines);
}

static uint8_t *view_start;
static const uint8_t *first_cell; /* in the view */

static void look_from(unsigned x, unsigned y)
{
    first_cell = cell_at(x >> _tiles.width_shift, y >> world.row_shift);
}

/* Draws the cells that an area touches. */
static void draw_cells(const Area *area)
{
    uint8_t column = (uint8_t)(area->left + cut.left) >> _tiles.width_shift;
    uint8_t last_column = (uint8_t)(area->right - 1 + cut.left) >> _tiles.width_shift;
    uint8_t row = (uint8_t)(area->top + cut.top) >> world.row_shift;
    uint8_t last_row = (uint8_t)(area->bottom - 1 + cut.top) >> world.row_shift;
    bool has_left = cut.left && !column, has_right = cut.left && last_column == cut.last_column;
    uint8_t *start = view_start - video.bytes_per_line - LAST_LINE;
    if (!has_left)
        start += (uint8_t)(column * _tiles.width - cut.left);
    _band.middle_count = last_column - column + 1 - has_left - has_right;
    for (uint8_t rows; row <= last_row; row += rows) {
        uint8_t end = (row + 1) * _tiles.height - cut.top;
        const Piece *pieces = cut.within;
        _band.middle = NULL;
        rows = 1;
        if (cut.top && !row) {
            pieces = cut.above;
            _band.middle = &cut.above[MIDDLE];
        } else if (cut.last_lines && row == cut.last_row) {
            pieces = cut.below;
            _band.middle = &cut.below[MIDDLE];
            end = _view.lines;
        } else {
            rows = last_row - row + (!cut.last_lines || last_row != cut.last_row);
        }
        _band.to = start + end * video.bytes_per_line;
        _band.cell = first_cell + row * world.columns + column;
        _band.left = has_left ? &pieces[LEFT] : NULL;
        _band.right = has_right ? &pieces[RIGHT] : NULL;
        _band.rows = rows;
        _draw_band();
    }
}

static void redraw_damage(const Page *page)
{
    look_from(page->x, page->y);
    _choose_cells(DRAW_ALL, 0, 0);
    for (const Damage *damage = page->damage; damage; damage = damage->next)
        draw_cells(&damage->area);
}

/* Whatever is not blank is about to be drawn in any case. */
static void blank_damage(const Page *page)
{
    for (const Damage *damage = page->damage; damage; damage = damage->next) {
        const Area *area = &damage->area;
        _fill_block(view_start + area->top * video.bytes_per_line + area->left,
                    area->right - area->left, area->bottom - area->top, _tiles.blank);
    }
}

void _scroll_page(Page *page)
{
    uint8_t left = _view.x & (_tiles.width - 1), top = world.y & (_tiles.height - 1);
    if (left != cut.left || top != cut.top || page->is_stale)
        cut_cells(left, top);
    _band.left_width = _tiles.width - left;
    _band.row_bytes = _tiles.height * video.bytes_per_line;
    view_start = line_of(_view.top);

    int across = page->x - _view.x, down = page->y - world.y;
    uint8_t lines_off = down & (_tiles.height - 1);
    bool is_shifted = lines_off || across & (_tiles.width - 1);
    if (page->is_stale || (is_shifted && !_tiles.has_blank)) {
        _choose_cells(DRAW_ALL, 0, 0);
    } else {
        if (is_shifted)
            blank_damage(page);
        else
            redraw_damage(page);
        if (!across && !down)
            return;
        int upper = (down >> world.row_shift) * world.columns + (across >> _tiles.width_shift);
        _choose_cells(is_shifted ? DRAW_SHIFTED : DRAW_DIFFERENT, upper,
                      lines_off ? upper + world.columns : upper);
    }
    look_from(_view.x, world.y);
    draw_cells(&(Area){0, 0, video.bytes_per_line, _view.lines});
}

/* What spills must stay within the view, since the other page or BASIC may lie next to it. */
void _write_in_view(const Object *object, const Area *area, int x, int y)
{
    Routine *code = code_of(object, x);
    if (code && (uint8_t)(area->bottom - area->top) == object->height) {
        uint8_t *line = view_start + area->top * video.bytes_per_line;
        if ((unsigned)x < ((const ObjectCode *)object - 1)->write_limit) {
            code(0, line + area->left);
            return;
        }
        bool has_room = x < 0 ? area->top : area->bottom < _view.lines;
        if (has_room && _write_at_side(object, x, line + (bit_of(x) >> 3)))
            return;
    }
    int object_height = video.object_height;
    video.object_height = _view.lines;
    (writeobj)(view_start, video.bytes_per_line, x, y, object);
    video.object_height = object_height;
}

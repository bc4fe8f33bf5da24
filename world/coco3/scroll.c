/* Scrolling a page of the CoCo 3, by moving its start and drawing what comes into view. The GIME
 * takes a page's address only once a field, so the status area is copied to its new place each
 * time. */
#include "pages.h"

Target _target;

static Region *region;

static inline unsigned eights_in(unsigned lines)
{
    return lines * (uint8_t)(video.bytes_per_line / 8);
}

/* The target starts a block early, so that lines above the view have offsets too. */
static inline void look_from_camera(unsigned address)
{
    _target.first_cell = _cell_at(_tiles.row_of(world.y), _tiles.column_of_byte(_view.x));
    _target.left = _view.x & (_tiles.width - 1);
    _target.top = world.y & _tiles.row_mask;
    _target.block = address / EIGHTS_IN_BLOCK - 1;
    _target.offset = (address % EIGHTS_IN_BLOCK + EIGHTS_IN_BLOCK) * 8 + _view.x % 8 +
                     _view.top * video.bytes_per_line;
    region->target = _target;
}

/* Moves the window to a place, counted from the start of the view, and returns where that is. */
__attribute__((noinline)) static uint8_t *reach(int offset)
{
    unsigned sum = _target.offset + offset;
    uint8_t block = _target.block + (sum >> BLOCK_SHIFT);
    show_in_window(block, block + 1);
    return WINDOW_START + sum % BLOCK_SIZE;
}

/* No more at a time, so that IRQ is not masked for a whole field. */
static void paint_lines(uint8_t top, uint8_t bottom)
{
    enum { MOST_LINES = 16 };
    static Area band;
    do {
        band.top = top;
        band.bottom = top = (uint8_t)(bottom - top) < MOST_LINES ? bottom : top + MOST_LINES;
        _paint_lines(&band);
    } while (top != bottom);
}

/* The camera has gone so far right and down, which is less than the view. */
static void paint_new_parts(int across, int down)
{
    Area side = {0, 0, video.bytes_per_line, _view.lines};
    if (down > 0)
        paint_lines(side.bottom -= down, _view.lines);
    else if (down < 0)
        paint_lines(0, side.top = -down);
    if (across > 0)
        side.left = side.right - across;
    else
        side.right = -across;
    if (across)
        _paint_area(&side);
}

void _scroll_page(Page *page)
{
    uint8_t index = page != _pages;
    Shown *shown = &_shown[index];
    region = &_layout.regions[index];
    int across = _view.x - page->x, down = world.y - page->y;
    if (page->is_stale) {
        if (_layout.run_kept && !_layout.margin)
            _give_up("NO BLOCKS FOR THE MARGINS");
        _fit_paint();
    } else {
        _target = region->target;
        for (const Damage *damage = page->damage; damage; damage = damage->next)
            _paint_area(&damage->area);
        if (!across && !down)
            return;
    }

    bool keeps =
        !page->is_stale && is_near(across, video.bytes_per_line) && is_near(down, _view.lines);
    unsigned distance = eights_in(world.y) + _view.x / 8;
    if (region->anchor + distance - region->lowest > _layout.range) {
        region->anchor = region->lowest + _layout.range / 2 - distance;
        keeps = false;
    }
    shown->address = region->anchor + distance;
    shown->across = _view.x % 8 / 2;
    region->has_status = false;
    look_from_camera(shown->address);
    if (keeps) {
        paint_new_parts(across, down);
        return;
    }
    *shown_block_of(video.page) = SCROLLED + index * sizeof(Shown);
    paint_lines(0, _view.lines);
}

void _mark_cell(unsigned x, unsigned y)
{
    _damage_cell(&_pages[0], x, y);
    _damage_cell(&_pages[1], x, y);
}

/* Each band is drawn as if it were a page of its own. */
static void write_plain(const Object *object, const Area *area)
{
    int object_height = video.object_height;
    for (int top = area->top; top < area->bottom; top += BAND_LINES) {
        video.object_height = area->bottom - top < BAND_LINES ? area->bottom - top : BAND_LINES;
        _write_strips(reach(top * video.bytes_per_line), video.bytes_per_line, bit_of(_cut.x),
                      _cut.y - top, object);
    }
    video.object_height = object_height;
}

/* Compiled code may run on above and below the view: into the margin, or the status area, which is
 * copied afterwards. */
void _write_cut(const Object *object, const Area *area)
{
    enum { LEAD = 2 }; /* what is kept of a spill may start before the object */
    uint8_t lines = object->height, top = _cut.y;
    bool is_kept = object->compiled == TAG_KEPT;
    Routine *code = is_kept ? NULL : code_of(object, _cut.x);
    if (!is_kept && (!code || lines > _layout.margin)) {
        write_plain(object, area);
        return;
    }
    if (_view.top ? area->top != top : area->bottom != (uint8_t)(top + lines))
        region->has_status = false;
    int line = area->top * video.bytes_per_line - (uint8_t)(area->top - top) * video.bytes_per_line;
    uint8_t *corner = reach(line + _cut.left - LEAD) + LEAD;
    if (is_kept)
        _layout.run_kept(object, corner, area);
    else if ((uint8_t)(area->right - area->left) == _cut.bytes)
        code(0, corner);
    else if (!_run_spilling(corner, code, lines))
        write_plain(object, area);
}

void _finish_page(void)
{
    if (region->has_status || !_view.status_lines)
        return;
    region->has_status = true;
    unsigned size = _view.status_lines * video.bytes_per_line;
    int start = _view.top ? -size : _view.lines * video.bytes_per_line;
    _copy_status(reach(start) + size, _layout.status_block, size);
}

/* Scrolling on the VDG: the ring is brought to the camera, and then the page to the ring. */
#include "ring.h"

/* Beyond this much damage, copying the whole ring is about as quick. */
enum { MOST_MENDED = 12 };

uint8_t *_view_start;

static unsigned ring_x, ring_y; /* its camera */

/* The first row that the ring has of a column. Its turn comes at the lines that end as its word
 * does.
 */
static inline int top_of(uint8_t x)
{
    return _tiles.row_of((ring_y - x / 2 % SLAB) & -SLAB);
}

static inline void paint_cells(unsigned x, int row, uint8_t count, uint8_t width)
{
    _paint_column(x, row, count << 8 | width);
}

/* Paints those bytes of a word that are in the view. x is even. */
static void paint_word(unsigned x, int row, uint8_t count)
{
    unsigned into = x + 1 - ring_x;
    if (into > video.bytes_per_line)
        return;
    bool has_first = (uint8_t)into, has_second = (uint8_t)into != video.bytes_per_line;
    if (has_first && has_second && _tiles.width > 1) {
        paint_cells(x, row, count, 2);
        return;
    }
    if (has_first)
        paint_cells(x, row, count, 1);
    if (has_second)
        paint_cells(x + 1, row, count, 1);
}

static void paint_columns(unsigned x, unsigned end)
{
    for (uint8_t width; x != end; x += width) {
        width = x % 2 || x + 1 == end || _tiles.width == 1 ? 1 : 2;
        paint_cells(x, top_of(x), _ring.rows, width);
    }
}

/* Paints a slab, so many rows below its top, of the column whose turn comes at ring_y. At the side
 * of the view, that may be half of each of two. */
static void paint_turn(int8_t below)
{
    uint8_t into = (2 * ring_y - (ring_x & ~1)) % (2 * SLAB);
    unsigned x = (ring_x & ~1) + into;
    int row = _tiles.row_of(ring_y & -SLAB) + below;
    paint_word(x, row, _ring.slab_rows);
    if (!into)
        paint_word(x + 2 * SLAB, row, _ring.slab_rows);
}

static void move_ring(void)
{
    enum { FARTHEST_DOWN = 48 };
    int across = _view.x - ring_x, down = world.y - ring_y;
    uint8_t stride = video.bytes_per_line;
    if (_view.is_stale || !is_near(across, stride) || !is_near(down, FARTHEST_DOWN)) {
        _fit_painter();
        ring_x = _view.x;
        ring_y = world.y;
        _ring.position = ring_x % 2;
        _ring.bias = _ring.position - (ring_y + 1) * stride - ring_x;
        paint_columns(ring_x, ring_x + stride);
        return;
    }
    while (ring_y < (unsigned)world.y) {
        ring_y++;
        paint_turn(_ring.rows - _ring.slab_rows);
    }
    for (; ring_y > (unsigned)world.y; ring_y--)
        paint_turn(-_ring.slab_rows);
    unsigned first = across > 0 ? ring_x + stride : _view.x;
    ring_x = _view.x;
    paint_columns(first, first + (across > 0 ? across : -across));

    int position = _ring.position + (int8_t)down * stride + across;
    for (; position < 0; position += _ring.size)
        _ring.bias += _ring.size;
    for (; (unsigned)position >= _ring.size; position -= _ring.size)
        _ring.bias -= _ring.size;
    _ring.position = position;
}

/* Of a byte of the view. */
static inline unsigned position_of(unsigned offset)
{
    unsigned position = _ring.position + offset;
    return position < _ring.size ? position : position - _ring.size;
}

static inline const uint8_t *address_of(unsigned position)
{
    return _ring.last - (position ^ (GROUP - 1));
}

static inline void copy_few(uint8_t *to, const uint8_t *from, uint8_t count)
{
    do
        *to++ = *from++;
    while (--count);
}

static void copy_ring(void)
{
    unsigned size = _view.lines * video.bytes_per_line, end = position_of(size);
    uint8_t *to = _view_start + size, tail = end % GROUP;
    if (tail) {
        end -= tail;
        to -= tail;
        size -= GROUP;
        copy_few(to, address_of(end), tail);
        copy_few(_view_start, address_of(_ring.position), GROUP - tail);
    }
    unsigned part = end < size ? end : size;
    _copy_groups(to, _ring.last + 1 - end, part);
    _copy_groups(to - part, _ring.start, size - part);
}

/* Mending must not reach past the first or the last byte of the view. */
static bool can_mend(const Page *page)
{
    if (page->is_stale || page->x != ring_x || page->y != ring_y)
        return false;
    uint8_t count = 0;
    for (const Damage *damage = page->damage; damage; damage = damage->next) {
        const Area *area = &damage->area;
        if (++count > MOST_MENDED || (!area->left && !area->top) ||
            (area->right == video.bytes_per_line && area->bottom == _view.lines))
            return false;
    }
    return true;
}

void _scroll_page(Page *page)
{
    _view_start = line_of(_view.top);
    move_ring();
    if (!can_mend(page)) {
        copy_ring();
        return;
    }
    for (const Damage *damage = page->damage; damage; damage = damage->next)
        _mend_area(&damage->area);
}

void _mark_cell(unsigned x, unsigned y)
{
    if (_view.is_stale)
        return;
    int row = _tiles.row_of(y);
    for (unsigned word = x & ~1; word < x + _tiles.width; word += 2)
        if ((unsigned)(row - top_of(word)) < _ring.rows)
            paint_word(word, row, 1);
    bool is_scrolling = _pages[0].x != _pages[1].x || _pages[0].y != _pages[1].y;
    if (is_scrolling && video.pages[0] != video.pages[1]) {
        _pages[0].is_stale = _pages[1].is_stale = true;
        return;
    }
    _damage_cell(&_pages[0], x, y);
    _damage_cell(&_pages[1], x, y);
}

/* What spills must stay within the view, since the other page or BASIC may lie next to it. */
void _write_cut(const Object *object, const Area *area)
{
    uint8_t lines = area->bottom - area->top;
    bool has_room = _cut.x < 0 ? area->top : area->bottom < _view.lines;
    Routine *code = code_of(object, _cut.x);
    if (lines == (uint8_t)object->height && has_room && code &&
        _run_spilling(_view_start + area->top * video.bytes_per_line + _cut.left, code, lines))
        return;
    int object_height = video.object_height;
    video.object_height = _view.lines;
    (writeobj)(_view_start, video.bytes_per_line, _cut.x, _cut.y, object);
    video.object_height = object_height;
}

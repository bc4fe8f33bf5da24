/* Scrolling on the VDG: the ring is brought to the camera, and then the page to the ring. */
#include "ring.h"

/* Beyond this much damage, copying the whole ring is about as quick. */
enum { MOST_MENDED = 12 };

uint8_t *_view_start;

static unsigned ring_x, ring_y; /* its camera */

/* The first row that the ring has of a column. Its turn comes at the lines that end as its word
 * does.
 */
static inline int top_of(unsigned x)
{
    return _tiles.row_of(ring_y - ((uint8_t)x / 2 & _tiles.row_mask));
}

static inline void paint_cells(unsigned x, int row, uint8_t count, uint8_t width)
{
    _paint_column(x, row, count << 8 | width);
}

/* Paints those bytes of a word that are in the view, in one row. x is even. */
static void paint_word(unsigned x, int row)
{
    unsigned into = x + 1 - ring_x;
    if (into > video.bytes_per_line)
        return;
    bool has_first = (uint8_t)into, has_second = (uint8_t)into != video.bytes_per_line;
    if (has_first && has_second && _tiles.width > 1) {
        paint_cells(x, row, 1, 2);
        return;
    }
    if (has_first)
        paint_cells(x, row, 1, 1);
    if (has_second)
        paint_cells(x + 1, row, 1, 1);
}

static void paint_columns(unsigned x, unsigned end)
{
    for (uint8_t width; x != end; x += width) {
        width = x % 2 || x + 1 == end || _tiles.width == 1 ? 1 : 2;
        paint_cells(x, top_of(x), _ring.rows, width);
    }
}

/* Paints a row, so far below their top, of the columns whose turn comes at ring_y. */
static void paint_turn(int below)
{
    uint8_t step = 2 * _tiles.height;
    unsigned x = ring_x & ~1, end = ring_x + video.bytes_per_line;
    int row = _tiles.row_of(ring_y) + below;
    for (x += (uint8_t)(2 * ring_y - x) & (step - 1); x < end; x += step)
        paint_word(x, row);
}

static inline bool is_near(int distance, uint8_t most)
{
    return distance < most && distance > -most;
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
        paint_turn(_ring.rows - 1);
    }
    for (; ring_y > (unsigned)world.y; ring_y--)
        paint_turn(-1);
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
            paint_word(word, row);
    for (Page *page = _pages; page != _pages + 2; page++) {
        if (page->x == _view.x && page->y == (unsigned)world.y)
            _damage_cell(page, x, y);
        else
            page->is_stale = true;
    }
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

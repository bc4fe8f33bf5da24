/* Scrolling on the VDG: the ring is brought to the camera, and then the page to the ring. */
#include "ring.h"

/* Beyond this much damage, copying the whole ring is about as quick. */
enum { MOST_MENDED = 12 };

uint8_t *_view_start;

static unsigned ring_x, ring_y; /* its camera */

/* The spare lines, which are as many as the words across. */
static inline uint8_t spare_lines(void)
{
    return video.bytes_per_line / 2;
}

/* The first line that the ring has of a column. */
static inline int top_of(unsigned x)
{
    return ring_y - (uint8_t)((ring_y - x / 2) & (spare_lines() - 1));
}

/* Paints those bytes of a word that are in the view. x is even. */
static void paint_word(unsigned x, int top, uint8_t lines)
{
    bool has_first = x - ring_x < video.bytes_per_line;
    bool has_second = x + 1 - ring_x < video.bytes_per_line;
    if (has_first && has_second && _tiles.width > 1) {
        _paint_column(x, top, lines, 2);
        return;
    }
    if (has_first)
        _paint_column(x, top, lines, 1);
    if (has_second)
        _paint_column(x + 1, top, lines, 1);
}

static void paint_columns(unsigned x, unsigned end)
{
    for (uint8_t width; x != end; x += width) {
        width = x % 2 || x + 1 == end || _tiles.width == 1 ? 1 : 2;
        _paint_column(x, top_of(x), _view.lines + spare_lines(), width);
    }
}

/* Paints the column whose turn comes at line y. At the side, that may be half of each of two. */
static void paint_turn(unsigned y, int top)
{
    uint8_t into = (2 * y - (ring_x & ~1)) & (video.bytes_per_line - 1);
    unsigned x = (ring_x & ~1) + into;
    paint_word(x, top, spare_lines());
    if (!into)
        paint_word(x + video.bytes_per_line, top, spare_lines());
}

static inline bool is_near(int distance, uint8_t most)
{
    return distance < most && distance > -most;
}

static unsigned ring_position;

static void move_ring(void)
{
    enum { FARTHEST_DOWN = 48 };
    int across = _view.x - ring_x, down = world.y - ring_y;
    uint8_t stride = video.bytes_per_line;
    if (_view.is_stale || !is_near(across, stride) || !is_near(down, FARTHEST_DOWN)) {
        _fit_painter();
        ring_x = _view.x;
        ring_y = world.y;
        ring_position = ring_x % 2;
        _ring.bias = ring_position - ring_y * stride - ring_x;
        paint_columns(ring_x, ring_x + stride);
        return;
    }
    while (ring_y < (unsigned)world.y) {
        ring_y++;
        paint_turn(ring_y, ring_y + _view.lines);
    }
    for (; ring_y > (unsigned)world.y; ring_y--)
        paint_turn(ring_y, ring_y - spare_lines());
    unsigned first = across > 0 ? ring_x + stride : _view.x;
    ring_x = _view.x;
    paint_columns(first, first + (across > 0 ? across : -across));

    int position = ring_position + (int8_t)down * stride + across;
    for (; position < 0; position += _ring.size)
        _ring.bias += _ring.size;
    for (; (unsigned)position >= _ring.size; position -= _ring.size)
        _ring.bias -= _ring.size;
    ring_position = position;
}

/* Of a byte of the view. */
static inline unsigned position_of(unsigned offset)
{
    unsigned position = ring_position + offset;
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
        copy_few(_view_start, address_of(ring_position), GROUP - tail);
    }
    unsigned part = end < size ? end : size;
    _copy_groups(to, _ring.last + 1 - end, part);
    _copy_groups(to - part, _ring.start, size - part);
}

/* By the ring's words, which may each have a byte on the line before or after. */
static void mend(const Area *area)
{
    uint8_t stride = video.bytes_per_line, lines = area->bottom - area->top;
    unsigned start = area->top * stride, end = start + area->right;
    for (unsigned at = start + area->left - (area->left + ring_x) % 2; at < end; at += 2) {
        const uint8_t *from = address_of(position_of(at));
        uint8_t *to = _view_start + at;
        for (uint8_t left = lines; left; left--, to += stride) {
            *(unsigned *)to = *(const unsigned *)from;
            from -= stride;
            if (from < _ring.start)
                from += _ring.size;
        }
    }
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
        mend(&damage->area);
}

void _mark_cell(unsigned x, unsigned y)
{
    if (_view.is_stale)
        return;
    for (unsigned word = x & ~1; word < x + _tiles.width; word += 2) {
        int top = top_of(word), bottom = top + _view.lines + spare_lines();
        if (top < (int)y)
            top = y;
        if (bottom > (int)y + _tiles.height)
            bottom = y + _tiles.height;
        if (top < bottom)
            paint_word(word, top, bottom - top);
    }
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

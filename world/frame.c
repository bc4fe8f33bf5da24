/* An update of the hidden page, and the damage that it has to mend. */
#include "view.h"

/* Sets an area to the part of a box that lies in the view, if there is one. */
INLINE bool cut_to_view(Area *area, int left, int top, int right, int bottom)
{
    if (right <= 0 || left >= video.bytes_per_line || bottom <= 0 || top >= world.view_height)
        return false;
    area->left = left < 0 ? 0 : left;
    area->top = top < 0 ? 0 : top;
    area->right = right < video.bytes_per_line ? right : video.bytes_per_line;
    area->bottom = bottom < world.view_height ? bottom : world.view_height;
    return true;
}

/* When there are too many changes, the last one grows. */
void _damage_cell(Page *page, unsigned x, unsigned y)
{
    Damage *damage = &page->changes[page->change_count];
    int left = x - page->x, top = y - page->y;
    if (!cut_to_view(&damage->area, left, top, left + _tiles.width, top + _tiles.height))
        return;
    if (page->change_count == MOST_CHANGES) {
        unite(&damage[-1].area, &damage->area);
        return;
    }
    page->change_count++;
    damage->next = page->damage;
    page->damage = damage;
}

bool _write_at_side(const Object *object, int x, uint8_t *corner)
{
    int bit = bit_of(x), left = bit >> 3;
    int beyond = ((bit + 7) >> 3) + object->width - video.bytes_per_line;
    if (left < 0 && beyond > 0)
        return false;
    Spill spill = {.words = (uint8_t)((left < 0 ? -left : beyond) + 1) / 2,
                   .lines = object->height};
    if (spill.words * spill.lines > MOST_SPILLED_WORDS)
        return false;
    spill.first = corner - left + (left < 0 ? -2 * spill.words : video.bytes_per_line);
    _run_spilling(&spill, corner, code_of(object, x));
    return true;
}

bool _write_cut_actor(const Actor *actor, Area *area)
{
    const Object *object = actor->object;
    int x = actor->x - world.x, y = actor->y - world.y, bit = bit_of(x);
    if (!object->height ||
        !cut_to_view(area, bit >> 3, y, ((bit + 7) >> 3) + object->width, y + (int)object->height))
        return false;
    _write_cut(object, area, x, y);
    return true;
}

void draw_world(unsigned char fields)
{
    bool index = page_index();
    Page *page = index ? &_pages[1] : &_pages[0];
    if (_leaving) /* their slots keep their damage, even when they are used again */
        _erase_leaving(index);
    if (_view.is_stale)
        _pages[0].is_stale = _pages[1].is_stale = true;
    _animate(fields, (page->x != _view.x) + (page->y != (unsigned)world.y));
    _scroll_page(page);
    page->x = _view.x;
    page->y = world.y;
    page->change_count = 0;
    page->is_stale = _view.is_stale = false;
    page->damage = _write_actors(index ? offsetof(Entry, on[1]) : offsetof(Entry, on[0]));
    _finish_page();
}

unsigned char show_world(unsigned char fields)
{
    draw_world(fields);
    return flip_pages(fields);
}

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

static inline void add_damage(Page *page, Damage *damage)
{
    damage->next = page->damage;
    page->damage = damage;
}

/* When there are too many changes, the last one grows. */
void _mark_cell(unsigned column, uint8_t row)
{
    unsigned x = column << _tiles.width_shift, y = row * _tiles.height;
    for (Page *page = _pages; page != _pages + 2; page++) {
        int left = x - page->x, top = y - page->y;
        Area area;
        if (!cut_to_view(&area, left, top, left + _tiles.width, top + _tiles.height))
            continue;
        if (page->change_count == MOST_CHANGES) {
            unite(&page->changes[MOST_CHANGES - 1].area, &area);
            continue;
        }
        Damage *damage = &page->changes[page->change_count++];
        damage->area = area;
        add_damage(page, damage);
    }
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

static void write_actors(Page *page, uint8_t index)
{
    enum { WIDEST_OBJECT = 63 * 8 }; /* one that is further off is too far to count in bits */
    for (Actor *actor = _head.actor.next; actor; actor = actor->next) {
        int x = actor->x - world.x;
        const Object *object = actor->object;
        if (x >= world.view_width || x < -WIDEST_OBJECT || !object || !object->height ||
            actor->flags & ACTOR_BLANKED)
            continue;
        int y = actor->y - world.y, bit = bit_of(x);
        Damage *damage = &((Entry *)actor)->on[index].damage;
        if (!cut_to_view(&damage->area, bit >> 3, y, ((bit + 7) >> 3) + object->width,
                         y + (int)object->height))
            continue;
        add_damage(page, damage);
        _write_in_view(object, &damage->area, x, y);
    }
}

void draw_world(unsigned char fields)
{
    uint8_t index = page_index();
    Page *page = &_pages[index];
    if (_leaving) /* their slots keep their damage, even when they are used again */
        _erase_leaving(index);
    _animate(fields);
    _scroll_page(page);
    page->x = _view.x;
    page->y = world.y;
    page->damage = NULL;
    page->change_count = 0;
    page->is_stale = false;
    write_actors(page, index);
    _finish_page();
}

unsigned char show_world(unsigned char fields)
{
    draw_world(fields);
    return flip_pages(fields);
}

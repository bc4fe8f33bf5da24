/* An update of the hidden page, and the damage that it has to mend. */
#include "view.h"

/* When there are too many changes, the last one grows. */
void _damage_cell(Page *page, unsigned x, unsigned y)
{
    Damage *damage = &page->changes[page->change_count];
    if (!_cut_cell(x - page->x, y - page->y, &damage->area))
        return;
    if (page->change_count == MOST_CHANGES) {
        unite(&damage[-1].area, &damage->area);
        return;
    }
    page->change_count++;
    damage->next = page->damage;
    page->damage = damage;
}

void draw_world(unsigned char fields)
{
    bool index = page_index();
    Page *page = index ? &_pages[1] : &_pages[0];
    if (_leaving)
        _free_leaving();
    if (_view.is_stale) {
        _pages[0].is_stale = _pages[1].is_stale = true;
        _pages[0].damage = _pages[1].damage = NULL;
    }
    _animate(fields, page);
    _scroll_page(page);
    page->x = _view.x;
    page->y = world.y;
    page->change_count = 0;
    page->is_stale = _view.is_stale = _view.is_busy = false;
    page->damage = _write_actors(index ? offsetof(Entry, on[1]) : offsetof(Entry, on[0]));
    _finish_page();
}

unsigned char show_world(unsigned char fields)
{
    draw_world(fields);
    return flip_pages(fields);
}

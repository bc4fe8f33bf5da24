/* The master list and the two page lists, which always hold the same actors in the same order. A
 * removed actor leaves all three at once, and waits on _leaving until both pages are rid of it. */
#include <string.h>

#include "driver.h"

Entry _head;
Entry *_leaving;

static Entry *last;
static Entry *free_entries;

static void link_after(Entry *before, Entry *entry)
{
    entry->actor.next = before->actor.next;
    entry->on[0].record.next = before->on[0].record.next;
    entry->on[1].record.next = before->on[1].record.next;
    before->actor.next = &entry->actor;
    before->on[0].record.next = &entry->on[0].record;
    before->on[1].record.next = &entry->on[1].record;
    if (last == before)
        last = entry;
}

/* Returns NULL for an actor that is not on the list, and the last entry for NULL. */
static Entry *entry_before(const Actor *actor)
{
    Actor *before = &_head.actor;
    while (before && before->next != actor)
        before = before->next;
    return (Entry *)before;
}

static bool unlink_entry(Entry *entry)
{
    Entry *before = entry_before(&entry->actor);
    if (!before)
        return false;
    before->actor.next = entry->actor.next;
    before->on[0].record.next = entry->on[0].record.next;
    before->on[1].record.next = entry->on[1].record.next;
    if (last == entry)
        last = before;
    return true;
}

static void free_entry(Entry *entry)
{
    entry->next_spare = free_entries;
    free_entries = entry;
}

void start_cwriter(Slot *slots, unsigned char count)
{
    _head.actor.next = NULL;
    _head.actor.y = 1;
    _head.on[0].record.next = &_head.on[0].record;
    _head.on[1].record.next = &_head.on[1].record;
    last = &_head;
    _leaving = free_entries = NULL;
    for (; count; count--)
        free_entry((Entry *)slots++);
    _disturbed_count = 0;
    _background = (Background){.restore = _restore_color, .plain_lines = ALL_LINES};
    set_overlaps(OVERLAPS_FIND);
}

Actor *first_actor(void)
{
    return _head.actor.next;
}

static void clear_record(Record *record)
{
    record->object = STALE;
    record->area = NOWHERE;
    record->code = NULL;
    record->culprit = damage_of(record);
}

Actor *add_actor(const Object *object, int x, int y)
{
    Entry *entry = free_entries;
    if (!entry)
        return NULL;
    free_entries = entry->next_spare;
    memset(&entry->actor, 0, sizeof entry->actor);
    entry->actor.object = object;
    entry->actor.x = x;
    entry->actor.y = y;
    clear_record(&entry->on[0].record);
    clear_record(&entry->on[1].record);
    link_after(last, entry);
    return &entry->actor;
}

void remove_actor(Actor *actor)
{
    Entry *entry = (Entry *)actor;
    if (!actor || !unlink_entry(entry))
        return;
    /* A loop that stands on an actor removed earlier may yet come to this one. */
    actor->flags |= ACTOR_BLANKED;
    actor->count = 0;
    actor->procedure = NULL;
    entry->next_spare = _leaving;
    _leaving = entry;
}

void _erase_leaving(uint8_t page)
{
    for (Entry **link = &_leaving, *entry; (entry = *link);) {
        Area *area = &entry->on[page].record.area;
        if (area->right) {
            _background.restore(area);
            disturb_area(area);
            area->right = 0;
        }
        if (entry->on[!page].record.area.right) {
            link = &entry->next_spare;
        } else {
            *link = entry->next_spare;
            free_entry(entry);
        }
    }
}

void _free_leaving(void)
{
    for (Entry *entry; (entry = _leaving); free_entry(entry))
        _leaving = entry->next_spare;
}

void put_behind(Actor *actor, Actor *other)
{
    if (actor == other || !entry_before(other) || !unlink_entry((Entry *)actor))
        return;
    link_after(entry_before(other), (Entry *)actor);
    refresh_actor(actor);
}

void refresh_actor(Actor *actor)
{
    Entry *entry = (Entry *)actor;
    entry->on[0].record.object = entry->on[1].record.object = STALE;
}

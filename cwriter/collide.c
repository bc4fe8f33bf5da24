/* Collisions between actors, as their fields stand now. Positions across are compared in bits, so
 * that every mode is alike. */
#include "driver.h"

static inline bool is_solid(const Actor *actor)
{
    return actor->object && !(actor->flags & ACTOR_BLANKED);
}

bool boxes_touch(const Actor *a, const Actor *b)
{
    if (!is_solid(a) || !is_solid(b))
        return false;
    int down = b->y - a->y;
    if (down >= (int)a->object->height || -down >= (int)b->object->height)
        return false;
    const Actor *left = a, *right = b;
    if (b->x < a->x) {
        left = b;
        right = a;
    }
    unsigned across = right->x - left->x, bits = left->object->width * 8;
    if (across >= bits) /* which spares most the counting in bits */
        return false;
#ifdef __COCO3__
    return (unsigned)bit_of(across) < bits;
#else
    return (unsigned)(bit_of(right->x) - bit_of(left->x)) < bits;
#endif
}

static const uint8_t *first_mask(const Object *object, uint8_t line)
{
    return (const uint8_t *)(object + 1) + line * (uint8_t)(object->width * 2) + 1;
}

/* Whether a line of the left object, from the byte where the right one starts, meets a line of the
 * right one. A product with `factor` shifts a byte of that into place. */
static bool lines_touch(const uint8_t *left, uint8_t left_bytes, const uint8_t *right,
                        uint8_t right_bytes, unsigned factor)
{
    uint8_t carried = 0;
    for (; left_bytes && right_bytes; left_bytes--, right_bytes--, left += 2, right += 2) {
        unsigned shifted = (uint8_t) ~*right * factor;
        if ((uint8_t)(shifted >> 8 | carried) & ~*left)
            return true;
        carried = shifted;
    }
    return left_bytes && carried & ~*left;
}

bool masks_touch(const Actor *a, const Actor *b)
{
    if (!boxes_touch(a, b))
        return false;
    const Actor *left = a->x <= b->x ? a : b, *right = left == a ? b : a;
    unsigned across = bit_of(right->x) - bit_of(left->x), factor = 256U >> (across & 7);
    int top = a->y > b->y ? a->y : b->y;
    int a_bottom = a->y + (int)a->object->height, b_bottom = b->y + (int)b->object->height;
    uint8_t skipped = across >> 3;
    uint8_t left_width = left->object->width, right_width = right->object->width;
    const uint8_t *left_mask = first_mask(left->object, top - left->y) + skipped * 2;
    const uint8_t *right_mask = first_mask(right->object, top - right->y);
    for (uint8_t lines = (a_bottom < b_bottom ? a_bottom : b_bottom) - top; lines; lines--) {
        if (lines_touch(left_mask, left_width - skipped, right_mask, right_width, factor))
            return true;
        left_mask += left_width * 2;
        right_mask += right_width * 2;
    }
    return false;
}

Actor *find_collision(const Actor *actor, unsigned classes, CollisionTest *test)
{
    if (!is_solid(actor))
        return NULL;
    int top = actor->y, bottom = top + (int)actor->object->height;
    for (Actor *other = _head.actor.next; other; other = other->next) {
        /* The quickest tests come first, and leave few for the others. */
        if (other->y >= bottom || !other->object || other->y + (int)other->object->height <= top)
            continue;
        if (other->class & classes && other != actor && boxes_touch(actor, other) &&
            (test == boxes_touch || test(actor, other)))
            return other;
    }
    return NULL;
}

void collide_classes(unsigned these, unsigned those, CollisionTest *test)
{
    for (Actor *actor = _head.actor.next; actor; actor = actor->next) {
        Actor *other = actor->class & these ? find_collision(actor, those, test) : NULL;
        if (!other)
            continue;
        if (actor->explode)
            actor->explode(actor, other);
        if (other->explode)
            other->explode(other, actor);
    }
}

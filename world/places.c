/* The places of a level, and their properties. */
#include "view.h"

typedef struct {
    uint8_t key, size;
    char value[];
} Property;

const Place *level_place(const Level *level)
{
    return (const Place *)((const uint8_t *)(level + 1) + level->columns * level->rows);
}

static const void *end_of(const Place *place)
{
    return (const uint8_t *)place + place->size;
}

const Place *next_place(const Place *place)
{
    const Place *next = end_of(place);
    return next->type ? next : NULL;
}

const char *place_text(const Place *place, unsigned char key, const char *otherwise)
{
    const Property *property = (const Property *)(place + 1), *end = end_of(place);
    for (; property < end; property = (const Property *)(property->value + property->size))
        if (property->key == key)
            return property->value;
    return otherwise;
}

int place_number(const Place *place, unsigned char key, int otherwise)
{
    const int *value = (const int *)place_text(place, key, NULL);
    return value ? *value : otherwise;
}

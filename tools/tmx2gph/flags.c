/* Gives flags their bits. Old releases of Tiled have no types, so the text "true" will also do. */
#include "tools/tmx2gph/flags.h"

#include <string.h>
#include <strings.h>

enum { MOST_OWN_FLAGS = 6 };

/* Those that world.h knows, from the lowest bit. */
static const char *const known_flags[] = {"solid", "platform"};

static int known_flag(const char *name)
{
    for (int i = 0; i < COUNT_OF(known_flags); i++)
        if (strcasecmp(name, known_flags[i]) == 0)
            return 1 << i;
    return 0;
}

static bool is_truth(const Property *property)
{
    return strcasecmp(property->value, "true") == 0 || strcasecmp(property->value, "false") == 0;
}

static void collect_from(Importer *importer, Names *flags, const Properties *properties)
{
    EACH(i, properties) {
        const Property *property = &properties->items[i];
        if (is_truth(property) && !known_flag(property->name))
            add_name(importer, flags, property->where, property->name);
    }
}

Names collect_flags(Importer *importer, const TileMaps *maps)
{
    Names flags = {0};
    EACH(i, maps) {
        const TileMap *map = maps->items[i];
        EACH(j, &map->layers)
            collect_from(importer, &flags, &map->layers.items[j].properties);
        EACH(j, &map->tilesets) {
            const Tileset *tileset = map->tilesets.items[j].tileset;
            for (int k = 0; tileset->is_drawn && k < tileset->described.count; k++)
                collect_from(importer, &flags, &tileset->described.items[k]->properties);
        }
    }
    if (number_names(importer, &flags, MOST_OWN_FLAGS, "flags besides solid and platform"))
        EACH(i, &flags.list)
            flags.list.items[i]->number = 1 << (COUNT_OF(known_flags) + i);
    return flags;
}

static bool is_set(Importer *importer, const Property *property)
{
    const char *value = property->value;
    if (!is_truth(property) && strcmp(value, "0") != 0 && strcmp(value, "1") != 0)
        refuse(importer, property->where, "the flag '%s' must be true or false, not '%s'",
               property->name, value);
    return strcasecmp(value, "true") == 0 || *value == '1';
}

int flags_of_properties(Importer *importer, const Names *flags, const Properties *properties)
{
    int bits = 0;
    EACH(i, properties) {
        const Property *property = &properties->items[i];
        const Name *own = map_get(&flags->by_text, property->name);
        int bit = own ? own->number : known_flag(property->name);
        if (bit && is_set(importer, property))
            bits |= bit;
    }
    return bits;
}

int flags_of_tile(Importer *importer, const Names *flags, const Tile *tile)
{
    int bits = flags_of_properties(importer, flags, &tile->properties);
    return tile->type ? bits | known_flag(tile->type) : bits;
}

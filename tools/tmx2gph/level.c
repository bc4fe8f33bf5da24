/* Writes a level, and checks that each value fits where it goes. */
#include "tools/tmx2gph/level.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/text.h"

enum { LEVEL_MARK = 0x4C31, TYPE_OF_LEVEL = 255, MOST_TYPES = 254, MOST_KEYS = 255 };
enum { PLACE_SIZE = 10, LARGEST_PLACE = 255 };

typedef struct {
    Importer *importer;
    const Vocabulary *vocabulary;
    const TileMap *map;
    Size cell;
    Buffer bytes;
} LevelWriter;

static bool is_text(const Property *property)
{
    return find_word("string file color ", property->type) >= 0;
}

/* A program cannot ask which kind a value is, so a key must always have the same. `firsts` holds
 * the first property of each name. */
static void collect_keys(Importer *importer, Names *keys, Map *firsts, Properties *properties)
{
    EACH(i, properties) {
        Property *property = &properties->items[i];
        const Property *first = map_get(firsts, property->name);
        add_name(importer, keys, property->where, property->name);
        if (!first)
            map_put(importer->arena, firsts, property->name, property);
        else if (is_text(first) != is_text(property))
            refuse(importer, property->where, "the property '%s' has type %s here, but %s at %s:%d",
                   property->name, property->type, first->type, first->where.source->name,
                   first->where.line);
    }
}

bool collect_vocabulary(Importer *importer, const TileMaps *maps, Vocabulary *vocabulary)
{
    Map firsts = {0};
    EACH(i, maps) {
        TileMap *map = maps->items[i];
        collect_keys(importer, &vocabulary->keys, &firsts, &map->properties);
        EACH(j, &map->objects) {
            MapObject *object = &map->objects.items[j];
            add_name(importer, &vocabulary->types, object->where, object->type);
            collect_keys(importer, &vocabulary->keys, &firsts, &object->properties);
        }
    }
    number_names(importer, &vocabulary->types, MOST_TYPES, "types of object");
    number_names(importer, &vocabulary->keys, MOST_KEYS, "names of properties");
    return !has_failed(importer);
}

static int number_in(const Names *names, const char *text)
{
    return ((const Name *)map_get(&names->by_text, text))->number;
}

/* Places count from 1, after the level's own. */
static int place_referred_to(const LevelWriter *writer, const Property *property, int id)
{
    if (!id)
        return 0;
    EACH(i, &writer->map->objects)
        if (writer->map->objects.items[i].id == id)
            return i + 1;
    refuse(writer->importer, property->where, "'%s' refers to object %d, which is hidden or gone",
           property->name, id);
    return 0;
}

static int value_of(const LevelWriter *writer, const Property *property)
{
    if (find_word("bool int float object ", property->type) < 0)
        refuse(writer->importer, property->where, "properties of type %s are not supported",
               property->type);
    int truth = find_word("false true ", property->value);
    if (truth >= 0)
        return truth;
    char *end;
    double value = strtod(property->value, &end);
    if (*end || value != floor(value) || value < INT16_MIN || value > INT16_MAX) {
        refuse(writer->importer, property->where,
               "'%s' is %s, which does not fit: it must be a whole number from %d to %d",
               property->name, property->value, INT16_MIN, INT16_MAX);
        return 0;
    }
    if (strcmp(property->type, "object") == 0)
        return place_referred_to(writer, property, (int)value);
    return (int)value;
}

static void write_property(const LevelWriter *writer, Buffer *bytes, const Property *property)
{
    size_t size = is_text(property) ? strlen(property->value) + 1 : 2;
    buffer_add_byte(bytes, number_in(&writer->vocabulary->keys, property->name));
    buffer_add_byte(bytes, (uint8_t)size);
    if (is_text(property))
        buffer_add(bytes, property->value, size);
    else
        buffer_add_word(bytes, (uint16_t)value_of(writer, property));
}

/* The edges are rounded, and not the size, so that objects which touch still do. */
static void write_place(LevelWriter *writer, int type, const MapObject *object)
{
    Size from = writer->map->tile, to = writer->cell;
    int x = rescale(object->x, from.width, to.width),
        y = rescale(object->y, from.height, to.height);
    int box[] = {x, y, rescale(object->x + object->width, from.width, to.width) - x,
                 rescale(object->y + object->height, from.height, to.height) - y};
    Buffer properties = buffer_new(writer->importer->arena);
    for (int i = 0; i < object->properties.count && !has_failed(writer->importer); i++)
        write_property(writer, &properties, &object->properties.items[i]);
    if (PLACE_SIZE + properties.size > LARGEST_PLACE)
        refuse(writer->importer, object->where,
               "these properties take %zu bytes, and the most is %d", properties.size,
               LARGEST_PLACE - PLACE_SIZE);
    buffer_add_byte(&writer->bytes, type);
    buffer_add_byte(&writer->bytes, (uint8_t)(PLACE_SIZE + properties.size));
    for (int i = 0; i < COUNT_OF(box); i++) {
        if (box[i] < INT16_MIN || box[i] > INT16_MAX)
            refuse(writer->importer, object->where,
                   "this object's position or size does not fit: it must be from %d to %d pixels",
                   INT16_MIN, INT16_MAX);
        buffer_add_word(&writer->bytes, (uint16_t)box[i]);
    }
    buffer_add(&writer->bytes, properties.bytes, properties.size);
}

Buffer encode_level(Importer *importer, const Vocabulary *vocabulary, const TileMap *map,
                    Stack *const *cells, Size cell)
{
    LevelWriter writer = {importer, vocabulary, map, cell, buffer_new(importer->arena)};
    if (map->columns * cell.width > LONGEST_SIDE)
        refuse(importer, map->where, "the map is %d pixels wide, and the most is %d",
               map->columns * cell.width, LONGEST_SIDE);
    buffer_add_word(&writer.bytes, LEVEL_MARK);
    buffer_add_word(&writer.bytes, (unsigned)map->columns);
    buffer_add_word(&writer.bytes, (unsigned)map->rows);
    for (int i = 0; i < map->columns * map->rows; i++)
        buffer_add_byte(&writer.bytes, cells[i]->number);
    MapObject whole = {map->where, .width = (double)map->columns * map->tile.width,
                       .height = (double)map->rows * map->tile.height,
                       .properties = map->properties};
    write_place(&writer, TYPE_OF_LEVEL, &whole);
    EACH(i, &map->objects) {
        const MapObject *object = &map->objects.items[i];
        write_place(&writer, number_in(&vocabulary->types, object->type), object);
    }
    buffer_add_byte(&writer.bytes, 0);
    if (writer.bytes.size > LARGEST_LEVEL)
        refuse(importer, map->where, "the level takes %zu bytes, and the most is %d",
               writer.bytes.size, LARGEST_LEVEL);
    return writer.bytes;
}

/* Reads an <object>. What it does not say itself comes from its template, and then from its tile.
 */
#include <string.h>

#include "support/text.h"
#include "tools/tmx2gph/tilemap.h"

enum { MOST_OBJECTS = 3000 };

typedef struct {
    const Element *object;
    TilesetUses tilesets;
} Template;

typedef struct {
    Importer *importer;
    const Element *own;
    const Template *template; /* or NULL */
} ObjectReader;

static const Template *import_template(Importer *importer, Location where, const char *name)
{
    const char *path = path_from(importer, where, name);
    Template *template = map_get(&importer->templates, path);
    if (template)
        return template;
    const Element *root = import_xml(importer, where, path, "template");
    if (!root)
        return NULL;
    template = NEW(importer->arena, Template);
    *template = (Template){child_named(root, "object"), read_tileset_uses(importer, root)};
    if (!template->object) {
        refuse(importer, root->where, "this <template> has no <object>");
        return NULL;
    }
    map_put(importer->arena, &importer->templates, path, template);
    return template;
}

/* The element that decides an attribute. */
static const Element *giver_of(const ObjectReader *reader, const char *name)
{
    if (reader->template && !text_attribute(reader->own, name, NULL))
        return reader->template->object;
    return reader->own;
}

static double number_of(const ObjectReader *reader, const char *name, double otherwise)
{
    return real_attribute(reader->importer, giver_of(reader, name), name, otherwise);
}

static void check_shape(const ObjectReader *reader, const Element *element)
{
    EACH_CHILD(child, element)
        if (find_word("polygon polyline ellipse capsule text ", child->name) >= 0)
            refuse(reader->importer, child->where,
                   "%s objects are not supported; use a rectangle, a point or a tile, or hide it",
                   child->name);
    if (number_of(reader, "rotation", 0) != 0)
        refuse(reader->importer, reader->own->where, "rotated objects are not supported");
}

/* How far into a tile object its position is, in halves of its size. The default is bottom left. */
static Size anchor_of(const Tileset *tileset)
{
    int place = find_word("topleft top topright left center right bottomleft bottom bottomright ",
                          tileset->alignment);
    return place < 0 ? (Size){0, 2} : (Size){place % 3, place / 3};
}

static void add_flip(Importer *importer, MapObject *object, const char *name)
{
    set_property(importer, &object->properties, (Property){object->where, name, "bool", "true"});
}

static void take_from_tile(Importer *importer, MapObject *object, PlacedTile placed)
{
    const Tileset *tileset = placed.tile->tileset;
    if (object->width == 0 || object->height == 0) {
        Size size = tile_size(importer, placed.tile);
        object->width = size.width;
        object->height = size.height;
    }
    Size anchor = anchor_of(tileset);
    object->x += tileset->offset_x - object->width * anchor.width / 2;
    object->y += tileset->offset_y - object->height * anchor.height / 2;
    object->type = placed.tile->type;
    inherit_properties(importer, &object->properties, &placed.tile->properties);
    if (placed.flips & FLIP_ACROSS)
        add_flip(importer, object, "flip_x");
    if (placed.flips & FLIP_DOWN)
        add_flip(importer, object, "flip_y");
}

static PlacedTile tile_of(const ObjectReader *reader, const TileMap *map)
{
    const Element *giver = giver_of(reader, "gid");
    const TilesetUses *tilesets = &map->tilesets;
    if (reader->template && giver != reader->own)
        tilesets = &reader->template->tilesets;
    return find_placed_tile(reader->importer, giver->where, tilesets,
                            gid_attribute(reader->importer, giver));
}

static void take_from_element(const ObjectReader *reader, MapObject *object, const Element *element)
{
    check_shape(reader, element);
    object->type = class_of(element, object->type);
    read_properties(reader->importer, &object->properties, element);
}

/* For an object with no class: its name, or else its layer's. */
static const char *stand_in_type(const ObjectReader *reader)
{
    const char *name = text_attribute(giver_of(reader, "name"), "name", "");
    if (!*name)
        name = text_attribute(reader->own->parent, "name", "");
    return *name ? name : "object";
}

void read_object(Importer *importer, TileMap *map, const Layer *layer, const Element *element)
{
    ObjectReader reader = {importer, element, NULL};
    const char *template = text_attribute(element, "template", NULL);
    if (template)
        reader.template = import_template(importer, element->where, template);
    if (number_of(&reader, "visible", 1) == 0) {
        map->hidden_count++;
        return;
    }
    MapObject object = {.where = element->where,
                        .id = whole_attribute(importer, element, "id", 0, 0),
                        .x = layer->x + real_attribute(importer, element, "x", 0),
                        .y = layer->y + real_attribute(importer, element, "y", 0),
                        .width = number_of(&reader, "width", 0),
                        .height = number_of(&reader, "height", 0)};
    PlacedTile placed = tile_of(&reader, map);
    if (placed.tile)
        take_from_tile(importer, &object, placed);
    if (reader.template)
        take_from_element(&reader, &object, reader.template->object);
    take_from_element(&reader, &object, element);
    if (!object.type)
        object.type = stand_in_type(&reader);
    if (map->objects.count == MOST_OBJECTS)
        refuse(importer, element->where, "a map may have at most %d objects", MOST_OBJECTS);
    PUSH(importer->arena, &map->objects, object);
}

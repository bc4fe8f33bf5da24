/* Reads a .tmx file: the <map>, and its layers and groups. */
#include <string.h>

#include "support/text.h"
#include "tools/tmx2gph/tilemap.h"

enum { MOST_LAYERS = 64, MOST_TILESETS = 256 };

bool check_map_size(Importer *importer, const TileMap *map)
{
    if (map->rows > MOST_ROWS)
        return refuse(importer, map->where, "the map has %d rows, and the most is %d", map->rows,
                      MOST_ROWS);
    return (int64_t)map->columns * map->rows <= LARGEST_LEVEL ||
           refuse(importer, map->where, "the map has %dx%d cells, and the most is %d in all",
                  map->columns, map->rows, LARGEST_LEVEL);
}

TilesetUses read_tileset_uses(Importer *importer, const Element *owner)
{
    TilesetUses uses = {0};
    EACH_CHILD(child, owner) {
        if (!is_element(child, "tileset") || has_failed(importer))
            continue;
        TilesetUse use = {whole_attribute(importer, child, "firstgid", 1, 0),
                          read_tileset(importer, child)};
        if (uses.count == MOST_TILESETS)
            refuse(importer, child->where, "a map may have at most %d tilesets", MOST_TILESETS);
        if (use.tileset)
            PUSH(importer->arena, &uses, use);
    }
    return uses;
}

PlacedTile find_placed_tile(Importer *importer, Location where, const TilesetUses *tilesets,
                            uint32_t number)
{
    int gid = (int)(number & ((1U << FLIP_SHIFT) - 1));
    TilesetUse best = {0};
    EACH(i, tilesets)
        if (tilesets->items[i].first <= gid && tilesets->items[i].first > best.first)
            best = tilesets->items[i];
    if (best.tileset)
        return (PlacedTile){tile_numbered(importer, best.tileset, gid - best.first),
                            (int)(number >> FLIP_SHIFT)};
    if (gid)
        refuse(importer, where, "tile %d is in none of the tilesets", gid);
    return (PlacedTile){0};
}

/* What a layer or a group is, given the group that holds it. */
static Layer read_layer_within(Importer *importer, const Element *element, const Layer *group)
{
    Layer layer = {
        .where = element->where,
        .x = group->x + real_attribute(importer, element, "offsetx", 0),
        .y = group->y + real_attribute(importer, element, "offsety", 0),
        .opacity = group->opacity * real_attribute(importer, element, "opacity", 1),
        .is_hidden = group->is_hidden || !whole_attribute(importer, element, "visible", 0, 1),
    };
    if (layer.opacity < 0 || layer.opacity > 1)
        refuse(importer, element->where, "'opacity' must be from 0 to 1");
    inherit_properties(importer, &layer.properties, &group->properties);
    read_properties(importer, &layer.properties, element);
    return layer;
}

static void check_effects(Importer *importer, const Element *element)
{
    int tint = colour_attribute(importer, element, "tintcolor");
    if (real_attribute(importer, element, "parallaxx", 1) != 1 ||
        real_attribute(importer, element, "parallaxy", 1) != 1)
        refuse(importer, element->where, "parallax is not supported");
    if (tint != NO_COLOUR && tint != 0xFFFFFF && !is_element(element, "objectgroup"))
        refuse(importer, element->where, "tinted layers are not supported");
    if (strcmp(text_attribute(element, "mode", "normal"), "normal") != 0)
        refuse(importer, element->where, "blend modes are not supported");
    if (is_element(element, "imagelayer"))
        refuse(importer, element->where,
               "image layers are not supported; hide this one, or draw it with tiles");
}

static void read_tile_layer(Importer *importer, TileMap *map, Layer layer, const Element *element)
{
    const Element *data = child_named(element, "data");
    int count = map->columns * map->rows;
    if (whole_attribute(importer, element, "width", 1, map->columns) != map->columns ||
        whole_attribute(importer, element, "height", 1, map->rows) != map->rows)
        refuse(importer, element->where, "this layer is not the size of the map");
    if (map->layers.count == MOST_LAYERS)
        refuse(importer, element->where, "a map may have at most %d tile layers", MOST_LAYERS);
    if (!data)
        refuse(importer, element->where, "this <layer> has no <data>");
    if (!data || has_failed(importer))
        return;
    const uint32_t *numbers = read_layer_data(importer, data, count);
    layer.cells = NEW_ARRAY(importer->arena, PlacedTile, count);
    for (int i = 0; numbers && i < count; i++)
        layer.cells[i] = find_placed_tile(importer, data->where, &map->tilesets, numbers[i]);
    PUSH(importer->arena, &map->layers, layer);
}

static void read_object_layer(Importer *importer, TileMap *map, const Layer *layer,
                              const Element *element)
{
    EACH_CHILD(child, element)
        if (is_element(child, "object") && !has_failed(importer))
            read_object(importer, map, layer, child);
}

/* A hidden tile layer is kept if it has properties, since it may mark cells with flags. */
static void read_group(Importer *importer, TileMap *map, const Layer *group, const Element *element)
{
    EACH_CHILD(child, element) {
        if (find_word("layer objectgroup imagelayer group ", child->name) < 0)
            continue;
        Layer layer = read_layer_within(importer, child, group);
        if (!layer.is_hidden)
            check_effects(importer, child);
        if (has_failed(importer))
            return;
        if (is_element(child, "group"))
            read_group(importer, map, &layer, child);
        else if (is_element(child, "layer") && (!layer.is_hidden || layer.properties.count))
            read_tile_layer(importer, map, layer, child);
        else if (layer.is_hidden)
            map->hidden_count++;
        else
            read_object_layer(importer, map, &layer, child);
    }
}

static bool check_kind(Importer *importer, const Element *root)
{
    const char *orientation = text_attribute(root, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0)
        return refuse(importer, root->where, "%s maps are not supported, only orthogonal ones",
                      orientation);
    return !whole_attribute(importer, root, "infinite", 0, 0) ||
           refuse(importer, root->where,
                  "infinite maps are not supported; untick Infinite in the map's properties");
}

TileMap *import_tmx(Importer *importer, const char *path)
{
    const Element *root = import_xml(importer, NOWHERE, path, "map");
    if (!root || !check_kind(importer, root))
        return NULL;
    TileMap *map = NEW(importer->arena, TileMap);
    const char *order = text_attribute(root, "renderorder", "right-down");
    map->where = root->where;
    map->columns = whole_attribute(importer, root, "width", 1, 0);
    map->rows = whole_attribute(importer, root, "height", 1, 0);
    map->tile.width = whole_attribute(importer, root, "tilewidth", 1, 0);
    map->tile.height = whole_attribute(importer, root, "tileheight", 1, 0);
    map->draws_leftward = strstr(order, "left");
    map->draws_upward = strstr(order, "up");
    map->background = colour_attribute(importer, root, "backgroundcolor");
    if (!check_map_size(importer, map))
        return NULL;
    read_properties(importer, &map->properties, root);
    map->tilesets = read_tileset_uses(importer, root);
    read_group(importer, map, &(Layer){.opacity = 1}, root);
    return has_failed(importer) ? NULL : map;
}

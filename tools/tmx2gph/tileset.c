/* Reads <tileset>, and finds a tile in its picture. */
#include "tools/tmx2gph/tileset.h"

#include <string.h>
#include <strings.h>

Tile *tile_numbered(Importer *importer, Tileset *tileset, int id)
{
    Tile *tile = map_get_bytes(&tileset->tiles, &id, sizeof id);
    if (!tile) {
        tile = NEW(importer->arena, Tile);
        *tile = (Tile){tileset->where, tileset, .id = id};
        map_put_bytes(importer->arena, &tileset->tiles, &id, sizeof id, tile);
    }
    return tile;
}

const char *tile_name(const Tile *tile)
{
    EACH(i, &tile->properties) {
        const Property *property = &tile->properties.items[i];
        if (strcasecmp(property->name, "name") == 0 && *property->value)
            return property->value;
    }
    return NULL;
}

/* ---- Reading ---- */

static const char *image_path(Importer *importer, const Element *image)
{
    if (child_named(image, "data"))
        refuse(importer, image->where, "embedded images are not supported; use a PNG file");
    return path_from(importer, image->where, needed_attribute(importer, image, "source"));
}

static void read_tile(Importer *importer, Tileset *tileset, const Element *element)
{
    Tile *tile = tile_numbered(importer, tileset, whole_attribute(importer, element, "id", 0, -1));
    tile->where = element->where;
    tile->type = class_of(element, NULL);
    read_properties(importer, &tile->properties, element);
    if (!tileset->picture && child_named(element, "image")) {
        tile->element = element;
        tile->picture = image_path(importer, child_named(element, "image"));
    }
    PUSH(importer->arena, &tileset->described, tile);
    const Element *animation = child_named(element, "animation");
    if (!animation)
        return;
    EACH_CHILD(child, animation) {
        TileFrame frame = {whole_attribute(importer, child, "tileid", 0, -1),
                           whole_attribute(importer, child, "duration", 1, 0)};
        PUSH(importer->arena, &tile->frames, frame);
    }
}

static void read_placing(Importer *importer, Tileset *tileset, const Element *element)
{
    const Element *offset = child_named(element, "tileoffset");
    if (offset) {
        tileset->offset_x = whole_attribute(importer, offset, "x", -FURTHEST, 0);
        tileset->offset_y = whole_attribute(importer, offset, "y", -FURTHEST, 0);
    }
    tileset->alignment = text_attribute(element, "objectalignment", "unspecified");
    tileset->fills_cell = strcmp(text_attribute(element, "tilerendersize", ""), "grid") == 0;
    if (tileset->fills_cell &&
        strcmp(text_attribute(element, "fillmode", "stretch"), "stretch") != 0)
        refuse(importer, element->where, "fill modes other than Stretch are not supported");
}

static Tileset *read_contents(Importer *importer, const Element *element)
{
    Tileset *tileset = NEW(importer->arena, Tileset);
    const Element *image = child_named(element, "image");
    *tileset = (Tileset){element->where, text_attribute(element, "name", ""), .key = NO_COLOUR};
    if (image) {
        tileset->tile.width = whole_attribute(importer, element, "tilewidth", 1, 0);
        tileset->tile.height = whole_attribute(importer, element, "tileheight", 1, 0);
        tileset->margin = whole_attribute(importer, element, "margin", 0, 0);
        tileset->spacing = whole_attribute(importer, element, "spacing", 0, 0);
        tileset->picture = image_path(importer, image);
        tileset->key = colour_attribute(importer, image, "trans");
    }
    read_placing(importer, tileset, element);
    EACH_CHILD(child, element)
        if (is_element(child, "tile"))
            read_tile(importer, tileset, child);
    return has_failed(importer) ? NULL : tileset;
}

Tileset *import_tileset(Importer *importer, Location where, const char *path)
{
    Tileset *tileset = map_get(&importer->tilesets, path);
    if (tileset)
        return tileset;
    const Element *root = import_xml(importer, where, path, "tileset");
    if (root)
        tileset = read_contents(importer, root);
    map_put(importer->arena, &importer->tilesets, path, tileset);
    return tileset;
}

Tileset *read_tileset(Importer *importer, const Element *element)
{
    const char *source = text_attribute(element, "source", NULL);
    if (!source)
        return read_contents(importer, element);
    return import_tileset(importer, element->where, path_from(importer, element->where, source));
}

Tileset *tileset_of_picture(Importer *importer, const char *path, Size tile)
{
    Tileset *tileset = NEW(importer->arena, Tileset);
    *tileset = (Tileset){.name = path, .tile = tile, .picture = path, .key = NO_COLOUR};
    const Picture *picture = import_picture(importer, NOWHERE, path);
    if (picture && (picture->width % tile.width || picture->height % tile.height))
        refuse(importer, picture->where,
               "the picture is %dx%d, which does not divide into tiles of %dx%d", picture->width,
               picture->height, tile.width, tile.height);
    return has_failed(importer) ? NULL : tileset;
}

/* ---- Pictures ---- */

static bool find_in_collection(Importer *importer, const Tile *tile, TileArt *art)
{
    const Element *element = tile->element, *image = child_named(element, "image");
    art->picture = import_picture(importer, image->where, tile->picture);
    if (!art->picture)
        return false;
    art->key = colour_attribute(importer, image, "trans");
    art->left = whole_attribute(importer, element, "x", 0, 0);
    art->top = whole_attribute(importer, element, "y", 0, 0);
    art->size.width = whole_attribute(importer, element, "width", 1, art->picture->width);
    art->size.height = whole_attribute(importer, element, "height", 1, art->picture->height);
    if (art->left + art->size.width > art->picture->width ||
        art->top + art->size.height > art->picture->height)
        refuse(importer, element->where, "this tile reaches outside its picture");
    return !has_failed(importer);
}

/* Tiled asks for no margin after the last tile. */
static int tiles_along(const Tileset *tileset, int length, int tile_length)
{
    int room = length - tileset->margin + tileset->spacing;
    return room > 0 ? room / (tile_length + tileset->spacing) : 0;
}

/* The length of each of `count` tiles that fill a picture exactly, or else 0. */
static int tile_length(const Tileset *tileset, int length, int count)
{
    int room = length - 2 * tileset->margin - (count - 1) * tileset->spacing;
    return room > 0 && room % count == 0 ? room / count : 0;
}

static bool take_replacement(Importer *importer, const Tileset *tileset, Size grid, TileArt *art)
{
    const Picture *picture = import_picture(importer, NOWHERE, tileset->replacement);
    if (!picture)
        return false;
    art->picture = picture;
    art->size.width = tile_length(tileset, picture->width, grid.width);
    art->size.height = tile_length(tileset, picture->height, grid.height);
    return (art->size.width && art->size.height) ||
           refuse(importer, picture->where,
                  "the picture is %dx%d, which does not divide as tileset '%s' does: %d tiles "
                  "across and %d down, with a margin of %d and a spacing of %d",
                  picture->width, picture->height, tileset->name, grid.width, grid.height,
                  tileset->margin, tileset->spacing);
}

bool tile_art(Importer *importer, Location where, const Tile *tile, TileArt *art)
{
    const Tileset *tileset = tile->tileset;
    if (tile->element)
        return find_in_collection(importer, tile, art);
    *art = (TileArt){.key = tileset->key, .size = tileset->tile};
    if (tileset->picture)
        art->picture = import_picture(importer, tileset->where, tileset->picture);
    Size grid = {0};
    if (art->picture)
        grid = (Size){tiles_along(tileset, art->picture->width, tileset->tile.width),
                      tiles_along(tileset, art->picture->height, tileset->tile.height)};
    if (!grid.width || tile->id / grid.width >= grid.height) {
        refuse(importer, where, "tileset '%s' has no tile %d", tileset->name, tile->id);
        return false;
    }
    if (tileset->replacement && !take_replacement(importer, tileset, grid, art))
        return false;
    art->left = tileset->margin + tile->id % grid.width * (art->size.width + tileset->spacing);
    art->top = tileset->margin + tile->id / grid.width * (art->size.height + tileset->spacing);
    return true;
}

Size tile_size(Importer *importer, const Tile *tile)
{
    TileArt art;
    if (tile->element && find_in_collection(importer, tile, &art))
        return art.size;
    return tile->tileset->tile;
}

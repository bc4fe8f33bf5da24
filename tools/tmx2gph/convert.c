/* The steps of a conversion, in order. */
#include "tools/tmx2gph/convert.h"

#include <string.h>
#include <strings.h>

#include "support/file.h"
#include "support/text.h"

typedef struct {
    Importer *importer;
    const ConvertOptions *options;
    Converted *converted;
    TileMaps all_maps; /* with the companions */
    VECTOR(Tileset *) drawn;
    Map named_stacks; /* by name */
} Converter;

bool is_csv(const char *path)
{
    const char *extension = path_extension(path);
    return !strcasecmp(extension, ".csv") || !strcasecmp(extension, ".tsv") ||
           !strcasecmp(extension, ".txt");
}

static TileMap *import_map(const Converter *converter, const char *path)
{
    Importer *importer = converter->importer;
    const ConvertOptions *options = converter->options;
    if (!is_csv(path))
        return import_tmx(importer, path);
    Tileset *tileset = options->tileset
                           ? import_tileset(importer, NOWHERE, options->tileset)
                           : tileset_of_picture(importer, options->images.items[0], options->tile);
    return tileset ? import_csv(importer, path, tileset) : NULL;
}

static void note_drawn(Converter *converter, Location where, const Tile *tile)
{
    TileArt art;
    tile_art(converter->importer, where, tile, &art);
    if (!tile->tileset->is_drawn)
        PUSH(converter->importer->arena, &converter->drawn, tile->tileset);
    tile->tileset->is_drawn = true;
}

/* Finds which tilesets are drawn, and that they have the tiles. */
static void survey_map(Converter *converter, const TileMap *map)
{
    EACH(i, &map->layers) {
        const Layer *layer = &map->layers.items[i];
        for (int j = 0; j < map->columns * map->rows && !layer->is_hidden; j++)
            if (layer->cells[j].tile)
                note_drawn(converter, layer->where, layer->cells[j].tile);
    }
}

/* The file that an --image gives for a tileset, or NULL. Maps may each embed their own copy of one
 * tileset, so tilesets go by their names. */
static const char *image_for(const Converter *converter, const char *image, const Tileset *tileset)
{
    const char *start = arena_printf(converter->importer->arena, "%s=", tileset->name);
    if (starts_with(image, start))
        return image + strlen(start);
    EACH(i, &converter->drawn)
        if (strcmp(converter->drawn.items[i]->name, tileset->name) != 0)
            return NULL;
    return image;
}

static void replace_picture(Converter *converter, const char *image)
{
    Buffer names = buffer_new(converter->importer->arena);
    bool is_used = false;
    EACH(i, &converter->drawn) {
        Tileset *tileset = converter->drawn.items[i];
        const char *path = image_for(converter, image, tileset);
        buffer_add_item(&names, ", ", "'%s'", tileset->name);
        if (path && tileset->picture) {
            tileset->replacement = path;
            is_used = true;
        }
    }
    if (!is_used && converter->drawn.count)
        refuse(converter->importer, NOWHERE,
               "--image=%s replaces nothing; write --image=TILESET=FILE, for a tileset that is one "
               "picture. The layers use: %s",
               image, names.bytes);
}

/* The map's tiles grow or shrink as those of the first picture that is replaced do. */
static Size choose_cell(const Converter *converter)
{
    Size cell = converter->converted->maps.items[0]->tile;
    if (converter->options->tile.width)
        return converter->options->tile;
    EACH(i, &converter->converted->maps) {
        const TileMap *map = converter->converted->maps.items[i];
        if (map->tile.width != cell.width || map->tile.height != cell.height)
            refuse(converter->importer, map->where,
                   "this map's tiles are %dx%d, and the first's are %dx%d; --tile=WxH scales them",
                   map->tile.width, map->tile.height, cell.width, cell.height);
    }
    EACH(i, &converter->drawn) {
        Tileset *tileset = converter->drawn.items[i];
        const Tile *tile = tile_numbered(converter->importer, tileset, 0);
        TileArt art;
        if (tileset->replacement && tile_art(converter->importer, NOWHERE, tile, &art))
            return (Size){rescale(cell.width, tileset->tile.width, art.size.width),
                          rescale(cell.height, tileset->tile.height, art.size.height)};
    }
    return cell;
}

static bool import_maps(Converter *converter, const StringVector *paths)
{
    EACH(i, paths) {
        TileMap *map = import_map(converter, paths->items[i]);
        if (!map)
            return false;
        PUSH(converter->importer->arena, &converter->all_maps, map);
        survey_map(converter, map);
    }
    return true;
}

static bool read_maps(Converter *converter)
{
    Importer *importer = converter->importer;
    const ConvertOptions *options = converter->options;
    Converted *converted = converter->converted;
    if (!import_maps(converter, &options->maps))
        return false;
    converted->maps = converter->all_maps;
    EACH(i, &options->images)
        replace_picture(converter, options->images.items[i]);
    converted->cell = choose_cell(converter);
    check_tile_size(importer, converted->maps.items[0]->where, options->colours.mode,
                    converted->cell);
    return import_maps(converter, &options->companions) && !has_failed(importer);
}

/* A tile with a name is kept though no map has it, since the program may put it in one. */
static void stack_named_tiles(Converter *converter, Stacks *stacks, const TileMap *map,
                              const Tileset *tileset)
{
    Importer *importer = converter->importer;
    for (int i = 0; tileset->is_drawn && i < tileset->described.count; i++) {
        const Tile *tile = tileset->described.items[i];
        const char *name = tile_name(tile);
        if (!name)
            continue;
        const Stack *earlier = map_get(&converter->named_stacks, name);
        const Tile *other = earlier ? earlier->stamps.items[0].tile : NULL;
        add_name(importer, &converter->converted->named_tiles, tile->where, name);
        if (!other)
            map_put(importer->arena, &converter->named_stacks, name, stack_tile(stacks, map, tile));
        else if (other->id != tile->id || strcmp(other->tileset->name, tileset->name) != 0)
            refuse(importer, tile->where, "tile %d of '%s' is also named '%s'", other->id,
                   other->tileset->name, name);
    }
}

static bool make_tiles(Converter *converter, Stack ***cells)
{
    Importer *importer = converter->importer;
    Converted *converted = converter->converted;
    SheetOptions colours = converter->options->colours;
    if (converter->options->palette)
        colours.palette_source = import_picture(importer, NOWHERE, converter->options->palette);
    converted->flags = collect_flags(importer, &converter->all_maps);
    Stacks stacks = {importer, converted->cell, .flags = &converted->flags};
    EACH(i, &converted->maps) {
        const TileMap *map = converted->maps.items[i];
        cells[i] = stack_map(&stacks, map);
        EACH(j, &map->tilesets)
            stack_named_tiles(converter, &stacks, map, map->tilesets.items[j].tileset);
    }
    if (has_failed(importer) || !encode_tiles(&stacks, &colours, &converted->tiles))
        return false;
    EACH(i, &converted->named_tiles.list) {
        Name *name = converted->named_tiles.list.items[i];
        name->number = ((const Stack *)map_get(&converter->named_stacks, name->text))->number;
    }
    return true;
}

bool convert_maps(Importer *importer, const ConvertOptions *options, Converted *converted)
{
    *converted = (Converted){.levels = NEW_ARRAY(importer->arena, Buffer, options->maps.count)};
    Converter converter = {importer, options, .converted = converted};
    Stack ***cells = NEW_ARRAY(importer->arena, Stack **, options->maps.count);
    if (!read_maps(&converter) || !make_tiles(&converter, cells) ||
        !collect_vocabulary(importer, &converter.all_maps, &converted->vocabulary))
        return false;
    EACH(i, &converted->maps)
        converted->levels[i] = encode_level(importer, &converted->vocabulary,
                                            converted->maps.items[i], cells[i], converted->cell);
    return !has_failed(importer);
}

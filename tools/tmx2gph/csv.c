/* Reads a map that is a table of tile numbers, as Tiled exports it or a spreadsheet saves it. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "support/number.h"
#include "support/text.h"
#include "tools/tmx2gph/tilemap.h"

typedef struct {
    Location where;
    VECTOR(PlacedTile) cells;
    int filled; /* the cells up to the last that is not blank */
} Row;

typedef struct {
    Importer *importer;
    Tileset *tileset;
    char separator;
    Map named_tiles;
    VECTOR(Row) rows;
    int cell_count;
    bool has_gaps; /* some row has a blank before a cell that is not */
} TableReader;

/* Where a comma is the decimal point, or is in a name, another mark separates the cells. */
static char choose_separator(const char *text)
{
    for (const char *mark = ";,|\t"; *mark; mark++)
        if (strchr(text, *mark))
            return *mark;
    return ' ';
}

static const char *without_padding(Arena *arena, const char *start, const char *end)
{
    while (start < end && strchr(" \t\"", *start))
        start++;
    while (start < end && strchr(" \t\"", end[-1]))
        end--;
    return arena_copy(arena, start, (size_t)(end - start));
}

/* Tiled writes -1 for an empty cell, the name of a tile that has one, and a flipped tile's 32 bits
 * as a signed number. A spreadsheet may add ".0". */
static PlacedTile parse_cell(TableReader *reader, Location where, const char *text)
{
    char *end;
    double number = strtod(text, &end);
    if (!*text || (!*end && number == -1))
        return (PlacedTile){0};
    bool is_whole = !*end && number >= INT32_MIN && number <= UINT32_MAX && number == floor(number);
    uint32_t bits = is_whole ? (uint32_t)(int64_t)number : 0;
    int id = (int)(bits & ((1U << FLIP_SHIFT) - 1));
    if (is_whole && id <= FURTHEST) {
        const Tile *tile = tile_numbered(reader->importer, reader->tileset, id);
        TileArt art;
        tile_art(reader->importer, where, tile, &art);
        return (PlacedTile){tile, (int)(bits >> FLIP_SHIFT)};
    }
    const Tile *tile = map_get(&reader->named_tiles, text);
    if (!tile)
        refuse(reader->importer, where, "expected the number of a tile, or -1, not '%.40s'", text);
    return (PlacedTile){tile, 0};
}

static void read_row(TableReader *reader, Location where, const char *line)
{
    Arena *arena = reader->importer->arena;
    Row row = {.where = where};
    for (const char *at = line; !has_failed(reader->importer); at++) {
        at += strspn(at, " ");
        const char *end = at + strcspn(at, (char[]){reader->separator, '\n', '\0'});
        const char *text = without_padding(arena, at, end);
        where.column = (int)(at - line) + 1;
        PlacedTile cell = parse_cell(reader, where, text);
        PUSH(arena, &row.cells, cell);
        if (*text) {
            reader->has_gaps |= row.filled < row.cells.count - 1;
            row.filled = row.cells.count;
        }
        if (++reader->cell_count > LARGEST_LEVEL + MOST_ROWS)
            refuse(reader->importer, where, "the map has more than %d cells", LARGEST_LEVEL);
        at = end;
        if (*at != reader->separator)
            break;
    }
    PUSH(arena, &reader->rows, row);
}

static void read_rows(TableReader *reader, const Source *file)
{
    if (strlen(file->text) < file->size)
        refuse(reader->importer, (Location){.source = file}, "this is not a text file");
    const char *line = file->text;
    for (int number = 1; *line && !has_failed(reader->importer); number++) {
        size_t length = strcspn(line, "\n");
        bool is_excel_hint = number == 1 && starts_with(line, "sep=");
        if (strspn(line, " \t") < length && !is_excel_hint)
            read_row(reader, (Location){file, number, .column = 0}, line);
        line += length + (line[length] == '\n');
    }
}

/* In a table that has no other blanks, a row of them may be sky, or may be there by mistake. */
static void copy_row(const TableReader *reader, const Row *row, PlacedTile *cells, int columns)
{
    if (!row->filled && !reader->has_gaps)
        refuse(reader->importer, row->where,
               "this row is blank; delete it, or fill it with -1 for empty cells");
    else if (row->cells.count < columns)
        refuse(reader->importer, row->where, "this row has %d cell%s, and another has %d",
               row->cells.count, plural(row->cells.count), columns);
    else
        memcpy(cells, row->cells.items, (size_t)columns * sizeof *cells);
}

static TileMap *make_map(const TableReader *reader, const Source *file)
{
    Importer *importer = reader->importer;
    TileMap *map = NEW(importer->arena, TileMap);
    *map = (TileMap){.where.source = file,
                     .rows = reader->rows.count,
                     .tile = reader->tileset->tile,
                     .background = NO_COLOUR};
    EACH(i, &reader->rows)
        map->columns = larger(map->columns, reader->rows.items[i].filled);
    if (!map->columns)
        refuse(importer, map->where, "the map has no cells");
    if (has_failed(importer) || !check_map_size(importer, map))
        return NULL;
    Layer layer = {map->where, .opacity = 1,
                   .cells = NEW_ARRAY(importer->arena, PlacedTile, map->columns * map->rows)};
    EACH(i, &reader->rows)
        copy_row(reader, &reader->rows.items[i], layer.cells + i * map->columns, map->columns);
    PUSH(importer->arena, &map->layers, layer);
    PUSH(importer->arena, &map->tilesets, (TilesetUse){1, reader->tileset});
    return has_failed(importer) ? NULL : map;
}

TileMap *import_csv(Importer *importer, const char *path, Tileset *tileset)
{
    if (!tileset->picture)
        refuse(importer, tileset->where, "a CSV map needs a tileset that is one picture");
    const Source *file = import_text(importer, NOWHERE, path);
    if (!file)
        return NULL;
    TableReader reader = {importer, tileset, .separator = choose_separator(file->text)};
    EACH(i, &tileset->described) {
        Tile *tile = tileset->described.items[i];
        if (tile_name(tile))
            map_put(importer->arena, &reader.named_tiles, tile_name(tile), tile);
    }
    read_rows(&reader, file);
    return make_map(&reader, file);
}

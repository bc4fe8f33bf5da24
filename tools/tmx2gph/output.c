/* Writes the header. A user's text gets into it only through as_identifier. */
#include "tools/tmx2gph/output.h"

#include <ctype.h>
#include <string.h>

#include "formats/pack.h"
#include "support/c_text.h"
#include "support/file.h"
#include "support/number.h"

enum { LONGEST_DISK_NAME = 8, LARGEST_ARRAY = 0x7FFF };

typedef struct {
    int bit;
    const char *qualifier, *type, *extension;
} Part;

static const Part tiles_part = {PART_TILES, "const ", "TileSet", "TIL"};
static const Part level_part = {PART_LEVELS, "", "Level", "LVL"};

typedef struct {
    Importer *importer;
    Arena *arena;
    const Converted *converted;
    const OutputOptions *options;
    Output *output;
    Buffer text;
    Map meanings; /* from each macro to what it stands for, in words */
} HeaderWriter;

/* Starts the definition of NAME_suffix, and returns that. */
static const char *define(HeaderWriter *writer, Location where, const char *suffix,
                          const char *meaning)
{
    const char *macro = as_identifier(
        writer->arena, arena_printf(writer->arena, "%s_%s", writer->options->name, suffix));
    const char *earlier = map_get(&writer->meanings, macro);
    if (earlier)
        refuse(writer->importer, where, "%s and %s would both be %s in C; rename one", earlier,
               meaning, macro);
    map_put(writer->arena, &writer->meanings, macro, arena_string(writer->arena, meaning));
    buffer_printf(&writer->text, "#define %s ", macro);
    return macro;
}

static void define_number(HeaderWriter *writer, const char *suffix, size_t number,
                          const char *meaning)
{
    define(writer, NOWHERE, suffix, meaning);
    buffer_printf(&writer->text, "%zu%s\n", number, number > LARGEST_ARRAY ? "U" : "");
}

static void define_names(HeaderWriter *writer, const char *kind, const Names *names)
{
    EACH(i, &names->list) {
        const Name *name = names->list.items[i];
        define(writer, name->where, arena_printf(writer->arena, "%s_%s", kind, name->text),
               arena_printf(writer->arena, "the %s '%s'", kind, name->text));
        buffer_printf(&writer->text, "%d\n", name->number);
    }
    if (names->list.count)
        buffer_add_byte(&writer->text, '\n');
}

static void write_array(HeaderWriter *writer, const Part *part, const char *macro,
                        const Buffer *bytes)
{
    bool is_packed = writer->options->packed & part->bit;
    char *array = arena_printf(writer->arena, "%s_bytes", macro);
    for (char *at = array; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    if (bytes->size > LARGEST_ARRAY)
        refuse(writer->importer, NOWHERE, "%s takes %zu bytes, too many for an array; use --binary",
               macro, bytes->size);
    if (is_packed)
        buffer_printf(&writer->text, "%s\n", array);
    else
        buffer_printf(&writer->text, "((%s%s *)%s)\n", part->qualifier, part->type, array);
    buffer_printf(&writer->text, "static %sunsigned char %s[] = {\n",
                  is_packed ? "const " : part->qualifier, array);
    add_c_array_bytes(&writer->text, bytes);
    buffer_add_string(&writer->text, "};\n");
}

static void write_file(HeaderWriter *writer, const Part *part, const char *stem, Buffer bytes)
{
    const char *name =
        arena_printf(writer->arena, "%s.%s", as_identifier(writer->arena, stem), part->extension);
    if (strlen(stem) > LONGEST_DISK_NAME)
        refuse(writer->importer, NOWHERE,
               "%s cannot be on a disk, where a name has at most %d characters before the dot",
               name, LONGEST_DISK_NAME);
    buffer_printf(&writer->text, "\"%s\"\n", name);
    const char *path = path_beside(writer->arena, writer->options->header, name);
    PUSH(writer->arena, &writer->output->files, (OutputFile){path, bytes});
}

typedef struct {
    const char *macro;
    size_t room;
} WrittenPart;

/* Defines NAME_suffix and its sizes, and ends a line of the report. */
static WrittenPart write_part(HeaderWriter *writer, const Part *part, const char *suffix,
                              const char *stem, Buffer bytes)
{
    Arena *arena = writer->arena;
    const char *meaning = arena_printf(arena, "the %s '%s'", part->type, stem);
    const char *size_meaning = arena_printf(arena, "the size of %s", meaning);
    bool is_packed = writer->options->packed & part->bit;
    bool is_file = writer->options->binary & part->bit;
    size_t room = bytes.size;
    buffer_printf(&writer->output->report, ", %zu bytes", bytes.size);
    if (is_packed) {
        bytes = pack_bytes(arena, bytes.bytes, bytes.size);
        buffer_printf(&writer->output->report, ", packed to %zu", bytes.size);
    }
    if (is_packed && is_file)
        room = room_to_unpack(&bytes);
    const char *macro = define(writer, NOWHERE, suffix, meaning);
    if (is_file)
        write_file(writer, part, stem, bytes);
    else
        write_array(writer, part, macro, &bytes);
    define_number(writer, arena_printf(arena, "%s_SIZE", suffix), room, size_meaning);
    if (is_packed)
        define_number(writer, arena_printf(arena, "%s_PACKED_SIZE", suffix), bytes.size,
                      size_meaning);
    buffer_add_byte(&writer->text, '\n');
    return (WrittenPart){macro, room};
}

static void write_tiles(HeaderWriter *writer)
{
    const EncodedTiles *tiles = &writer->converted->tiles;
    Size cell = writer->converted->cell;
    define_number(writer, "TILE_COUNT", (size_t)tiles->count, "the number of tiles");
    define_number(writer, "TILE_WIDTH", (size_t)cell.width, "the width of a tile");
    define_number(writer, "TILE_HEIGHT", (size_t)cell.height, "the height of a tile");
    buffer_printf(&writer->output->report, "%s: %d tile%s of %dx%d, %d animation%s",
                  writer->options->name, tiles->count, plural(tiles->count), cell.width,
                  cell.height, tiles->animation_count, plural(tiles->animation_count));
    write_part(writer, &tiles_part, "TILES", writer->options->name, tiles->bytes);
    buffer_add_byte(&writer->output->report, '\n');
}

static WrittenPart write_level(HeaderWriter *writer, const TileMap *map, Buffer bytes)
{
    Buffer *report = &writer->output->report;
    const char *stem = path_stem(writer->arena, map->where.source->name);
    buffer_printf(report, "%s: %dx%d cells, %d place%s", stem, map->columns, map->rows,
                  map->objects.count, plural(map->objects.count));
    WrittenPart written =
        write_part(writer, &level_part, arena_printf(writer->arena, "LEVEL_%s", stem), stem, bytes);
    if (map->hidden_count)
        buffer_printf(report, "; hidden layers and objects left out: %d", map->hidden_count);
    buffer_add_byte(report, '\n');
    return written;
}

static void write_levels(HeaderWriter *writer)
{
    const Converted *converted = writer->converted;
    Buffer list = buffer_new(writer->arena);
    int largest = 0;
    EACH(i, &converted->maps) {
        WrittenPart level = write_level(writer, converted->maps.items[i], converted->levels[i]);
        buffer_add_item(&list, ", ", "%s", level.macro);
        largest = larger(largest, (int)level.room);
    }
    define(writer, NOWHERE, "LEVELS", "the list of levels");
    buffer_printf(&writer->text, "%s\n", list.bytes);
    define_number(writer, "LEVEL_COUNT", (size_t)converted->maps.count, "the number of levels");
    define_number(writer, "LARGEST_LEVEL", (size_t)largest, "the size of the largest level");
    buffer_add_byte(&writer->text, '\n');
}

bool make_output(Importer *importer, const Converted *converted, const OutputOptions *options,
                 Output *output)
{
    Arena *arena = importer->arena;
    *output = (Output){.report = buffer_new(arena)};
    HeaderWriter writer = {importer, arena, converted, options, output, .text = buffer_new(arena)};
    const char *name = as_identifier(arena, options->name);
    buffer_printf(&writer.text,
                  "/* Made by tmx2gph, for mode %s. */\n#ifndef %s_MAPS_H\n#define %s_MAPS_H\n\n"
                  "#include <world.h>\n\n",
                  options->mode, name, name);
    write_tiles(&writer);
    write_levels(&writer);
    define_names(&writer, "tile", &converted->named_tiles);
    define_names(&writer, "flag", &converted->flags);
    define_names(&writer, "type", &converted->vocabulary.types);
    define_names(&writer, "key", &converted->vocabulary.keys);
    buffer_add_string(&writer.text, "#endif\n");
    PUSH(arena, &output->files, (OutputFile){options->header, writer.text});
    return !has_failed(importer);
}

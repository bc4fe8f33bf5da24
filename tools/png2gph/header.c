/* Writes art as C. These headers live on in users' projects, so what they say must keep its meaning
 * for ever: docs/png2gph.md defines it, and new kinds of code must take new tags. */
#include "tools/png2gph/header.h"

#include <assert.h>

#include "support/c_text.h"
#include "support/number.h"
#include "tools/png2gph/stored.h"

/* Cycles in COLORLIB, from the call to the return. Those for plain objects are a fit to the mean
 * over eight positions, which the tests hold to within a tenth. */
typedef struct {
    int compiled;     /* besides the object's own code */
    int plain;        /* besides its strips */
    int pair, single; /* for each line of a strip of two bytes, and of one */
} Costs;

static const Costs write_costs = {147, 219, 124, 91};
static const Costs erase_costs = {149, 219, 74, 60};

enum { PAIR_SET_UP = 123, SINGLE_SET_UP = 184, FOUR_COLOUR_EXTRA = 13 };

typedef struct {
    Arena *arena;
    const Art *art;
    const Sheet *sheet;
    const HeaderOptions *options;
    const char *name, *capitals;
    Buffer *text;
    StoredArt stored; /* if it is packed or in a file */
} HeaderWriter;

static bool is_compiled(const HeaderWriter *writer)
{
    return form_is_compiled(writer->art->form);
}

/* Whether the program gets its bytes into RAM before it uses them. */
static bool is_stored(const HeaderWriter *writer)
{
    return writer->options->is_in_file ||
           (writer->options->is_packed && writer->art->form != FORM_PICTURE);
}

/* ---- Text ---- */

static int row_length(int bytes)
{
    return bytes < BYTES_PER_ROW ? bytes : BYTES_PER_ROW - 2;
}

static void write_array(HeaderWriter *writer, const char *suffix, Buffer bytes)
{
    buffer_printf(writer->text, "static const unsigned char %s_%s[] = {\n", writer->name, suffix);
    add_c_array_bytes(writer->text, &bytes);
    buffer_add_string(writer->text, "};\n\n");
}

static void write_tiles(HeaderWriter *writer)
{
    const Sheet *sheet = writer->sheet;
    write_array(writer, "bytes", image_bytes(writer->arena, sheet));
    buffer_printf(writer->text, "static const Tiles %s_tiles = {%d, %d, %s_bytes};\n\n",
                  writer->name, sheet->width, sheet->height, writer->name);
    buffer_printf(writer->text, "#define %s (&%s_tiles)\n", writer->capitals, writer->name);
}

static void write_picture(HeaderWriter *writer)
{
    write_array(writer, "packed", writer->art->code);
    buffer_printf(writer->text, "#define %s %s_packed\n", writer->capitals, writer->name);
}

static void write_stored(HeaderWriter *writer)
{
    const char *capitals = writer->capitals;
    if (writer->options->is_in_file) {
        buffer_printf(writer->text, "#define %s_SIZE %du\n#define %s_FILE_SIZE %zuu\n", capitals,
                      writer->stored.room, capitals, writer->stored.bytes.size);
        return;
    }
    write_array(writer, "packed", writer->stored.bytes);
    buffer_printf(writer->text, "#define %s_SIZE %du\n#define %s_PACKED %s_packed\n", capitals,
                  writer->stored.size, capitals, writer->name);
}

static void write_palette(HeaderWriter *writer)
{
    Buffer colours = buffer_new(writer->arena);
    buffer_add(&colours, writer->sheet->palette.colours, MOST_SLOTS);
    write_array(writer, "palette", colours);
    buffer_printf(writer->text, "#define %s_PALETTE %s_palette\n\n", writer->capitals,
                  writer->name);
}

static void write_entries(HeaderWriter *writer, const int offsets[POSITIONS])
{
    static const char *const gaps[POSITIONS] = {"",   ", ", ", ", ", ", ",\n          ",
                                                ", ", ", ", ", "};
    for (int position = 0; position < POSITIONS; position++)
        buffer_printf(writer->text, "%s%s_code + %d", gaps[position], writer->name,
                      offsets[position]);
}

static void write_object_code(HeaderWriter *writer, int frame)
{
    const Art *art = writer->art;
    buffer_printf(writer->text, "        {%d, %d", art->limits[ROUTINE_WRITE],
                  art->limits[ROUTINE_ERASE]);
    for (RoutineKind kind = 0; kind < ROUTINE_KINDS; kind++) {
        buffer_add_string(writer->text, ",\n         {");
        if (form_has_routine(writer->art->form, kind))
            write_entries(writer, art->tables[frame][kind]);
        else
            buffer_add_byte(writer->text, '0');
        buffer_add_byte(writer->text, '}');
    }
    buffer_add_string(writer->text, "},\n");
}

static void write_frame(HeaderWriter *writer, int frame)
{
    const Sheet *sheet = writer->sheet;
    buffer_add_string(writer->text, "    {\n");
    if (is_compiled(writer))
        write_object_code(writer, frame);
    buffer_printf(writer->text, "        {&%s_art[%d].object, %d, 0x%02X, %d, %d},\n        {\n",
                  writer->name, next_frame(sheet, frame), frame, writer->art->tag, sheet->width,
                  sheet->height);
    add_c_bytes(writer->text, (const uint8_t *)sheet_frame(sheet, frame),
                2 * sheet->width * sheet->height, row_length(2 * sheet->width), 12);
    buffer_add_string(writer->text, "        },\n    },\n");
}

static void write_objects(HeaderWriter *writer)
{
    const Sheet *sheet = writer->sheet;
    Buffer *text = writer->text;
    if (is_compiled(writer))
        write_array(writer, "code", writer->art->code);
    buffer_add_string(text, "static const struct {\n");
    if (is_compiled(writer))
        buffer_add_string(text, "    ObjectCode code;\n");
    buffer_printf(text, "    Object object;\n    unsigned char bytes[%d];\n",
                  2 * sheet->width * sheet->height);
    buffer_printf(text, "} %s_art[%d] = {\n", writer->name, sheet->frame_count);
    for (int frame = 0; frame < sheet->frame_count; frame++)
        write_frame(writer, frame);
    buffer_printf(text, "};\n\n#define %s_FRAME(number) (&%s_art[number].object)\n",
                  writer->capitals, writer->name);
    buffer_printf(text, "#define %s %s_FRAME(0)\n", writer->capitals, writer->capitals);
}

static void write_header(HeaderWriter *writer, const char *report)
{
    const char *capitals = writer->capitals;
    buffer_printf(writer->text, "/* Format 1, made by: %s\n * %s */\n",
                  as_c_comment(writer->arena, writer->options->command), report);
    bool is_for_colorlib = !is_stored(writer) && writer->art->form != FORM_PICTURE;
    buffer_printf(writer->text, "#ifndef %s_GPH\n#define %s_GPH\n\n#include <%s>\n\n", capitals,
                  capitals, is_for_colorlib ? "colorlib.h" : "stored_art.h");
    buffer_printf(writer->text, "enum { %s_WIDTH = %d, %s_HEIGHT = %d, %s_FRAMES = %d };\n\n",
                  capitals, writer->sheet->pixel_width, capitals, writer->sheet->height, capitals,
                  writer->sheet->frame_count);
    if (writer->sheet->has_mirrors)
        buffer_printf(writer->text, "enum { %s_MIRRORED = %d };\n\n", capitals,
                      cycle_length(writer->sheet));
    if (writer->sheet->mode->gime_code)
        write_palette(writer);
    if (is_stored(writer))
        write_stored(writer);
    else if (writer->art->form == FORM_PICTURE)
        write_picture(writer);
    else if (writer->art->form == FORM_TILES)
        write_tiles(writer);
    else
        write_objects(writer);
    buffer_add_string(writer->text, "\n#endif\n");
}

/* ---- The report ---- */

static int mean_cycles(const HeaderWriter *writer, RoutineKind kind)
{
    long count = (long)writer->sheet->frame_count * POSITIONS;
    return (int)((writer->art->cycles[kind] + count / 2) / count);
}

static const char *call_cycles(const HeaderWriter *writer, RoutineKind kind, const Costs *costs)
{
    if (form_has_routine(writer->art->form, kind)) {
        int extra = (writer->sheet->mode->colouring == FOUR_COLOURS) * FOUR_COLOUR_EXTRA;
        return arena_printf(writer->arena, "%d",
                            costs->compiled + extra + mean_cycles(writer, kind));
    }
    int pairs = writer->sheet->width / 2, singles = writer->sheet->width % 2;
    int line = pairs * costs->pair + singles * costs->single;
    int set_up = costs->plain + pairs * PAIR_SET_UP + singles * SINGLE_SET_UP;
    int cycles = set_up + writer->sheet->height * line;
    return arena_printf(writer->arena, "about %d", (cycles + 5) / 10 * 10);
}

static const char *noun_for_frame(const HeaderWriter *writer)
{
    if (writer->art->form == FORM_TILES)
        return "tile";
    if (writer->art->form == FORM_PICTURE)
        return "picture";
    return is_compiled(writer) ? "compiled object" : "plain object";
}

static const char *describe_size(const HeaderWriter *writer)
{
    const StoredArt *stored = &writer->stored;
    if (!is_stored(writer))
        return arena_printf(writer->arena, "%d bytes", art_size(writer->art));
    if (!writer->options->is_packed || writer->art->form == FORM_PICTURE)
        return arena_printf(writer->arena, "%d bytes", stored->size);
    return arena_printf(writer->arena, "%d bytes, packed into %zu", stored->size,
                        stored->bytes.size);
}

static const char *describe(const HeaderWriter *writer)
{
    const Sheet *sheet = writer->sheet;
    const char *size = arena_printf(writer->arena, "%d %s%s of %dx%d, %s", sheet->frame_count,
                                    noun_for_frame(writer), plural(sheet->frame_count),
                                    sheet->pixel_width, sheet->height, describe_size(writer));
    if (!form_has_masks(writer->art->form))
        return size;
    if (sheet->mode->gime_code && is_compiled(writer))
        return arena_printf(writer->arena, "%s; its code takes %d cycles to write", size,
                            mean_cycles(writer, ROUTINE_WRITE));
    if (sheet->mode->gime_code)
        return size;
    return arena_printf(writer->arena, "%s; cycles to write %s, to erase %s", size,
                        call_cycles(writer, ROUTINE_WRITE, &write_costs),
                        call_cycles(writer, ROUTINE_ERASE, &erase_costs));
}

ArtHeader header_make(Arena *arena, const Art *art, const HeaderOptions *options)
{
    ArtHeader header = {.text = buffer_new(arena)};
    HeaderWriter writer = {.arena = arena,
                           .art = art,
                           .sheet = art->sheet,
                           .options = options,
                           .name = options->name,
                           .capitals = in_capitals(arena, options->name),
                           .text = &header.text};
    if (is_stored(&writer))
        writer.stored = store_art(arena, art, options->is_packed);
    header.file = writer.stored.bytes;
    header.report = describe(&writer);
    write_header(&writer, header.report);
    return header;
}

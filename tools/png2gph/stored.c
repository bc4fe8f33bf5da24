/* Objects and tiles are laid out as COLORLIB's structs, with offsets where those have addresses. */
#include "tools/png2gph/stored.h"

#include <assert.h>

#include "formats/pack.h"
#include "support/number.h"

enum { OBJECTS_HEAD = 4, PICTURE_BAND = 8192 };

Buffer image_bytes(Arena *arena, const Sheet *sheet)
{
    Buffer bytes = buffer_new(arena);
    for (int i = 0; i < sheet->frame_count * sheet->width * sheet->height; i++)
        buffer_add_byte(&bytes, sheet->cells[i].image);
    return bytes;
}

/* A CoCo 3 reaches only so much of a page at a time, so each band has a stream of its own. */
Buffer pack_picture(Arena *arena, const Sheet *sheet)
{
    Buffer picture = pack_bytes(arena, (uint8_t[]){sheet->width, sheet->height}, 2);
    Buffer image = image_bytes(arena, sheet);
    for (size_t at = 0; at < image.size; at += PICTURE_BAND) {
        Buffer band =
            pack_bytes(arena, image.bytes + at, smaller_size(image.size - at, PICTURE_BAND));
        buffer_add(&picture, band.bytes, band.size);
    }
    return picture;
}

static void add_tiles(Buffer *out, const Sheet *sheet)
{
    Buffer image = image_bytes(out->arena, sheet);
    buffer_add(out, (uint8_t[TILES_SIZE]){sheet->width, sheet->height}, TILES_SIZE);
    buffer_add(out, image.bytes, image.size);
}

/* Where the frame starts, with its ObjectCode if it has one. The code follows the last. */
static unsigned frame_offset(const Art *art, int frame)
{
    return (unsigned)(OBJECTS_HEAD + frame * art_frame_size(art));
}

static void add_object_code(Buffer *out, const Art *art, int frame)
{
    unsigned code_offset = frame_offset(art, art->sheet->frame_count);
    buffer_add_word(out, (unsigned)art->limits[ROUTINE_WRITE]);
    buffer_add_word(out, (unsigned)art->limits[ROUTINE_ERASE]);
    for (RoutineKind kind = 0; kind < ROUTINE_KINDS; kind++) {
        for (int position = 0; position < POSITIONS; position++) {
            unsigned offset = code_offset + (unsigned)art->tables[frame][kind][position];
            buffer_add_word(out, form_has_routine(art->form, kind) ? offset : 0);
        }
    }
}

static void add_objects(Buffer *out, const Art *art)
{
    const Sheet *sheet = art->sheet;
    unsigned code_size = form_is_compiled(art->form) * OBJECT_CODE_SIZE;
    buffer_add_word(out, 0);
    buffer_add(out, (uint8_t[]){code_size, sheet->frame_count - 1}, 2);
    for (int frame = 0; frame < sheet->frame_count; frame++) {
        assert(out->size == frame_offset(art, frame));
        if (code_size)
            add_object_code(out, art, frame);
        buffer_add_word(out, frame_offset(art, next_frame(sheet, frame)) + code_size);
        buffer_add_word(out, (unsigned)frame);
        buffer_add(out, (uint8_t[]){art->tag, sheet->width}, 2);
        buffer_add_word(out, (unsigned)sheet->height);
        buffer_add(out, sheet_frame(sheet, frame), sizeof(Cell) * sheet->width * sheet->height);
    }
    buffer_add(out, art->code.bytes, art->code.size);
}

StoredArt store_art(Arena *arena, const Art *art, bool is_packed)
{
    StoredArt stored = {.bytes = buffer_new(arena)};
    if (art->form == FORM_PICTURE)
        stored.bytes = art->code;
    else if (art->form == FORM_TILES)
        add_tiles(&stored.bytes, art->sheet);
    else
        add_objects(&stored.bytes, art);
    stored.room = stored.size = (int)stored.bytes.size;
    if (!is_packed || art->form == FORM_PICTURE)
        return stored;
    stored.bytes = pack_bytes(arena, stored.bytes.bytes, stored.bytes.size);
    stored.room = (int)room_to_unpack(&stored.bytes);
    return stored;
}

/* Decides which routines each frame has, and gathers them. */
#include "tools/png2gph/art.h"

#include <assert.h>

#include "support/map.h"
#include "tools/png2gph/compact.h"
#include "tools/png2gph/stored.h"

enum { TAG_FOUR_COLOURS = 0x80 };

/* A CoCo 3's code reaches no further from its corner than a block. */
enum { TAG_GIME = 0x40, GIME_REACH = 8192 };

typedef struct {
    Arena *arena;
    const ArtOptions *options;
    Art *art;
    Map code_offsets; /* from a routine to where it is in the art's code */
} Builder;

/* Which entry of which frame's tables. */
typedef struct {
    int frame;
    RoutineKind kind;
    int position;
} Entry;

typedef VECTOR(Entry) Entries;

int art_frame_size(const Art *art)
{
    int size = OBJECT_SIZE + 2 * art->sheet->width * art->sheet->height;
    return size + form_is_compiled(art->form) * OBJECT_CODE_SIZE;
}

int art_size(const Art *art)
{
    const Sheet *sheet = art->sheet;
    if (art->form == FORM_PICTURE)
        return (int)art->code.size;
    if (art->form == FORM_TILES)
        return TILES_SIZE + sheet->frame_count * sheet->width * sheet->height;
    return sheet->frame_count * art_frame_size(art) + (int)art->code.size;
}

/* By how many bits an object is shifted when the low three bits of its x are `position`. */
static int shift_at(const Builder *builder, int position)
{
    const VideoMode *mode = builder->art->sheet->mode;
    position -= position % builder->options->step;
    if (mode->colouring == TWO_COLOURS)
        return position;
    return (position * bits_per_pixel(mode)) & 6; /* a colour takes pairs of bits */
}

static bool is_wipe(const Builder *builder, Entry entry)
{
    return entry.kind == ROUTINE_WIPE ||
           (entry.kind == ROUTINE_ERASE && builder->art->form == FORM_COMPILED_TO_WIPE);
}

static void fill_entry(Builder *builder, Entry entry, int offset, int cycles)
{
    builder->art->tables[entry.frame][entry.kind][entry.position] = offset;
    builder->art->cycles[entry.kind] += cycles;
}

static int intern_routine(Builder *builder, const Buffer *code)
{
    int *offset = map_get_bytes(&builder->code_offsets, code->bytes, code->size);
    if (!offset) {
        offset = NEW(builder->arena, int);
        *offset = (int)builder->art->code.size;
        map_put_bytes(builder->arena, &builder->code_offsets, code->bytes, code->size, offset);
        buffer_add(&builder->art->code, code->bytes, code->size);
    }
    return *offset;
}

static Code compile_entry(Builder *builder, Entry entry)
{
    const Sheet *sheet = builder->art->sheet;
    int shift = shift_at(builder, entry.position);
    if (!is_wipe(builder, entry))
        return compile_frame(builder->arena, sheet, entry.frame, shift, entry.kind);
    if (builder->options->is_compact || builder->art->form == FORM_COMPILED_FOR_WORLD)
        return compile_box_wipe(builder->arena, sheet, entry.frame, shift);
    return compile_frame(builder->arena, sheet, entry.frame, shift, ROUTINE_WIPE);
}

/* Where erasing is wiping, the two share their code, and a wipe enters it part of the way in. */
static void add_routine(Builder *builder, Entry entry)
{
    Code routine = compile_entry(builder, entry);
    bool is_shared = builder->art->form == FORM_COMPILED_TO_WIPE && is_wipe(builder, entry);
    if (is_shared)
        routine = compile_clearing(builder->arena, routine);
    int offset = intern_routine(builder, &routine.bytes);
    if (is_shared && entry.kind == ROUTINE_WIPE)
        offset += CLEARING_PREFIX;
    fill_entry(builder, entry, offset, routine.cycles);
}

/* swap_artifacts changes all the code that lies between the routines of a cycle of frames. So in
 * its modes, the mirrored cycle shares none with the first. Stops early once the art is too big. */
static void add_routines(Builder *builder, const Entries *entries)
{
    const Sheet *sheet = builder->art->sheet;
    int cycle = 0;
    for (int i = 0; i < entries->count && art_size(builder->art) <= LARGEST_ART; i++) {
        Entry entry = entries->items[i];
        if (has_artifacts(sheet->mode) && cycle != cycle_start(sheet, entry.frame))
            builder->code_offsets = (Map){0};
        cycle = cycle_start(sheet, entry.frame);
        add_routine(builder, entry);
    }
}

static void add_compact_routines(Builder *builder, const Entries *entries)
{
    Arena *arena = builder->arena;
    CompactRoutine *routines = NEW_ARRAY(arena, CompactRoutine, entries->count);
    int *indexes = NEW_ARRAY(arena, int, entries->count), count = 0;
    EACH(i, entries) {
        Entry entry = entries->items[i];
        int shift = shift_at(builder, entry.position), earlier = 0;
        while (shift_at(builder, earlier) != shift)
            earlier++;
        if (earlier < entry.position) {
            indexes[i] = indexes[i - (entry.position - earlier)];
            continue;
        }
        indexes[i] = count;
        routines[count++].changes =
            list_changes(arena, builder->art->sheet, entry.frame, shift, entry.kind);
    }
    assert(!builder->art->code.size);
    builder->art->code = compact_routines(arena, routines, count);
    EACH(i, entries)
        fill_entry(builder, entries->items[i], routines[indexes[i]].entry,
                   routines[indexes[i]].cycles);
}

static void compile_frames(Builder *builder)
{
    Art *art = builder->art;
    art->tables = arena_allocate(builder->arena, art->sheet->frame_count * sizeof *art->tables);
    Entries compact = {0}, straight = {0};
    for (int frame = 0; frame < art->sheet->frame_count; frame++) {
        for (RoutineKind kind = 0; kind < ROUTINE_KINDS; kind++) {
            for (int at = 0; at < POSITIONS && form_has_routine(art->form, kind); at++) {
                Entry entry = {frame, kind, at};
                bool is_compact = builder->options->is_compact && !is_wipe(builder, entry);
                Entries *entries = is_compact ? &compact : &straight;
                PUSH(builder->arena, entries, entry);
            }
        }
    }
    if (compact.count)
        add_compact_routines(builder, &compact);
    add_routines(builder, &straight);
}

static void describe_code(Art *art)
{
    const VideoMode *mode = art->sheet->mode;
    art->tag = mode->bytes_per_line | (mode->colouring == FOUR_COLOURS) * TAG_FOUR_COLOURS;
    if (mode->gime_code)
        art->tag = TAG_GIME | mode->gime_code;
    int spare = mode->bytes_per_line - art->sheet->width;
    assert(spare >= 0);
    for (RoutineKind kind = 0; kind < ROUTINE_KINDS; kind++)
        if (form_has_routine(art->form, kind))
            art->limits[kind] = spare * 8 / bits_per_pixel(mode) + 1;
}

static bool can_be_compiled(Diagnostics *diagnostics, Location where, const Sheet *sheet)
{
    if (sheet->width > sheet->mode->bytes_per_line)
        return report_error(diagnostics, where,
                            "a frame wider than the screen is always clipped, so it cannot be "
                            "compiled");
    int tallest = GIME_REACH / sheet->mode->bytes_per_line;
    return sheet->height <= tallest ||
           report_error(diagnostics, where,
                        "a compiled frame of mode %s has at most %d lines, and this has %d",
                        sheet->mode->name, tallest, sheet->height);
}

const Art *art_make(Arena *arena, Diagnostics *diagnostics, Location where, const Sheet *sheet,
                    const ArtOptions *options)
{
    Art *art = NEW(arena, Art);
    *art = (Art){.sheet = sheet, .form = options->form, .code = buffer_new(arena)};
    bool is_compiled = form_is_compiled(art->form);
    if (is_compiled && !can_be_compiled(diagnostics, where, sheet))
        return NULL;
    if (is_compiled && art_size(art) <= LARGEST_ART) {
        describe_code(art);
        compile_frames(&(Builder){arena, options, .art = art});
    }
    if (art->form == FORM_PICTURE)
        art->code = pack_picture(arena, sheet);
    if (art_size(art) <= LARGEST_ART)
        return art;
    report_error(diagnostics, where, "the art would take more than %d bytes%s", LARGEST_ART,
                 is_compiled ? "; plain objects take less, and so may --step and --compact" : "");
    return NULL;
}

/* A session, with its picture, sound, controls and disk in the shapes that a browser has. */
#include "emu6809/web/page.h"

#include <assert.h>
#include <limits.h>
#include <string.h>

#include "emu6809/play/hands.h"
#include "emu6809/play/sound_queue.h"
#include "emu6809/session/session.h"
#include "emu6809/web/saves.h"
#include "formats/bundle.h"
#include "support/number.h"

/* The saves are made once the program has written nothing for so long. */
enum { QUIET_FIELDS = 30 };
enum { CHANNELS = 4, OPAQUE = 0xFF };

/* A screen with more rows than this shows each line on several, of which the page takes one. */
enum { LINES = 240 };

struct Page {
    Arena *arena;
    Bundle bundle;
    const char *problem, *warning, *ending;
    Session *session;
    Board *board;
    Hands hands;
    Buffer debug_text;

    const ScreenFormat *format;
    uint8_t colours[UINT8_MAX + 1][CHANNELS];
    uint8_t *shown, (*pixels)[CHANNELS];

    SoundQueue queue;
    int16_t samples[LONGEST_REFILL];

    Volume fresh;
    FileChangeVector waiting;
    long writes_saved, last_write_field;
    Buffer saves; /* in an arena of its own */
};

void *page_allocate(size_t size)
{
    return checked_realloc(NULL, size);
}

static void note_debug_byte(void *context, uint8_t byte)
{
    buffer_add_byte(&((Page *)context)->debug_text, byte);
}

static Volume fresh_volume(Arena *arena, const Bundle *bundle)
{
    Volume volume = volume_new(arena, bundle->image.machine);
    assert(!bundle->disk.size || bundle->disk.size == volume.disk.file.size);
    memcpy(volume.disk.file.bytes, bundle->disk.text, bundle->disk.size);
    return volume;
}

static BoardDisk in_drive(const Disk *disk)
{
    FloppyShape shape = {.tracks = disk_tracks(disk),
                         .sides = disk->sides,
                         .sectors = disk->sectors,
                         .sector_size = disk->sector_size,
                         .first_sector = disk->first_sector};
    return (BoardDisk){shape, disk_sector(disk, 0, 0, disk->first_sector)};
}

static SessionPlan plan_session(Page *page, const Volume *volume)
{
    const Machine *machine = page->bundle.image.machine;
    SessionPlan plan = session_plan(machine, &page->bundle.image);
    plan.board.map = machine_map(machine, page->bundle.kilobytes, false);
    plan.board.stack = map_entry_stack(machine, plan.board.map);
    plan.board.has_6309 = page->bundle.needs_6309;
    plan.board.streams = (BoardStreams){page, .write_error = note_debug_byte};
    plan.board.artifacts = usual_artifacts(machine);
    plan.board.makes_sound = true;
    plan.board.disks[0] = in_drive(&volume->disk);
    return plan;
}

static void prepare_picture(Page *page)
{
    const ScreenFormat *format = page->format = board_screen(page->board).format;
    for (int colour = 0; colour < format->colour_count; colour++) {
        memcpy(page->colours[colour], format->palette[colour], sizeof *format->palette);
        page->colours[colour][CHANNELS - 1] = OPAQUE;
    }
    assert(format->height % LINES == 0 && format->width % sizeof(uint64_t) == 0);
    size_t size = (size_t)format->width * LINES;
    page->pixels = arena_allocate(page->arena, size * CHANNELS);
    page->shown = arena_allocate(page->arena, size);
    memset(page->shown, format->colour_count, size); /* which no screen has */
}

Page *page_open(const uint8_t *bundle, size_t bundle_size, const uint8_t *saves, size_t saves_size)
{
    Arena *arena = arena_new();
    Page *page = NEW(arena, Page);
    page->arena = arena;
    page->bundle = bundle_decode(arena, bundle, bundle_size);
    page->debug_text = buffer_new(arena);
    page->fresh = fresh_volume(arena, &page->bundle);
    Volume volume = volume_copy(arena, &page->fresh);
    if (saves_size)
        page->warning = saves_apply(&volume, saves, saves_size, &page->waiting);
    SessionPlan plan = plan_session(page, &volume);
    BootProblem problem;
    page->session = session_start(arena, &plan, &problem);
    if (!page->session) {
        page->problem = problem.text;
        return page;
    }
    page->board = page->session->board;
    prepare_picture(page);
    return page;
}

const char *page_problem(const Page *page)
{
    return page->problem;
}

const char *page_warning(const Page *page)
{
    return page->warning;
}

int page_width(const Page *page)
{
    return page->format->width;
}

int page_height(void)
{
    return LINES;
}

double page_shape(const Page *page)
{
    return (double)page->format->width / page->format->height;
}

double page_fields_per_second(const Page *page)
{
    return fields_per_second(&page->board->machine->field);
}

int page_sample_rate(void)
{
    return SAMPLE_RATE;
}

bool page_is_coco3(const Page *page)
{
    return page->board->machine->board == BOARD_COCO3;
}

const char *page_help(const Page *page, int row)
{
    for (const KeyHelp *help = key_help; help->keys; help++)
        if ((!help->is_for_coco3 || page_is_coco3(page)) && row-- == 0)
            return arena_printf(page->arena, "%s\t%s", help->keys, help->meaning);
    return NULL;
}

int page_artifacts(const Page *page)
{
    return page->board->artifacts;
}

void page_set_artifacts(Page *page, int artifacts)
{
    assert(artifacts >= 0 && artifacts < ARTIFACTS_COUNT);
    page->board->artifacts = artifacts;
}

void page_set_side(Page *page, int side)
{
    assert(side >= 0 && side < STICK_COUNT);
    page->hands.side = side;
}

bool page_press(Page *page, int key, const char *name, int character)
{
    bool has_meaning = hands_press(&page->hands, key, name);
    if (character > 0 && character <= CHAR_MAX)
        hands_type(&page->hands, (char)character);
    return has_meaning || page->hands.presses[key].is_typed;
}

void page_release(Page *page, int key)
{
    hands_release(&page->hands, key);
}

void page_point(Page *page, double x, double y)
{
    page->hands.mouse.x = (int)(x * page->format->width);
    page->hands.mouse.y = (int)(y * page->format->height);
}

void page_click(Page *page, bool is_down)
{
    hands_click(&page->hands, is_down);
}

void page_set_pad(Page *page, int index, double x, double y, unsigned buttons)
{
    static const unsigned pushes[] = {PUSH_FIRE,      PUSH_FIRE, PUSH_FIRE2, PUSH_FIRE2,
                                      [12] = PUSH_UP, PUSH_DOWN, PUSH_LEFT,  PUSH_RIGHT};
    assert(index >= 0 && index < STICK_COUNT);
    PadState *pad = &page->hands.pads[index];
    *pad = (PadState){(int)(x * PAD_REACH), (int)(y * PAD_REACH), 0};
    for (int button = 0; button < COUNT_OF(pushes); button++)
        if (buttons >> button & 1)
            pad->pushes |= pushes[button];
}

static const char *describe_stop(Page *page)
{
    if (page->board->stop == STOP_RETURNED)
        return "The program has ended.";
    if (page->board->stop == STOP_MISSING_ROM)
        return arena_printf(page->arena,
                            "The program has gone to $%04X, in a ROM that this page does not have.",
                            page->board->cpu.registers.pc);
    return "The program has stopped with an error.";
}

void page_run_field(Page *page)
{
    Board *board = page->board;
    long writes = board->disks.writes;
    page->session->player = hands_next_field(&page->hands, page->format->picture);
    session_run(page->session);
    if (board->disks.writes != writes)
        page->last_write_field = board->fields;
    if (page->session->progress.end)
        page->ending = describe_stop(page);
}

const char *page_ending(const Page *page)
{
    return page->ending;
}

const char *page_take_debug_text(Page *page)
{
    if (!page->debug_text.size)
        return NULL;
    page->debug_text.size = 0;
    return page->debug_text.bytes;
}

/* It looks at a word of pixels at a time, since most are as they were. */
static bool paint_line(Page *page, const uint8_t *row, int line)
{
    size_t width = page->format->width;
    uint8_t *shown = page->shown + line * width, (*pixels)[CHANNELS] = page->pixels + line * width;
    bool has_changed = false;
    for (size_t start = 0; start < width; start += sizeof(uint64_t)) {
        uint64_t old, now;
        memcpy(&old, shown + start, sizeof old);
        memcpy(&now, row + start, sizeof now);
        if (now == old)
            continue;
        memcpy(shown + start, &now, sizeof now);
        for (size_t x = start; x < start + sizeof now; x++)
            memcpy(pixels[x], page->colours[row[x]], CHANNELS);
        has_changed = true;
    }
    return has_changed;
}

/* A program that has ended is shown as it left memory, not as far as the beam had come. */
const uint8_t *page_paint(Page *page)
{
    Arena *scratch = arena_new();
    Screen screen = board_screen(page->board);
    if (page->ending)
        screen = board_photograph(scratch, page->board, true);
    bool has_changed = false;
    size_t pitch = screen_size(page->format) / LINES;
    for (int line = 0; line < LINES; line++)
        has_changed |= paint_line(page, screen.pixels + line * pitch, line);
    arena_free(scratch);
    return has_changed ? *page->pixels : NULL;
}

int page_make_samples(Page *page, int queued)
{
    page->queue.is_playing &= queued >= 0;
    return sound_queue_refill(&page->queue, larger(queued, 0), &page->board->sound, page->samples);
}

const int16_t *page_samples(const Page *page)
{
    return page->samples;
}

size_t page_make_saves(Page *page, bool is_urgent)
{
    Board *board = page->board;
    bool is_quiet = board->fields >= page->last_write_field + QUIET_FIELDS;
    if (board->disks.writes == page->writes_saved || !(is_quiet || is_urgent))
        return 0;
    page->writes_saved = board->disks.writes;
    if (page->saves.arena)
        arena_free(page->saves.arena);
    page->saves = buffer_new(arena_new());
    Volume fresh = volume_copy(page->saves.arena, &page->fresh);
    Volume used = volume_copy(page->saves.arena, &page->fresh);
    memcpy(used.disk.file.bytes + used.disk.header_size, board_disk(board, 0), board->disks_size);
    saves_make(&fresh, &used, &page->waiting, &page->saves);
    return page->saves.size;
}

const char *page_saves(const Page *page)
{
    return page->saves.bytes;
}

/* The CoCo 3's time. As on the older board, the CPU is stopped once a line, and at whatever else
 * may interrupt it. The board's fields keep their length even if a program gives the GIME another.
 */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco3.h"
#include "support/number.h"

enum { TIMER_COUNTS_A_TICK = 2, KEY_ROW_PINS = 0x7F };

/* A program begins just after FS has fallen. */
void coco3_start_beam(Coco3 *coco3)
{
    enum { FIRST_TICK = 30 };
    Coco *coco = &coco3->coco;
    assert(coco_timing(coco)->cycles_per_line * SAM_SLOWDOWN == GIME_LINE_TICKS);
    gime_video_init(&coco3->video);
    coco->cycle_ticks = SAM_SLOWDOWN;
    coco->line_end = GIME_LINE_TICKS;
    coco->base_tick = coco3->timer_tick = FIRST_TICK;
    coco_restart_counts(coco);
}

static GimeInputs inputs_of(const Coco3 *coco3)
{
    return (GimeInputs){&coco3->gime, &coco3->coco.sam, coco3->vdg_mode,
                        coco3->coco.board.artifacts};
}

/* A row that runs on into the next block is put together first. */
static void paint_to(Coco3 *coco3, GimeVideo *video, int tick)
{
    GimeInputs inputs = inputs_of(coco3);
    unsigned block = video->address / BLOCK_SIZE, room = BLOCK_SIZE - video->address % BLOCK_SIZE;
    const uint8_t *row = coco3_block(coco3, block) + video->address % BLOCK_SIZE;
    uint8_t joined[GIME_ROW_SPAN];
    if (room < sizeof joined) {
        memcpy(joined + room, coco3_block(coco3, block + 1), sizeof joined - room);
        row = memcpy(joined, row, room);
    }
    gime_paint_to(video, &inputs, tick, row);
}

void coco3_paint_to_beam(Coco3 *coco3)
{
    paint_to(coco3, &coco3->video, (int)(coco_now(&coco3->coco) - coco3->coco.line_start));
}

static void finish_line(Coco3 *coco3, GimeVideo *video)
{
    GimeInputs inputs = inputs_of(coco3);
    paint_to(coco3, video, GIME_LINE_TICKS);
    gime_next_line(video, &inputs);
}

/* A key interrupts as its row goes low, and the serial port at a start bit. */
static void sample_inputs(Coco3 *coco3)
{
    Coco *coco = &coco3->coco;
    bool has_key_down = ~coco_inputs(coco, SIDE_ROWS) & KEY_ROW_PINS;
    bool serial_is_high = serial_line_in(&coco->board.serial, coco_now(coco));
    if (has_key_down && !coco3->has_key_down)
        gime_raise(&coco3->gime, SOURCE_KEYBOARD);
    if (coco3->serial_was_high && !serial_is_high)
        gime_raise(&coco3->gime, SOURCE_SERIAL);
    coco3->has_key_down = has_key_down;
    coco3->serial_was_high = serial_is_high;
}

static void start_line(Coco3 *coco3)
{
    Coco *coco = &coco3->coco;
    finish_line(coco3, &coco3->video);
    int line = coco3->video.line;
    coco->board.beam_line = lesser(line, coco_timing(coco)->lines_per_field - 1);
    coco->line_start = coco->line_end;
    coco->line_end += GIME_LINE_TICKS;
    coco->hs_is_low = true;
    coco3->has_passed_edge = false;
    pia_edge(&coco->sides[SIDE_ROWS], false);
    if (line == 0 || line == GIME_FS_RISE_LINE)
        pia_edge(&coco->sides[SIDE_COLUMNS], line != 0);
    if (line == GIME_FS_RISE_LINE)
        coco->board.shown_at = coco3->video.address;
    if (!gime_timer_is_quick(&coco3->gime))
        gime_count_down(&coco3->gime, 1);
    if (gime_heeds(&coco3->gime, SOURCE_KEYBOARD | SOURCE_SERIAL))
        sample_inputs(coco3);
    if (coco->pulses_cart) {
        coco->sides[SIDE_VIDEO].control |= PIA_FLAG;
        gime_raise(&coco3->gime, SOURCE_CARTRIDGE);
    }
}

static uint64_t edge_tick(const Coco3 *coco3)
{
    return coco3->coco.line_start + gime_right_edge(&coco3->gime);
}

static void pass_edge(Coco3 *coco3)
{
    coco3->has_passed_edge = true;
    gime_raise(&coco3->gime, SOURCE_LINE_END);
    if (gime_ends_picture(&coco3->video, &coco3->gime))
        gime_raise(&coco3->gime, SOURCE_PICTURE_END);
}

void coco3_catch_up(Coco3 *coco3)
{
    Coco *coco = &coco3->coco;
    uint64_t now = coco_now(coco);
    if (now >= coco->slot.due)
        slot_catch_up(coco);
    if (gime_timer_is_quick(&coco3->gime))
        gime_count_down(&coco3->gime, (int)(now - coco3->timer_tick) * TIMER_COUNTS_A_TICK);
    coco3->timer_tick = now;
    for (;;) {
        if (coco->hs_is_low && now >= coco->line_start + GIME_HS_RISE_TICK) {
            coco->hs_is_low = false;
            pia_edge(&coco->sides[SIDE_ROWS], true);
        }
        if (!coco3->has_passed_edge && now >= edge_tick(coco3))
            pass_edge(coco3);
        if (now < coco->line_end)
            return;
        start_line(coco3);
    }
}

void coco3_update_interrupts(Coco3 *coco3)
{
    coco_update_interrupts(&coco3->coco);
    coco3->coco.board.cpu.lines |=
        gime_asserts_irq(&coco3->gime) * LINE_IRQ | gime_asserts_firq(&coco3->gime) * LINE_FIRQ;
}

/* The tick at which something next happens that the CPU might notice. */
static uint64_t next_event(const Coco3 *coco3)
{
    const Coco *coco = &coco3->coco;
    const Gime *gime = &coco3->gime;
    uint64_t tick = coco->line_end;
    if (coco->hs_is_low && coco->sides[SIDE_ROWS].control & PIA_RISING_EDGE)
        tick = coco->line_start + GIME_HS_RISE_TICK;
    else if (!coco3->has_passed_edge && gime_heeds(gime, SOURCE_LINE_END | SOURCE_PICTURE_END))
        tick = edge_tick(coco3);
    if (gime_timer_is_quick(gime) && gime->timer && gime_heeds(gime, SOURCE_TIMER))
        tick = lesser(tick, coco3->timer_tick + (gime->timer + 1) / TIMER_COUNTS_A_TICK);
    return tick;
}

uint64_t coco3_advance(Board *board)
{
    Coco3 *coco3 = (Coco3 *)board;
    coco3_catch_up(coco3);
    coco3_update_interrupts(coco3);
    return coco_deadline(&coco3->coco, next_event(coco3));
}

/* The first pass ends the field that the beam is in. The board is only read. */
Screen coco3_photograph(Arena *arena, const Board *board, bool afresh)
{
    Coco3 *coco3 = (Coco3 *)board;
    GimeVideo *video = arena_copy(arena, &coco3->video, sizeof *video);
    for (int passes = 1 + afresh; passes;) {
        finish_line(coco3, video);
        passes -= video->line == GIME_FS_RISE_LINE;
    }
    return gime_screen(video);
}

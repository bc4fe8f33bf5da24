/* The CoCo's time, which is the beam's. The CPU is stopped once a line, so that the VDG sees memory
 * as it is when the beam passes. Everything else catches up when the CPU touches a port.
 *
 * All lengths are read from the machine's row. The one constant, which spares each line a division,
 * is the SAM's ratio of its two speeds; coco_start_beam asserts that the row agrees with it. */
#include <assert.h>
#include <string.h>

#include "emu6809/boards/coco/coco.h"

/* The tick at which a cycle of the beam's line begins. */
static uint64_t tick_of(const Coco *coco, int cycle)
{
    return coco->line_start + (uint64_t)cycle * SAM_SLOWDOWN;
}

/* A program begins in the last cycle of the line in which FS falls. */
void coco_start_beam(Coco *coco)
{
    const FieldTiming *timing = coco_timing(coco);
    assert(timing->ticks_per_cycle == SAM_SLOWDOWN && timing->cycles_per_line > FS_CYCLE);
    vdg_init(&coco->vdg, timing->lines_per_field);
    coco->board.beam_line = coco->vdg.line;
    coco->fs_is_low = true;
    coco->cycle_ticks = SAM_SLOWDOWN;
    coco->line_end = tick_of(coco, timing->cycles_per_line);
    coco->base_tick = tick_of(coco, timing->cycles_per_line - 1);
    coco_restart_counts(coco);
}

void coco_restart_counts(Coco *coco)
{
    coco->base_tick = coco_now(coco);
    coco->base_cycle = coco->board.cpu.cycles = 0;
    coco->board.fields = 0;
    coco->field_end = coco->base_tick + ticks_per_field(coco_timing(coco));
}

/* Takes the whole line's bytes from the SAM. */
static void paint_to(const Coco *coco, Vdg *vdg, Sam *sam, int cycle)
{
    uint8_t bytes[VDG_MOST_BYTES];
    if (vdg_is_in_picture(vdg)) {
        memcpy(bytes, coco->ram + sam_next_run(sam), SAM_RUN);
        if (!vdg_is_half_width(vdg))
            memcpy(bytes + SAM_RUN, coco->ram + sam_next_run(sam), SAM_RUN);
    }
    vdg_paint_to(vdg, cycle, bytes, coco->board.artifacts);
}

void coco_paint_to_beam(Coco *coco)
{
    int cycle = (int)(coco_now(coco) - coco->line_start) / SAM_SLOWDOWN;
    Sam sam = coco->sam; /* a copy, since a line may be painted in several pieces */
    paint_to(coco, &coco->vdg, &sam, cycle);
}

static void finish_line(const Coco *coco, Vdg *vdg, Sam *sam)
{
    paint_to(coco, vdg, sam, coco_timing(coco)->cycles_per_line);
    if (vdg_is_in_picture(vdg))
        sam_end_line(sam);
    vdg_next_line(vdg);
}

/* A field for PAL is the VDG's own with two stretches of padding, the second just after FS rises.
 * A Dragon 64 has no HS in them. */
static bool is_in_padding(const Coco *coco)
{
    enum { PADDING_LINES = 25, LINES_BETWEEN = 7 };
    int after = coco->vdg.line - coco->vdg.fs_rise_line, before = -after - LINES_BETWEEN;
    return (after > 0 && after <= PADDING_LINES) || (before >= 0 && before < PADDING_LINES);
}

static void start_line(Coco *coco)
{
    finish_line(coco, &coco->vdg, &coco->sam);
    coco->board.beam_line = coco->vdg.line;
    coco->line_start = coco->line_end;
    coco->line_end = tick_of(coco, coco_timing(coco)->cycles_per_line);
    if (coco->pulses_cart)
        coco->sides[SIDE_VIDEO].control |= PIA_FLAG;
    if (coco->is_dragon64 && is_in_padding(coco))
        return;
    coco->hs_is_low = true;
    pia_edge(&coco->sides[SIDE_ROWS], false);
}

static bool fs_changes_in_line(const Coco *coco)
{
    return coco->vdg.line == (coco->fs_is_low ? coco->vdg.fs_rise_line : coco->vdg.fs_fall_line);
}

static void change_fs(Coco *coco)
{
    pia_edge(&coco->sides[SIDE_COLUMNS], coco->fs_is_low);
    if (coco->fs_is_low) {
        sam_start_field(&coco->sam);
        coco->board.shown_at = sam_display_address(&coco->sam);
    }
    coco->fs_is_low = !coco->fs_is_low;
}

void coco_catch_up(Coco *coco)
{
    uint64_t now = coco_now(coco);
    if (now >= coco->slot.due)
        slot_catch_up(coco);
    for (;;) {
        if (coco->hs_is_low && now >= tick_of(coco, HS_RISE_CYCLE)) {
            coco->hs_is_low = false;
            pia_edge(&coco->sides[SIDE_ROWS], true);
        }
        if (fs_changes_in_line(coco) && now >= tick_of(coco, FS_CYCLE))
            change_fs(coco);
        if (now < coco->line_end)
            return;
        start_line(coco);
    }
}

/* The tick in this line at which something next happens that the CPU might notice. */
static uint64_t next_event(const Coco *coco)
{
    if (coco->hs_is_low && coco->sides[SIDE_ROWS].control & PIA_RISING_EDGE)
        return tick_of(coco, HS_RISE_CYCLE);
    if (fs_changes_in_line(coco))
        return tick_of(coco, FS_CYCLE);
    return coco->line_end;
}

uint64_t coco_advance(Board *board)
{
    Coco *coco = (Coco *)board;
    coco_catch_up(coco);
    coco_update_interrupts(coco);
    return coco_deadline(coco, next_event(coco));
}

/* The first pass ends the field that the beam is in. */
Screen coco_photograph(Arena *arena, const Board *board, bool afresh)
{
    const Coco *coco = (const Coco *)board;
    Vdg *vdg = arena_copy(arena, &coco->vdg, sizeof *vdg);
    Sam sam = coco->sam;
    for (int passes = 1 + afresh; passes;) {
        finish_line(coco, vdg, &sam);
        if (vdg->line == vdg->fs_rise_line) {
            sam_start_field(&sam);
            passes--;
        }
    }
    return vdg_screen(vdg);
}

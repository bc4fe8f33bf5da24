/* A finished profile as text. Every table adds up to the work of the whole run. */
#include "emu6809/front/profile_report.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "emu6809/debug/frame_rate.h"
#include "emu6809/debug/inlined_costs.h"
#include "emu6809/front/describe.h"
#include "support/number.h"

enum { LINES_SHOWN = 30 };

typedef struct {
    uint64_t cycles;
    int index;
} RankedCost;

static int dearest_first(const void *left, const void *right)
{
    const RankedCost *one = left, *other = right;
    if (one->cycles != other->cycles)
        return (one->cycles < other->cycles) - (one->cycles > other->cycles);
    return one->index - other->index;
}

static void write_cycles(const Profile *profile, Buffer *out, uint64_t cycles)
{
    uint64_t total = greater(profile->work + profile->waiting, 1);
    buffer_printf(out, "%12" PRIu64 " %5.1f%%", cycles, 100.0 * (double)cycles / (double)total);
}

static void write_work(Buffer *out, const FieldTiming *timing, const char *title, double cycles)
{
    buffer_printf(out, "\n  %-6s %9.0f cycles %7.1f scan lines", title, cycles,
                  cycles / timing->cycles_per_line);
}

static void write_frames(const Profile *profile, Buffer *out)
{
    enum { FEW_FIELDS = 8 }; /* as in a look at one slow frame, which expects no summary */
    const FieldTiming at_speed = board_timing(profile->monitor->board), *timing = &at_speed;
    FrameRate rate = measure_frame_rate(profile);
    if (!rate.frames && profile->fields.count > FEW_FIELDS)
        buffer_add_string(out,
                          "\nNo whole frame, from one wait or page flip to the next, was seen.\n");
    if (!rate.frames)
        return;
    buffer_printf(out, "\n%d frames at %.0f a second, %d dropped; a frame has %d cycles",
                  rate.frames, fields_per_second(timing) / rate.period, rate.dropped,
                  rate.period * cycles_per_field(timing));
    write_work(out, timing, "least", (double)rate.least.work);
    write_work(out, timing, "mean", rate.mean_work);
    write_work(out, timing, "worst", (double)rate.worst.work);
    buffer_printf(out, "   (--profile-from %ld --frames %ld)\n", rate.worst.first_field,
                  rate.worst.first_field + rate.worst.fields);
    if (rate.period > 1 && !rate.was_asked)
        buffer_add_string(out, "The program does not say what rate it wants, so this is the one "
                               "that it often reaches.\n");
}

static void write_routines(const Profile *profile, Buffer *out)
{
    FunctionCosts functions = profile_functions(out->arena, profile);
    RankedCost *costs = NEW_ARRAY(out->arena, RankedCost, functions.count);
    EACH(index, &functions)
        costs[index] = (RankedCost){functions.items[index].own, index};
    qsort(costs, functions.count, sizeof *costs, dearest_first);
    buffer_printf(out, "\n%12s%7s%12s%7s%10s  function\n", "own", "", "inclusive", "", "calls");
    EACH(index, &functions) {
        const FunctionCost *function = &functions.items[costs[index].index];
        if (!function->inclusive)
            continue;
        write_cycles(profile, out, function->own);
        write_cycles(profile, out, function->inclusive);
        buffer_printf(out, "%10" PRIu64 "  %s%s\n", function->calls, function->name,
                      function->is_inlined ? " (inlined)" : "");
    }
}

static void write_line(GuestProgram *program, Buffer *out, const GuestLine *line)
{
    buffer_printf(out, "%s:%d  ", line->file->source.name, line->number);
    program_add_text(program, out, line, false);
    while (out->bytes[out->size - 1] == ' ')
        out->size--;
    buffer_add_byte(out, '\n');
}

static void write_lines(const Profile *profile, Buffer *out)
{
    GuestProgram *program = profile->monitor->program;
    RankedCost *costs = NEW_ARRAY(out->arena, RankedCost, program->lines.count);
    EACH(index, &program->lines)
        costs[index].index = index;
    for (GuestAddress address = 0; address < program->address_count; address++)
        if (program->line_at[address])
            costs[program->line_at[address]->index].cycles += profile->at[address].cycles;
    qsort(costs, program->lines.count, sizeof *costs, dearest_first);
    buffer_printf(out, "\n%12s%7s  line\n", "own", "");
    uint64_t rest = profile->work;
    for (int rank = 0; rank < program->lines.count && rank < LINES_SHOWN && costs[rank].cycles;
         rank++) {
        write_cycles(profile, out, costs[rank].cycles);
        buffer_add_string(out, "  ");
        write_line(program, out, program->lines.items[costs[rank].index]);
        assert(costs[rank].cycles <= rest);
        rest -= costs[rank].cycles;
    }
    if (rest) {
        write_cycles(profile, out, rest);
        buffer_add_string(out, "  (elsewhere)\n");
    }
}

static void write_switching(const Profile *profile, Buffer *out)
{
    const SwitchingCost *cost = &profile->switching;
    buffer_printf(out,
                  "Switching overlays took %" PRIu64 " cycles, waiting included: %" PRIu64
                  " calls through stubs, %" PRIu64 " changes of overlay\n",
                  cost->cycles, profile->switcher->calls, cost->changes);
}

void profile_write_report(const Profile *profile, Buffer *out)
{
    buffer_printf(out, "%" PRIu64 " cycles: %" PRIu64 " working, %" PRIu64 " waiting\n",
                  profile->work + profile->waiting, profile->work, profile->waiting);
    if (profile->switcher)
        write_switching(profile, out);
    write_frames(profile, out);
    write_routines(profile, out);
    if (profile->monitor->program->lines.count)
        write_lines(profile, out);
}

void profile_write_listing(const Profile *profile, Buffer *out)
{
    GuestProgram *program = profile->monitor->program;
    const ProfiledRoutine *routine = NULL;
    const GuestLine *line = NULL;
    buffer_printf(out, "%12s%7s%10s  instruction\n", "cycles", "", "runs");
    for (GuestAddress address = 0; address < program->address_count; address++) {
        if (!profile->at[address].cycles)
            continue;
        if (profile->at[address].routine != routine) {
            routine = profile->at[address].routine;
            buffer_printf(out, "\n%s", routine->name);
            describe_overlay(program, out, address);
            buffer_add_string(out, ":\n");
        }
        const GuestLine *here = program->line_at[address];
        if (here && here != line && !here->file->is_assembly) {
            buffer_printf(out, "%31s; ", "");
            write_line(program, out, here);
        }
        line = here;
        write_cycles(profile, out, profile->at[address].cycles);
        buffer_printf(out, "%10" PRIu64 "  ", profile->at[address].runs);
        describe_instruction(profile->monitor, out, address);
        buffer_add_byte(out, '\n');
    }
}

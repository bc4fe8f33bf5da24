/* The command line of compare-values, and the running of a program with a tracer. */
#include <dwarf.h>
#include <stdlib.h>
#include <string.h>

#include "emu6809/debug/entries.h"
#include "emu6809/session/choice.h"
#include "emu6809/session/load.h"
#include "support/file.h"
#include "tests/debugging/compare/watch.h"

static const char usage[] = "Usage: compare-values PLAIN.elf OPTIMIZED.elf...\n"
                            "       compare-values --share CYCLES OPTIMIZED.elf...\n";

static void find_globals(Watched *watched)
{
    Dwarf_Die unit, child;
    GuestVariable global;
    EACH_UNIT(unit, watched->view.monitor->program) {
        EACH_CHILD(child, &unit) {
            if (dwarf_tag(&child) == DW_TAG_variable && !is_stale_memory(&child) &&
                view_find(&watched->view, dwarf_diename(&child), &global) &&
                global.line == entry_number(&child, DW_AT_decl_line, 0))
                PUSH(watched->view.arena, &watched->globals, global);
        }
    }
}

Watched watch_file(Arena *arena, const char *path, uint64_t cycles, Tracer tracer)
{
    Diagnostics diagnostics = diagnostics_for("compare-values");
    const Source *file = file_read(arena, &diagnostics, NOWHERE, path);
    GuestProgram *program = file ? program_load(arena, &diagnostics, file) : NULL;
    if (!program)
        exit(2);
    SessionPlan plan = session_plan(machine_numbered(program->stamp.machine), &program->image);
    plan.board.has_6309 = choose_processor(program, NULL)->is_6309;
    plan.cycle_limit = cycles;
    Session *session = session_start(arena, &plan, &(BootProblem){0});
    if (!session)
        exit(2);
    Watched watched = {.monitored = monitor_session(session, program, &(MonitorPlan){.until = -1})};
    watched.view = (FrameView){.arena = arena, .monitor = watched.monitored.monitor};
    watched.view.monitor->tracer = tracer;
    monitor_trace_instructions(watched.view.monitor);
    set_traps(session->board->cpu.on_write, ALL_ADDRESSES, TRAP_LOG);
    find_globals(&watched);
    return watched;
}

void run_watched(Watched *watched)
{
    while (watched->monitored.session->progress.end == END_NONE)
        monitored_run(&watched->monitored);
}

static void print_seen(const SeenVector *variables)
{
    enum { MOST_BYTES = 8 };
    EACH(i, variables) {
        const Seen *seen = &variables->items[i];
        printf(" %s=", seen->name);
        for (int b = 0; b < seen->type->size && b < MOST_BYTES; b++)
            printf(seen->is_known && !seen->is_known[b] ? "--" : "%02X", seen->bytes[b]);
    }
    putchar('\n');
}

static void print_look(const char *path, const Look *look)
{
    printf("%s: never so at $%04X, line %d, run %d%s\n", path, look->place.address,
           look->place.line->number, look->run, look->is_exact ? "" : ", between statements");
    if (look->differing)
        printf("  the locals were, but not with this %s\n", look->differing);
    EACH(i, &look->frames) {
        printf("  %s:", look->frames.items[i].function);
        print_seen(&look->frames.items[i].locals);
    }
}

/* A look at code that the plain build never reaches is of work that was done in case. */
static int print_result(const char *path, const Looks *looks, bool was_checked)
{
    enum { MOST_PRINTED = 3 };
    int wrong = 0, values = 0;
    for (int i = 0; was_checked && i < looks->looks.count; i++) {
        const Look *look = looks->looks.items[i];
        if (!look->is_true && look->was_compared && wrong++ < MOST_PRINTED)
            print_look(path, look);
        for (int f = 0; look->is_true && f < look->frames.count; f++)
            values += look->frames.items[f].locals.count;
        values += look->is_true * look->globals.count;
    }
    printf("%s: %d looks, %d values, %d wrong; parameters %d/%d locals %d/%d outer %d/%d "
           "globals %d/%d\n",
           path, looks->looks.count, values, wrong, looks->parameters.shown, looks->parameters.all,
           looks->locals.shown, looks->locals.all, looks->outer.shown, looks->outer.all,
           looks->globals.shown, looks->globals.all);
    return wrong;
}

int main(int argc, char **argv)
{
    bool checks = argc < 2 || strcmp(argv[1], "--share") != 0;
    int first = checks ? 2 : 3, count = argc - first, wrong = 0;
    if (count < 1) {
        fputs(usage, stderr);
        return 2;
    }
    Arena *arena = arena_new();
    Looks *looks = NEW_ARRAY(arena, Looks, count);
    for (int i = 0; i < count; i++)
        take_looks(arena, argv[first + i], checks ? 0 : strtoull(argv[2], NULL, 10), &looks[i]);
    if (checks)
        check_looks(arena, argv[1], looks, count);
    for (int i = 0; i < count; i++) {
        wrong += print_result(argv[first + i], &looks[i], checks);
        program_close(looks[i].program.view.monitor->program);
    }
    arena_free(arena);
    return wrong > 0;
}

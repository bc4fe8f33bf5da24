/* The table of endings, and the report of a fault. */
#include "emu6809/front/ending.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>

#include "emu6809/debug/faults.h"
#include "emu6809/front/describe.h"
#include "support/command.h"

typedef struct {
    const char *word;
    int status;
} SessionEnding;

static const SessionEnding stops[] = {
    [STOP_EXIT] = {"exit", EXIT_SUCCESS},       [STOP_RETURNED] = {"returned", EXIT_SUCCESS},
    [STOP_MISSING_ROM] = {"rom", BAD_INPUT},    [STOP_ABORT] = {"abort", EXIT_FAULT},
    [STOP_FAULT] = {"fault", EXIT_FAULT},       [STOP_UNTIL] = {"until", EXIT_SUCCESS},
    [STOP_POWER_CUT] = {"power", EXIT_SUCCESS},
};

static const SessionEnding ends[] = {
    [END_FIELDS] = {"frames", EXIT_SUCCESS},
    [END_CYCLES] = {"limit", EXIT_CYCLE_LIMIT},
    [END_QUIT] = {"quit", EXIT_SUCCESS},
};

static SessionEnding ending_of(const Session *session)
{
    assert(session->progress.end);
    if (session->progress.end != END_STOP)
        return ends[session->progress.end];
    assert(session->board->stop != STOP_NONE && session->board->stop != STOP_BREAK);
    return stops[session->board->stop];
}

bool ended_with(const Session *session, StopReason stop)
{
    return session->progress.end == END_STOP && session->board->stop == stop;
}

int ending_status(const MonitoredSession *monitored)
{
    int status = ending_of(monitored->session).status;
    if (!status && monitored->monitor->refusal)
        return BAD_INPUT;
    return status;
}

/* An abort is placed at no line, since that would be the library's. */
static void report_fault(Monitor *monitor, Diagnostics *diagnostics)
{
    GuestProgram *program = monitor->program;
    faults_explain(monitor);
    const GuestLine *line = program->line_at[monitor->fault_pc];
    Location where = {.source = &program->file};
    if (line && monitor->board->stop != STOP_ABORT)
        where = (Location){program_source(program, line), line->number, .column = 0};
    report_error(diagnostics, where, "%s", monitor->fault);
    Buffer backtrace = buffer_new(monitor->arena);
    if (where.line && where.source->text)
        describe_source(program, &backtrace, line);
    describe_backtrace(monitor, &backtrace);
    fputs(backtrace.bytes, diagnostics->stream);
    if (program->stamp.kind == STAMP_MARK)
        report_note(
            diagnostics, where,
            "for function names and source lines, build it with '-o NAME.elf' and run that");
}

static void report_cycle_limit(const MonitoredSession *monitored, Diagnostics *diagnostics)
{
    const Session *session = monitored->session;
    Buffer place = buffer_new(session->arena);
    describe_place(monitored->monitor->program, &place, frame_at(monitored->monitor, 0).place);
    report_error(diagnostics, NOWHERE, "stopped by --max-cycles %" PRIu64 ", in %s",
                 session->plan.cycle_limit, place.bytes);
}

void report_ending(const MonitoredSession *monitored, Diagnostics *diagnostics)
{
    const Session *session = monitored->session;
    Monitor *monitor = monitored->monitor;
    if (monitor->refusal)
        report_error(diagnostics, (Location){.source = &monitor->program->file},
                     "the program refused to start, saying \"%s\"", monitor->refusal);
    if (session->progress.end == END_STOP && ending_of(session).status)
        report_fault(monitor, diagnostics);
    else if (session->progress.end == END_CYCLES)
        report_cycle_limit(monitored, diagnostics);
}

void describe_final_state(const Session *session, Buffer *out)
{
    const Cpu *cpu = &session->board->cpu;
    buffer_printf(out, "%s cycles=%" PRIu64, ending_of(session).word, cpu->cycles);
    if (!ended_with(session, STOP_MISSING_ROM)) {
        buffer_add_byte(out, ' ');
        describe_registers(out, &cpu->registers, !ended_with(session, STOP_RETURNED));
    }
    buffer_add_byte(out, '\n');
}

void describe_ending(const Session *session, Buffer *out)
{
    if (ended_with(session, STOP_EXIT))
        buffer_printf(out, "[The program exited with status %d]\n", session->board->exit_status);
    else
        buffer_printf(out, "[The run has ended: %s]\n", ending_of(session).word);
}

/* A tracer that prints a line at once, so that a trace of any length takes no memory. */
#include "emu6809/front/trace.h"

#include <inttypes.h>

#include "emu6809/front/describe.h"

typedef struct {
    Monitor *monitor;
    FILE *stream;
    Buffer line;
} TracePrinter;

static void print_instruction(void *context)
{
    TracePrinter *printer = context;
    const Cpu *cpu = &printer->monitor->board->cpu;
    Buffer *line = &printer->line;
    line->size = 0;
    describe_registers(line, &cpu->registers, false);
    buffer_add_string(line, "  ");
    GuestAddress pc = monitor_locate(printer->monitor, cpu->registers.pc);
    describe_instruction(printer->monitor, line, pc);
    describe_overlay(printer->monitor->program, line, pc);
    fprintf(printer->stream, "%10" PRIu64 " %s\n", cpu->cycles, line->bytes);
}

static void print_access(void *context, BusAccess access)
{
    const TracePrinter *printer = context;
    fprintf(printer->stream, "%10" PRIu64 " %-5s %04X %02X PC=%04X\n", access.cycle,
            access.is_write ? "write" : "read", access.address, access.value,
            printer->monitor->board->cpu.step_pc);
}

void trace_to_stream(Monitor *monitor, FILE *stream)
{
    TracePrinter *printer = NEW(monitor->arena, TracePrinter);
    *printer = (TracePrinter){monitor, stream, buffer_new(monitor->arena)};
    monitor->tracer = (Tracer){printer, print_instruction, print_access};
}

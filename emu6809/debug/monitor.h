/* The monitor watches a program run. It is the CPU's one observer, and passes what it sees on to
 * the call stack, the fault checks, the profiler, the trace and the debugger's breakpoints.
 * Each of those marks the addresses that it cares for with a bit of its own, so what is not
 * watched runs at full speed. Watching never changes what the program does or how long it takes. */
#ifndef EMU6809_DEBUG_MONITOR_H
#define EMU6809_DEBUG_MONITOR_H

#include "emu6809/boards/board.h"
#include "emu6809/cpu/disassemble.h"
#include "emu6809/debug/calls.h"
#include "emu6809/debug/program.h"

enum {
    TRAP_GUARD = TRAP_BUS << 1, /* a write here is for the fault checks to see */
    TRAP_FRESH = TRAP_BUS << 2, /* nothing has been put here */
    TRAP_UNTIL = TRAP_BUS << 3,
    TRAP_LOG = TRAP_BUS << 4,
    TRAP_BREAK = TRAP_BUS << 5,
    TRAP_STATEMENT = TRAP_BUS << 6,
    TRAP_SEARCH = TRAP_BUS << 7,
};

/* Words by which the runtime tells the monitor what it could only guess. Each counts when its low
 * byte is written, with a high byte of 0 unless that was written first. A real CoCo ignores them.
 */
enum {
    PORT_REFUSAL = 0xFFE2,      /* the start-up code will not run main; the address of why not */
    PORT_FIELDS_ASKED = 0xFFE4, /* the program means to wait for this many fields */
    STATEMENT_PORTS_END = 0xFFE6,
};

/* A read of data or a write, in the cycle that it takes. */
typedef struct {
    bool is_write;
    uint16_t address;
    uint8_t value;
    uint64_t cycle;
} BusAccess;

/* Who is told of what is traced. */
typedef struct {
    void *context;
    void (*instruction)(void *context); /* the one at the PC is about to run */
    void (*access)(void *context, BusAccess access);
} Tracer;

/* Who is asked before the user changes a register or memory. It returns NULL, or why not. */
typedef struct {
    void *context;
    const char *(*allow_change)(void *context); /* or NULL */
} Warden;

typedef struct {
    Arena *arena;
    Board *board;
    GuestProgram *program;
    CallStack stack;
    struct Profile *profile; /* or NULL */
    struct Breaks *breaks;   /* or NULL */
    Tracer tracer, searcher; /* for TRAP_LOG and TRAP_SEARCH */
    Warden warden;
    bool is_replaying;  /* all that it sees has been traced and checked before */
    uint64_t passed_at; /* the run has stopped, or began, at this cycle, and may now go on */

    GuestAddress until;
    const GuestSymbol *present; /* the byte that says which overlay is, or NULL */
    bool has_upper_blocks; /* the program is a 64K CoCo's, and an MMU gives it its upper half */
    AddressRange switched; /* the map's, if this program's start-up code does switch it */
    bool is_on_own_stack;  /* S was last loaded with an address in the program's data */

    /* If the heap lies under the stack: its bounds, and the word that says how much is in use. */
    const GuestSymbol *heap_start, *heap_end, *heap_used;

    uint8_t high_byte;   /* of a word on its way to one of the ports */
    const char *refusal; /* or NULL */

    struct {
        int count;
        uint64_t cycle;
        GuestAddress pc;
    } hidden; /* see monitor_hide_calls */

    /* With STOP_FAULT, STOP_ABORT or STOP_MISSING_ROM: */
    const char *fault;
    GuestAddress fault_pc;
} Monitor;

Monitor *monitor_new(Arena *arena, Board *board, GuestProgram *program);

/* Each changes one bit in one of the CPU's tables of traps. */
void set_traps(uint8_t *traps, AddressRange addresses, uint8_t bit);
void clear_traps(uint8_t *traps, AddressRange addresses, uint8_t bit);

#define ALL_ADDRESSES ((AddressRange){0, ADDRESS_COUNT})

/* The run ends with STOP_UNTIL when the PC next reaches the address. */
void monitor_stop_at(Monitor *monitor, GuestAddress address);

/* Tells the `tracer` of each instruction, or of each read and write of some addresses. */
void monitor_trace_instructions(Monitor *monitor);
void monitor_trace_accesses(Monitor *monitor, AddressRange addresses);

/* overlays.c */

/* The overlay that the CPU now has at an address, or NULL. */
const GuestOverlay *monitor_overlay_at(const Monitor *monitor, uint16_t address);

/* Which of the program's bytes the CPU now has at an address. */
static inline GuestAddress monitor_locate(const Monitor *monitor, uint16_t address)
{
    if (!range_holds(monitor->program->overlaid, address))
        return address;
    return address_in(monitor_overlay_at(monitor, address), address);
}

/* Whether the PC is at an address. One that is in no overlay means whatever is there. */
bool monitor_is_at(const Monitor *monitor, GuestAddress address);
/* Whether a call of an address of the CPU's leads to a function, directly or by its stub. */
bool monitor_leads_to(const Monitor *monitor, uint16_t called, GuestAddress function);
/* Whether an overlay is being brought in. */
bool monitor_is_switching(const Monitor *monitor);
/* Whether the CPU can now read it. Otherwise the next two go by the program's file. */
bool monitor_is_present(const Monitor *monitor, GuestAddress address);
uint8_t monitor_peek(const Monitor *monitor, GuestAddress address);
Disassembly monitor_disassemble(const Monitor *monitor, GuestAddress address);
/* What an address of the CPU's means to a frame, whose overlay may be away. */
GuestAddress frame_locate(const Monitor *monitor, int frame, uint16_t address);

/* monitor.c */

/* Where an image would have the byte that the program expects at an address. */
int monitor_home_of(const Monitor *monitor, uint16_t address);
/* Whether the PC is where an MMU now has other memory than the program was linked to find, though a
 * symbol would seem to name it. */
bool monitor_is_other_code(const Monitor *monitor);

/* Where the program is: at the instruction that failed, or else at the next one. */
GuestAddress monitor_pc(const Monitor *monitor);

/* frames.c */

typedef struct {
    GuestPlace place;
    int depth; /* how many calls of the call stack it is within; inlined ones do not count */
    bool is_interrupted;
} GuestFrame;

/* Where the function stands that is within so many calls of the call stack. */
GuestAddress monitor_pc_at_depth(const Monitor *monitor, int depth);

/* Frames count from 0, the innermost. An inlined call has one, if -g has described it. */
int frame_count(const Monitor *monitor);
GuestFrame frame_at(const Monitor *monitor, int frame);
GuestAddress frame_pc(const Monitor *monitor, int frame);

/* Where inlined calls start, the program is also still at the line that makes them. This takes so
 * many of the innermost as not yet entered, until the program moves. */
void monitor_hide_calls(Monitor *monitor, int count);
int monitor_hidden_calls(const Monitor *monitor);

/* locations.c */

/* Whether optimized code has left any of these bytes other than the source would have them now. */
bool monitor_is_stale(const Monitor *monitor, AddressRange bytes);

#endif

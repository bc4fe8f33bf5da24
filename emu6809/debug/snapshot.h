/* A copy of what a monitor has learnt from the run so far, to go with one of its board.
 *
 * It leaves out which addresses have been written. A run that goes back is thus a little more
 * lenient about running memory that was never loaded, and never less. */
#ifndef EMU6809_DEBUG_SNAPSHOT_H
#define EMU6809_DEBUG_SNAPSHOT_H

#include "emu6809/debug/monitor.h"

typedef struct {
    const OpenCall *calls;
    int depth, earlier_depth;
    uint16_t stack_floor;
    bool is_on_own_stack;
    uint8_t high_byte;
    const char *refusal, *fault;
    GuestAddress fault_pc;
} MonitorSnapshot;

MonitorSnapshot monitor_save(Arena *arena, const Monitor *monitor);
void monitor_restore(Monitor *monitor, const MonitorSnapshot *snapshot);

#endif

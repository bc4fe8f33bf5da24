/* Copies a monitor's state, and only so much of its call stack as is in use. */
#include "emu6809/debug/snapshot.h"

#include <string.h>

#include "support/number.h"

/* A fault may yet put the stack back to its earlier depth. */
static size_t calls_size(int depth, int earlier_depth)
{
    return larger(depth, earlier_depth) * sizeof(OpenCall);
}

MonitorSnapshot monitor_save(Arena *arena, const Monitor *monitor)
{
    const CallStack *stack = &monitor->stack;
    return (MonitorSnapshot){
        .calls = arena_copy(arena, stack->calls, calls_size(stack->depth, stack->earlier_depth)),
        .depth = stack->depth,
        .earlier_depth = stack->earlier_depth,
        .stack_floor = monitor->board->cpu.observer.stack_floor,
        .is_on_own_stack = monitor->is_on_own_stack,
        .high_byte = monitor->high_byte,
        .refusal = monitor->refusal,
        .fault = monitor->fault,
        .fault_pc = monitor->fault_pc,
    };
}

void monitor_restore(Monitor *monitor, const MonitorSnapshot *snapshot)
{
    CallStack *stack = &monitor->stack;
    memcpy(stack->calls, snapshot->calls, calls_size(snapshot->depth, snapshot->earlier_depth));
    stack->depth = snapshot->depth;
    stack->earlier_depth = snapshot->earlier_depth;
    monitor->board->cpu.observer.stack_floor = snapshot->stack_floor;
    monitor->is_on_own_stack = snapshot->is_on_own_stack;
    monitor->high_byte = snapshot->high_byte;
    monitor->refusal = snapshot->refusal;
    monitor->fault = snapshot->fault;
    monitor->fault_pc = snapshot->fault_pc;
    monitor->passed_at = NEVER;
}

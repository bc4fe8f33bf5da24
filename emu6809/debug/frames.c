/* The frames that the user sees: those of the call stack, each after the calls that are inlined
 * where it stands. */
#include <assert.h>

#include "emu6809/debug/monitor.h"
#include "support/number.h"

GuestAddress monitor_pc_at_depth(const Monitor *monitor, int depth)
{
    return depth < monitor->stack.depth ? monitor->stack.calls[depth].site : monitor_pc(monitor);
}

void monitor_hide_calls(Monitor *monitor, int count)
{
    monitor->hidden.count =
        smaller(count, program_calls_starting(monitor->program, monitor_pc(monitor)));
    monitor->hidden.cycle = monitor->board->cpu.cycles;
    monitor->hidden.pc = monitor_pc(monitor);
}

int monitor_hidden_calls(const Monitor *monitor)
{
    bool is_current = monitor->hidden.cycle == monitor->board->cpu.cycles &&
                      monitor->hidden.pc == monitor_pc(monitor);
    return is_current ? monitor->hidden.count : 0;
}

static int hidden_at_depth(const Monitor *monitor, int depth)
{
    return depth == monitor->stack.depth ? monitor_hidden_calls(monitor) : 0;
}

static int frames_at_depth(const Monitor *monitor, int depth)
{
    const GuestBody *body = monitor->program->body_at[monitor_pc_at_depth(monitor, depth)];
    return 1 + (body ? body->depth - hidden_at_depth(monitor, depth) : 0);
}

int frame_count(const Monitor *monitor)
{
    if (!monitor->program->inlined.count)
        return monitor->stack.depth + 1;
    int count = 0;
    for (int depth = 0; depth <= monitor->stack.depth; depth++)
        count += frames_at_depth(monitor, depth);
    return count;
}

GuestFrame frame_at(const Monitor *monitor, int frame)
{
    int depth = monitor->stack.depth;
    if (!monitor->program->inlined.count) {
        depth -= frame;
        frame = 0;
    }
    assert(frame >= 0 && depth >= 0);
    for (; frame >= frames_at_depth(monitor, depth); depth--) {
        assert(depth > 0);
        frame -= frames_at_depth(monitor, depth);
    }
    bool is_interrupted = depth < monitor->stack.depth && monitor->stack.calls[depth].is_interrupt;
    return (GuestFrame){program_place(monitor->program, monitor_pc_at_depth(monitor, depth),
                                      frame + hidden_at_depth(monitor, depth)),
                        depth, is_interrupted && frame == 0};
}

GuestAddress frame_pc(const Monitor *monitor, int frame)
{
    return frame_at(monitor, frame).place.address;
}

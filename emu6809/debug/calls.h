/* The shadow call stack: the calls and interrupts that have not yet returned.
 *
 * 6809 code has no frame pointer to walk, so calls are noted as they happen. A frame lives as long
 * as S is at or below its return address. That one rule covers RTS, RTI, `puls pc`, a return
 * through a register and longjmp; a tail call simply goes on in its caller's frame.
 *
 * A function of an overlay returns into the runtime, which puts the true return address back in its
 * place. The frame lives on until that too has been used. */
#ifndef EMU6809_DEBUG_CALLS_H
#define EMU6809_DEBUG_CALLS_H

#include "emu6809/debug/program.h"

typedef struct {
    GuestAddress site;   /* the calling or the interrupted instruction */
    uint16_t s;          /* at the callee's first instruction */
    Registers registers; /* likewise */
    uint16_t interrupts; /* among this call and those that it is within */
    bool is_interrupt;
} OpenCall;

typedef struct {
    /* Outermost first; `s` falls from each to the next. */
    OpenCall calls[ADDRESS_COUNT];
    int depth;
    int earlier_depth; /* before the last step that was not plain */
    int way_back;      /* the address in the runtime that overlays return to, or -1 */
} CallStack;

/* How many of the outermost calls are interrupts. */
static inline int calls_interrupts(const CallStack *stack, int depth)
{
    return depth ? stack->calls[depth - 1].interrupts : 0;
}

static inline void calls_follow(CallStack *stack, const Cpu *cpu, StepKind kind, GuestAddress site)
{
    bool enters = kind == STEP_CALL || kind == STEP_INTERRUPT;
    stack->earlier_depth = stack->depth;
    if (!enters && kind != STEP_RETURN)
        return;
    int least_live = cpu->registers.s + 2 * enters; /* above a return address just pushed */
    if ((enters ? cpu->step_pc : cpu->registers.pc) == stack->way_back)
        least_live -= 2 - enters;
    while (stack->depth && stack->calls[stack->depth - 1].s < least_live)
        stack->depth--;
    if (!enters)
        return;
    bool is_interrupt = kind == STEP_INTERRUPT;
    int interrupts = calls_interrupts(stack, stack->depth) + is_interrupt;
    stack->calls[stack->depth++] =
        (OpenCall){site, cpu->registers.s, cpu->registers, interrupts, is_interrupt};
}

#endif

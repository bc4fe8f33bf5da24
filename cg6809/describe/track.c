/* Names the bytes of values, and notes where selection puts them. */
#include "cg6809/describe/track.h"

#include "cg6809/low/prepare.h"

static bool may_write_variables(const LowFunction *low, const Instruction *instruction)
{
    if (instruction->op == LOW_STORE || instruction->op == LOW_UPDATE)
        return instruction->address.area != &low->outgoing;
    bool runs_more =
        instruction->op == LOW_CALL || instruction->op == LOW_ASM || instruction->op == LOW_BLOCK;
    return runs_more && !instruction->transfer->only_computes;
}

void track_effects(LowFunction *low)
{
    for (int b = 0; low->tracker && b < low->blocks.count; b++) {
        int writes = 0;
        EACH(i, &low->blocks.items[b]->instructions) {
            Instruction *instruction = low->blocks.items[b]->instructions.items[i];
            instruction->writes_before = writes;
            writes += may_write_variables(low, instruction);
        }
    }
}

/* An instruction that has crossed a write would show memory of another moment than its line's. */
static void find_moved(const LowFunction *low, const LowBlock *block)
{
    int writes = 0;
    bool is_half_stored = false; /* a sum, whose chain has a store in it */
    EACH(i, &block->instructions) {
        Instruction *instruction = block->instructions.items[i];
        is_half_stored &= instruction->takes_carry;
        instruction->is_moved = instruction->writes_before != writes || is_half_stored;
        is_half_stored |= instruction->op == LOW_STORE && instruction->gives_carry;
        writes += may_write_variables(low, instruction);
    }
}

static void name_copy(const Tracker *tracker, const Instruction *copy)
{
    if (copy->result.high)
        tracker->names[copy->result.high] = tracker->names[copy->left.high];
    tracker->names[copy->result.low] = tracker->names[copy->left.low];
}

/* A phi is two copies. The first has a variable with several definitions, which has the name of
 * its source until the phi's block starts, and from there on that of the phi. */
static void name_results(const Tracker *tracker, Instruction *instruction)
{
    const Byte *names = tracker->names;
    Word *results[MOST_WORDS];
    int count = instruction_results(instruction, results);
    if (instruction->op == LOW_MOVE && !instruction->is_phi_copy)
        name_copy(tracker, instruction);
    instruction->names = NEW_ARRAY(tracker->low->arena, Word, count);
    for (int i = 0; i < count; i++) {
        bool is_phi_input = instruction->is_phi_copy && !instruction->starts_phi;
        Word named = is_phi_input ? instruction->left : *results[i];
        instruction->names[i] = (Word){names[named.high], names[named.low]};
    }
}

static void name_live_bytes(const Tracker *tracker, LowBlock *block)
{
    EACH(i, &block->instructions) {
        const Instruction *copy = block->instructions.items[i];
        if (copy->starts_phi) {
            tracker->names[copy->left.high] = copy->result.high;
            tracker->names[copy->left.low] = copy->result.low;
        }
    }
    EACH_BIT(byte, block->live_in)
        PUSH(tracker->low->arena, &block->namings, (Naming){(Byte)byte, tracker->names[byte]});
}

/* The blocks are in reverse postorder, so a definition comes before its uses. */
void track_names(LowFunction *low)
{
    Tracker *tracker = low->tracker;
    if (!tracker)
        return;
    tracker->names = NEW_ARRAY(low->arena, Byte, byte_count(low));
    tracker->current = NEW_ARRAY(low->arena, Byte, byte_count(low));
    for (int byte = 0; byte < byte_count(low); byte++)
        tracker->names[byte] = (Byte)byte;
    EACH(i, &low->parameters)
        PUSH(low->arena, &tracker->arrived, low->parameters.items[i]);
    find_liveness(low);
    EACH(b, &low->blocks) {
        LowBlock *block = low->blocks.items[b];
        name_live_bytes(tracker, block);
        EACH(i, &block->instructions)
            name_results(tracker, block->instructions.items[i]);
    }
}

static TrackedRun *tracked_run(Tracker *tracker, int id)
{
    while (tracker->runs.count <= id)
        PUSH(tracker->low->arena, &tracker->runs, (TrackedRun){0});
    return &tracker->runs.items[id];
}

static void add_cells(const Tracker *tracker, const State *state, Holders *holders)
{
    for (int cell = 0; cell < CACHE_CELLS && !state->stepped; cell++)
        if (is_variable_byte(state->held[cell]) && tracker->current[state->held[cell]])
            PUSH(tracker->low->arena, holders,
                 (Holder){NULL, cell, tracker->current[state->held[cell]]});
}

static void add_home(const Tracker *tracker, const State *state, Byte byte, Holders *holders)
{
    const LowVariable *variable = variable_of(tracker->low, byte);
    bool is_saved = variable->kind == VARIABLE_PLAIN && tracker->current[byte];
    for (int cell = 0; cell < CACHE_CELLS; cell++)
        is_saved &= state->held[cell] != byte || !(state->dirty >> cell & 1);
    if (is_saved)
        PUSH(tracker->low->arena, holders,
             (Holder){variable->home, variable->size == 2 && byte % 2, tracker->current[byte]});
}

static void add_all_homes(const Tracker *tracker, const State *state, Holders *holders)
{
    EACH(i, &tracker->named)
        add_home(tracker, state, tracker->named.items[i], holders);
}

static void set_name(Tracker *tracker, Byte byte, Byte name)
{
    if (name && !has_byte(&tracker->named, byte))
        PUSH(tracker->low->arena, &tracker->named, byte);
    tracker->current[byte] = name;
}

void track_block(const LowFunction *low, const LowBlock *block, const State *contract)
{
    Tracker *tracker = low->tracker;
    if (!tracker)
        return;
    find_moved(low, block);
    while (tracker->named.count)
        tracker->current[POP(&tracker->named)] = NO_BYTE;
    EACH(i, &block->namings)
        if (bitset_has(block->live_in, (int)block->namings.items[i].holder))
            set_name(tracker, block->namings.items[i].holder, block->namings.items[i].name);
    Holders *holders = &tracked_run(tracker, block->id)->at_start;
    add_cells(tracker, contract, holders);
    add_all_homes(tracker, contract, holders);
}

/* Nothing says that a byte which is never read has been computed. */
static void name_result(Tracker *tracker, const Instruction *instruction, Byte byte, Byte name)
{
    if (byte)
        set_name(tracker, byte, has_byte(&instruction->unused, byte) ? NO_BYTE : name);
}

/* An argument on the stack stays there after it is loaded. */
static void add_argument(const Tracker *tracker, const Instruction *load, Holders *holders)
{
    const LowFunction *low = tracker->low;
    const Address *source =
        load->op == LOW_LAZY ? &variable_of(low, load->result.low)->source : &load->address;
    if (source->area != &low->incoming || source->base.low || source->index.low)
        return;
    Word name = load->names[0];
    if (name.high)
        PUSH(low->arena, holders, (Holder){source->area, source->offset, name.high});
    PUSH(low->arena, holders, (Holder){source->area, source->offset + !!name.high, name.low});
}

static void add_results(Tracker *tracker, Instruction *instruction, const State *after,
                        Holders *holders)
{
    Word *results[MOST_WORDS];
    EACH(i, &instruction->dying)
        tracker->current[instruction->dying.items[i]] = NO_BYTE;
    for (int i = instruction_results(instruction, results); i--;) {
        Word name = instruction->names ? instruction->names[i] : NO_WORD;
        name_result(tracker, instruction, results[i]->high, name.high);
        name_result(tracker, instruction, results[i]->low, name.low);
        if (results[i]->high)
            add_home(tracker, after, results[i]->high, holders);
        add_home(tracker, after, results[i]->low, holders);
    }
}

void track_instruction(const LowFunction *low, const LowBlock *block, Instruction *instruction,
                       const State *after, int end)
{
    Tracker *tracker = low->tracker;
    if (!tracker)
        return;
    TrackedStep step = {end, instruction, .is_edge = false};
    if (instruction->op < LOW_JUMP) {
        add_results(tracker, instruction, after, &step.after);
        add_cells(tracker, after, &step.after);
    }
    if (instruction->op == LOW_LOAD || instruction->op == LOW_LAZY)
        add_argument(tracker, instruction, &step.after);
    if (instruction->op == LOW_CALL || instruction->op == LOW_ASM)
        add_all_homes(tracker, after, &step.after);
    TrackedRun *run = tracked_run(tracker, block->id);
    PUSH(low->arena, &run->steps, step);
}

void track_edge(const LowFunction *low, const LowBlock *from, const Run *edge)
{
    if (!low->tracker)
        return;
    TrackedRun *run = tracked_run(low->tracker, edge->id);
    PUSH(low->arena, &run->steps,
         (TrackedStep){edge->code.count, terminator_of(from), .is_edge = true});
}

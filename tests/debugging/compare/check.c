/* Runs the plain build, and tries each look at every moment that it might be of. */
#include <string.h>

#include "emu6809/session/load.h"
#include "tests/debugging/compare/watch.h"

/* A loop may leave its pointer so many bytes outside its array. */
enum { POINTER_SLACK = 16 };

typedef struct {
    Look *look;
    const GuestProgram *program; /* that it is of */
} Claim;
typedef VECTOR(Claim) Claims;

typedef struct {
    Watched plain;
    Map claims; /* by function, and by line unless that is 0 */
    Map locals; /* a GuestVariableVector, by where its frame stands */
    Map globals;
    Claims **by_line, **by_function; /* by GuestAddress, once it has been reached */
    uint64_t written_at[ADDRESS_COUNT];
    uint64_t called_at[ADDRESS_COUNT]; /* by depth */
    int depth;
    GuestAddress last;
    bool has_written;
} Checker;

static Claims *claims_on(Checker *checker, const char *function, int line)
{
    Arena *arena = checker->plain.view.arena;
    const char *key = arena_printf(arena, "%s %d", function, line);
    if (!map_get(&checker->claims, key))
        map_put(arena, &checker->claims, key, NEW(arena, Claims));
    return map_get(&checker->claims, key);
}

/* A variable as it is seen, and where the plain build has it. */
typedef struct {
    const Checker *checker;
    const GuestProgram *program;
    const Seen *seen;
    uint16_t address;
    uint64_t born; /* bytes that were written before this have no value yet */
} Pair;

static bool is_comparable(const Pair *pair, int offset)
{
    return (!pair->seen->is_known || pair->seen->is_known[offset]) &&
           pair->checker->written_at[(uint16_t)(pair->address + offset)] >= pair->born;
}

static bool is_same_place(const Pair *pair, int truth, int shown, int symbol_at)
{
    const GuestSymbol *symbol = pair->checker->plain.view.monitor->program->symbol_at[symbol_at];
    const GuestSymbol *twin = symbol ? program_symbol(pair->program, symbol->name) : NULL;
    if (!twin || !symbol->size || strchr(symbol->name, '.'))
        return symbol_at == truth;
    return shown - twin->address == truth - symbol->address;
}

/* The builds have different addresses. A pointer into the stack or a string is taken on trust. */
static bool is_same_pointer(const Pair *pair, int offset)
{
    Board *board = pair->checker->plain.view.monitor->board;
    int truth = board_peek_word(board, pair->address + offset);
    int shown = pair->seen->bytes[offset] << 8 | pair->seen->bytes[offset + 1];
    if (!is_comparable(pair, offset) || !is_comparable(pair, offset + 1))
        return true;
    if (!truth || !shown)
        return truth == shown;
    for (int slack = 0; slack <= POINTER_SLACK; slack++)
        if (is_same_place(pair, truth, shown, (uint16_t)(truth - slack)) ||
            is_same_place(pair, truth, shown, (uint16_t)(truth + slack)))
            return true;
    return false;
}

static bool is_same_bits(const Pair *pair, int first, int count)
{
    Board *board = pair->checker->plain.view.monitor->board;
    for (int offset = first / 8; offset * 8 < first + count; offset++) {
        int differing = pair->seen->bytes[offset] ^ board_peek(board, pair->address + offset);
        for (int bit = 0; differing && bit < 8; bit++)
            if (offset * 8 + bit < first || offset * 8 + bit >= first + count)
                differing &= ~(0x80 >> bit);
        if (differing && is_comparable(pair, offset))
            return false;
    }
    return true;
}

static bool is_same(const Pair *pair, const DataType *type, int offset)
{
    if (is_same_bits(pair, 8 * offset, 8 * type->size) && type->kind != DATA_POINTER)
        return true;
    if (type->kind == DATA_POINTER)
        return is_same_pointer(pair, offset);
    bool is_equal = type->kind == DATA_ARRAY || type->kind == DATA_RECORD;
    for (int i = 0; type->kind == DATA_ARRAY && is_equal && i < data_element_count(type); i++)
        is_equal = is_same(pair, type->target, offset + i * type->target->size);
    for (int i = 0; type->kind == DATA_RECORD && is_equal && i < type->members.count; i++) {
        const DataMember *member = &type->members.items[i];
        if (member->bits)
            is_equal = is_same_bits(pair, 8 * offset + (int)member->value, member->bits);
        else if (member->type)
            is_equal = is_same(pair, member->type, offset + (int)member->value / 8);
    }
    return is_equal;
}

static const GuestVariableVector *locals_at(Checker *checker, int depth)
{
    FrameView *view = &checker->plain.view;
    const CallStack *stack = &view->monitor->stack;
    const int key[] = {monitor_pc_at_depth(view->monitor, depth), stack->calls[depth - 1].s,
                       stack->calls[depth - 1].site};
    GuestVariableVector *locals = map_get_bytes(&checker->locals, key, sizeof key);
    if (!locals) {
        view->frame = stack->depth - depth;
        locals = NEW(view->arena, GuestVariableVector);
        *locals = view_locals(view);
        map_put_bytes(view->arena, &checker->locals, key, sizeof key, locals);
    }
    return locals;
}

static const GuestVariable *twin_of(const GuestVariableVector *locals, const Seen *seen)
{
    EACH(i, locals)
        if (locals->items[i].line == seen->line && strcmp(locals->items[i].name, seen->name) == 0)
            return &locals->items[i];
    return NULL;
}

static bool holds_in_frame(Checker *checker, Claim claim, const SeenFrame *frame, int depth)
{
    const Monitor *monitor = checker->plain.view.monitor;
    const GuestBody *body = monitor->program->body_at[monitor_pc_at_depth(monitor, depth)];
    if (!body || strcmp(body->name, frame->function) != 0)
        return false;
    const GuestVariableVector *locals = locals_at(checker, depth);
    EACH(i, &frame->locals) {
        const Seen *seen = &frame->locals.items[i];
        const GuestVariable *twin = twin_of(locals, seen);
        if (!twin)
            return false;
        bool is_fresh =
            twin->datum.is_local && twin->datum.address < monitor->stack.calls[depth - 1].s;
        Pair pair = {checker, claim.program, seen, twin->datum.address,
                     is_fresh ? checker->called_at[depth] : 0};
        if (twin->datum.in_memory && !is_same(&pair, seen->type, 0))
            return false;
    }
    return true;
}

/* A tail call has left no frame, so the plain build may have more. */
static bool holds(Checker *checker, Claim claim, int depth)
{
    const Look *look = claim.look;
    if (!holds_in_frame(checker, claim, &look->frames.items[0], depth--))
        return false;
    for (int f = 1; f < look->frames.count; f++, depth--) {
        while (depth > 0 && !holds_in_frame(checker, claim, &look->frames.items[f], depth))
            depth--;
        if (depth <= 0)
            return false;
    }
    EACH(i, &look->globals) {
        const Seen *seen = &look->globals.items[i];
        const GuestVariable *twin = map_get(&checker->globals, seen->name);
        if (twin && twin->line == seen->line && twin->datum.in_memory &&
            !is_same(&(Pair){checker, claim.program, seen, twin->datum.address, 0}, seen->type,
                     0)) {
            claim.look->differing = seen->name;
            return false;
        }
    }
    return true;
}

static void try_claims(Checker *checker, Claims *claims, int depth)
{
    for (int i = claims->count - 1; i >= 0; i--) {
        Look *look = claims->items[i].look;
        look->was_compared = true;
        look->is_true = holds(checker, claims->items[i], depth);
        if (look->is_true)
            claims->items[i] = POP(claims);
    }
}

/* What an instruction leaves is also of its own line. */
static void arrive(void *context)
{
    Checker *checker = context;
    const Monitor *monitor = checker->plain.view.monitor;
    const GuestProgram *program = monitor->program;
    GuestAddress pc = monitor_pc(monitor), last = checker->last;
    bool is_same_call = monitor->stack.depth == checker->depth;
    if (monitor->stack.depth > checker->depth)
        checker->called_at[monitor->stack.depth] = monitor->board->cpu.cycles;
    checker->depth = monitor->stack.depth;
    checker->last = pc;
    if (!program->body_at[pc] || !program->line_at[pc] || !checker->depth)
        return;
    if (!checker->by_line[pc]) {
        const char *function = program->body_at[pc]->name;
        checker->by_line[pc] = claims_on(checker, function, program->line_at[pc]->number);
        checker->by_function[pc] = claims_on(checker, function, 0);
    }
    bool is_new_line = checker->by_line[pc] != checker->by_line[last];
    if (checker->has_written || is_new_line || !is_same_call) {
        try_claims(checker, checker->by_line[pc], checker->depth);
        for (int depth = checker->depth; depth > 0; depth--)
            if (checker->by_function[monitor_pc_at_depth(monitor, depth)])
                try_claims(checker, checker->by_function[monitor_pc_at_depth(monitor, depth)],
                           depth);
    }
    if (checker->has_written && is_new_line && is_same_call && checker->by_line[last])
        try_claims(checker, checker->by_line[last], checker->depth);
    checker->has_written = false;
}

static void note_access(void *context, BusAccess access)
{
    Checker *checker = context;
    checker->written_at[access.address] = access.cycle;
    checker->has_written = true;
}

void check_looks(Arena *arena, const char *plain_path, const Looks *looks, int count)
{
    Checker *checker = NEW(arena, Checker);
    checker->plain = watch_file(arena, plain_path, 0, (Tracer){checker, arrive, note_access});
    Monitor *monitor = checker->plain.view.monitor;
    checker->by_line = NEW_ARRAY(arena, Claims *, monitor->program->address_count);
    checker->by_function = NEW_ARRAY(arena, Claims *, monitor->program->address_count);
    EACH(i, &checker->plain.globals)
        map_put(arena, &checker->globals, checker->plain.globals.items[i].name,
                &checker->plain.globals.items[i]);
    for (const Looks *build = looks; build < looks + count; build++)
        EACH(i, &build->looks) {
            Look *look = build->looks.items[i];
            Claims *claims = claims_on(checker, look->frames.items[0].function,
                                       look->is_exact ? look->place.line->number : 0);
            PUSH(arena, claims, (Claim){look, build->program.view.monitor->program});
        }
    run_watched(&checker->plain);
    program_close(monitor->program);
}

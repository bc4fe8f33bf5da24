/* The code generator's steps, in order. Callees go first, so that a call knows where its arguments
 * go and which registers it loses. */
#include "cg6809/cg6809.h"

#include "cg6809/describe/track.h"
#include "cg6809/direct.h"
#include "cg6809/legalize/legalize.h"
#include "cg6809/low/prepare.h"
#include "cg6809/reserve.h"
#include "cg6809/select/select.h"
#include "compiler/ir/analysis/heat.h"
#include "compiler/ir/match.h"

typedef struct {
    const GeneratorOptions *options;
    Arena *arena;
    const Effects *effects;
    const CallGraph *graph;
    Signature **signatures; /* by Symbol.id; each may change until its function has its code */
    Reservations reservations;
    DirectPage direct_page;
    RoutineVector routines;
    SymbolVector small_forms;
} Generator;

static bool is_tested_at_once(const Value *call)
{
    const Value *branch = call->next;
    return branch->op == OP_BRANCH && condition_is_equality(branch->condition) &&
           operand(branch, 0) == call && is_const(operand(branch, 1), 0);
}

/* One test in the callee, where the flags are often right already, then serves for all of them. */
static bool is_mostly_tested(const Function *function, const ValueVector *calls)
{
    int tested = 0;
    EACH(i, calls)
        tested += is_tested_at_once(calls->items[i]);
    return function->result <= IR_I16 && 2 * tested > calls->count;
}

/* A recursive function has callers that are generated before it, so its registers are settled now.
 */
static Signature *choose_signature(const Generator *generator, const Function *function)
{
    const Reservations *reservations = &generator->reservations;
    const CallNode *node = &generator->graph->nodes[function->symbol->id];
    if (!node->is_private || function->calls_setjmp || generator->options->level == LEVEL_NONE)
        return signature_of_function(generator->arena, function);
    Signature *signature = private_signature(generator->arena, function, reservations->ceded,
                                             reservations->asked_to_keep[function->symbol->id]);
    signature->is_free = !node->is_recursive;
    signature->tests_result = is_mostly_tested(function, &node->calls);
    return signature;
}

static Routine *routine_new(Arena *arena, const Function *function)
{
    Routine *routine = NEW(arena, Routine);
    *routine = (Routine){.arena = arena, .symbol = function->symbol};
    routine->slots = NEW_ARRAY(arena, Area, function->slot_count);
    EACH(i, &function->slots) {
        const Slot *slot = function->slots.items[i];
        routine->slots[slot->id] = (Area){.kind = AREA_SLOT, .size = slot->size};
    }
    return routine;
}

static void generate_function(Generator *generator, Function *function)
{
    const Slot *saved_dp = direct_page_add_slot(&generator->direct_page, function);
    Routine *routine = routine_new(generator->arena, function);
    LowFunction low = {.arena = arena_new(),
                       .function = function,
                       .processor = generator->options->processor,
                       .level = function_level(generator->options->level, function),
                       .program_level = generator->options->level,
                       .small_forms = &generator->small_forms,
                       .signature = generator->signatures[function->symbol->id],
                       .reserved = reserved_in(&generator->reservations, function) |
                                   cells_lacked(generator->options->processor),
                       .gets_all_arguments = function->module->is_library ||
                                             symbol_is_private(generator->graph, function->symbol),
                       .slots = routine->slots,
                       .outgoing.kind = AREA_OUTGOING,
                       .incoming.kind = AREA_INCOMING};
    Tracker tracker = {.low = &low};
    if (function->scope && generator->options->debug_variables)
        low.tracker = &tracker;
    expand(function, low.level, low.program_level == LEVEL_SIZE, low.arena);
    low.aliases = aliases_analyze(low.arena, generator->effects, function);
    legalize(&low, generator->signatures);
    track_effects(&low);
    schedule(&low);
    defer_loads(&low);
    sink_steps(&low);
    track_names(&low);
    coalesce(&low);
    link_blocks(&low);
    pair_steps(&low);
    find_liveness(&low);

    direct_page_mark_switches(&generator->direct_page, &low, saved_dp);
    DirectRange direct = direct_page_offer(&generator->direct_page, &low);
    CacheSet written = select_code(&low, routine, generator->options->dump);
    lay_out_frame(&low, routine, written, &direct);
    direct_page_take(&generator->direct_page, function, direct);
    if (low.level != LEVEL_NONE)
        tidy_runs(routine, low.level);
    order_runs(routine, low.processor, low.level);

    PUSH(generator->arena, &generator->routines, routine);
    arena_free(low.arena);
}

static void outline_each_overlay(Generator *generator, Module *module)
{
    RoutineVector left = generator->routines;
    generator->routines = (RoutineVector){0};
    while (left.count) {
        RoutineVector own = {0}, others = {0};
        EACH(i, &left) {
            bool is_own =
                is_same_overlay(left.items[i]->symbol->overlay, left.items[0]->symbol->overlay);
            RoutineVector *group = is_own ? &own : &others;
            PUSH(generator->arena, group, left.items[i]);
        }
        outline(module, &own, generator->options);
        EACH(i, &own)
            PUSH(generator->arena, &generator->routines, own.items[i]);
        left = others;
    }
}

static bool is_in_order(const Routine *routine)
{
    return routine->symbol->function && routine->symbol->function->is_in_order;
}

/* Those that have an order come first, since their assembly may define what any other uses. */
static RoutineVector routines_to_print(const Generator *generator, const Module *module)
{
    const RoutineVector *all = &generator->routines;
    Routine **ordered = NEW_ARRAY(generator->arena, Routine *, module->symbol_count);
    EACH(i, all)
        if (is_in_order(all->items[i]))
            ordered[all->items[i]->symbol->id] = all->items[i];
    RoutineVector routines = {0};
    EACH(i, &module->symbols)
        if (ordered[module->symbols.items[i]->id])
            PUSH(generator->arena, &routines, ordered[module->symbols.items[i]->id]);
    EACH(i, all)
        if (!is_in_order(all->items[i]))
            PUSH(generator->arena, &routines, all->items[i]);
    return routines;
}

static void print_module(const Generator *generator, const Module *module, Buffer *out)
{
    AssemblyPrinter printer = {
        .options = generator->options, .arena = generator->arena, .out = out};
    RoutineVector routines = routines_to_print(generator, module);
    if (generator->options->debug_variables)
        printer.dwarf = dwarf_writer_new(module, generator->options);
    for (int i = 0; printer.dwarf && i < routines.count; i++) {
        mark_entries(routines.items[i]);
        print_files_of_calls(&printer, routines.items[i]);
    }
    EACH(i, &module->symbols)
        if (module->symbols.items[i]->kind == SYMBOL_UNDEFINED)
            print_declaration(&printer, module->symbols.items[i]);
    EACH(i, &module->assembly) {
        buffer_add_string(out, "\n\tsection\t.text\n");
        print_assembly_text(&printer, module->assembly.items[i]);
    }
    EACH(i, &routines)
        print_routine(&printer, routines.items[i]);
    EACH(i, &module->symbols) {
        const Symbol *symbol = module->symbols.items[i];
        if (symbol->kind == SYMBOL_VARIABLE && !generator->direct_page.has_global[symbol->id])
            print_variable(&printer, symbol);
    }
    direct_page_print(&generator->direct_page, &printer);
    if (printer.dwarf)
        dwarf_writer_finish(printer.dwarf, out);
}

void generate_assembly(Module *module, const GeneratorOptions *options, Buffer *out)
{
    Arena *arena = arena_new();
    Generator generator = {
        .options = options,
        .arena = arena,
        .effects = effects_analyze(arena, module),
        .graph = calls_analyze(arena, module),
        .signatures = NEW_ARRAY(arena, Signature *, module->symbol_count),
    };
    generator.reservations = find_reservations(arena, module, generator.graph);
    GeneratorOptions for_page = *options;
    for_page.may_use_direct_page &= !generator.reservations.ceded;
    generator.direct_page = direct_page_plan(arena, module, generator.graph, &for_page);
    EACH_FUNCTION(function, module)
        generator.signatures[function->symbol->id] = choose_signature(&generator, function);
    EACH(i, &generator.graph->order)
        generate_function(&generator, generator.graph->order.items[i]);
    direct_page_fill(&generator.direct_page, arena, &generator.routines);
    share_helpers(module, &generator.routines, &generator.small_forms);
    if (options->level != LEVEL_NONE)
        outline_each_overlay(&generator, module);
    print_module(&generator, module, out);
    arena_free(arena);
}

/* A graph of holders of values, with an edge for each way in which a value may be copied. What
 * befalls a value is carried back along the edges, and each holder changes at most twice.
 *
 * A holder has three levels: its value, what is loaded through that, and all that is loaded through
 * those in turn. So reading the characters of a string from a table does not lose the string. */
#include "compiler/ir/analysis/travels.h"

#include "compiler/ir/analysis/calls.h"
#include "compiler/ir/clone.h"
#include "compiler/ir/match.h"
#include "support/number.h"
#include "support/text.h"

enum { LEVELS = 3 };

/* The functions of the standard libraries that are done with their arguments when they return. The
 * second kind may return one. */
static const char READERS[] =
    "__assert_failed atof atoi atol debug_printf draw_picture draw_text draw_tile eraseobj fopen "
    "fprintf fputs fscanf fwrite make_text_object memcmp memcpy memmove perror printf puts remove "
    "rename scanf set_palette snprintf sprintf sscanf strcasecmp strcat strcmp strcpy strcspn "
    "strftime strlen strncasecmp strncat strncmp strncpy strnlen strspn unpack vfprintf vprintf "
    "vsnprintf vsprintf writeobj ";
static const char FINDERS[] = "memchr strchr strpbrk strrchr strstr ";

typedef struct Level {
    Travel travel;
    VECTOR(struct Level *) sources;
} Level;

typedef struct {
    Level levels[LEVELS];
} Holder;

typedef struct {
    Holder *values, *slots; /* by their ids */
    bool *is_slot_exposed;  /* it is used other than by a load or a store that names it */
    Holder result;
} FunctionHolders;

typedef struct {
    Arena *arena;
    const CallGraph *graph;
    Holder *addresses;          /* by Symbol.id */
    FunctionHolders *functions; /* likewise */
    VECTOR(Level *) changed;
} TravelGraph;

static FunctionHolders *holders_of(const TravelGraph *graph, const Function *function)
{
    return &graph->functions[function->symbol->id];
}

static Holder *operand_holder(const TravelGraph *graph, const Value *user, int index)
{
    const Value *value = operand(user, index);
    if (value->op == OP_ADDRESS)
        return &graph->addresses[value->symbol->id];
    return &holders_of(graph, user->block->function)->values[value->id];
}

static void befall(TravelGraph *graph, Level *level, Travel travel)
{
    Travel *known = &level->travel;
    if (known->is_lost || (!travel.is_lost && is_same_overlay(known->overlay, travel.overlay)))
        return;
    travel.is_lost |= known->overlay != NULL;
    *known = travel;
    PUSH(graph->arena, &graph->changed, level);
}

static void befall_from(TravelGraph *graph, Holder *holder, int first_level, Travel travel)
{
    for (int level = first_level; level < LEVELS; level++)
        befall(graph, &holder->levels[level], travel);
}

static void lose(TravelGraph *graph, Holder *holder, int first_level, Location where)
{
    befall_from(graph, holder, first_level, (Travel){.is_lost = true, .where = where});
}

/* What is so many loads behind `from` may come to be so many behind `to`. */
static void add_edges(TravelGraph *graph, Holder *from, int from_depth, Holder *to, int to_depth)
{
    for (int level = 0; level < LEVELS; level++)
        PUSH(graph->arena, &to->levels[smaller(level + to_depth, LEVELS - 1)].sources,
             &from->levels[smaller(level + from_depth, LEVELS - 1)]);
}

static void copy(TravelGraph *graph, Holder *from, Holder *to)
{
    add_edges(graph, from, 0, to, 0);
}

static void read_library_call(TravelGraph *graph, const Value *call, Holder *result)
{
    const Symbol *callee = call_symbol(call);
    bool is_library = callee && callee->supplier == SUPPLIER_LIBRARY;
    bool finds = is_library && find_word(FINDERS, callee->name) >= 0;
    bool only_reads = finds || (is_library && find_word(READERS, callee->name) >= 0);
    for (int i = 1; i < call->operand_count; i++) {
        lose(graph, operand_holder(graph, call, i), only_reads, call->where);
        if (finds)
            copy(graph, operand_holder(graph, call, i), result);
    }
}

static void read_call(TravelGraph *graph, const Value *call, Holder *result)
{
    const Function *callee = call_target(call);
    if (!callee) {
        read_library_call(graph, call, result);
        return;
    }
    FunctionHolders *holders = holders_of(graph, callee);
    const char *overlay = callee->symbol->overlay;
    bool is_seen = !has_assembly(callee) && (callee->is_variadic || call_matches(call, callee));
    for (int i = 1; i < call->operand_count; i++) {
        Holder *argument = operand_holder(graph, call, i);
        if (is_seen && i <= callee->parameters.count)
            copy(graph, argument, &holders->values[callee->parameters.items[i - 1]->id]);
        else
            lose(graph, argument, 0, call->where);
        if (overlay)
            befall_from(graph, argument, 0, (Travel){overlay, .where = call->where});
    }
    copy(graph, &holders->result, result);
    if (overlay && !is_same_overlay(overlay, call->block->function->symbol->overlay))
        lose(graph, &holders->result, 0, call->where);
}

/* The holder of the plain local that a load or a store names, or NULL. */
static Holder *local_of(const FunctionHolders *holders, const Value *access)
{
    const Value *address = operand(access, 0);
    if (address->op != OP_FRAME || holders->is_slot_exposed[address->slot->id])
        return NULL;
    return &holders->slots[address->slot->id];
}

static void read_access(TravelGraph *graph, const Value *access, Holder *result)
{
    Holder *local = local_of(holders_of(graph, access->block->function), access);
    if (access->op == OP_LOAD && local)
        copy(graph, local, result);
    else if (access->op == OP_LOAD)
        add_edges(graph, operand_holder(graph, access, 0), 1, result, 0);
    else if (local)
        copy(graph, operand_holder(graph, access, 1), local);
    else
        lose(graph, operand_holder(graph, access, 1), 0, access->where);
}

static void read_instruction(TravelGraph *graph, const Value *value)
{
    FunctionHolders *holders = holders_of(graph, value->block->function);
    Holder *result = value->op == OP_RETURN ? &holders->result : &holders->values[value->id];
    switch (value->op) {
    case OP_LOAD:
    case OP_STORE:
        read_access(graph, value, result);
        break;
    case OP_CALL:
        read_call(graph, value, result);
        break;
    case OP_COPY:
        lose(graph, operand_holder(graph, value, 1), 1, value->where);
        break;
    case OP_ASM:
        for (int i = 0; i < value->operand_count; i++)
            lose(graph, operand_holder(graph, value, i), 0, value->where);
        break;
    default:
        for (int i = 0; i < value->operand_count; i++)
            copy(graph, operand_holder(graph, value, i), result);
    }
}

static void add_function(TravelGraph *graph, const Function *function)
{
    FunctionHolders *holders = holders_of(graph, function);
    holders->values = NEW_ARRAY(graph->arena, Holder, function->value_count);
    holders->slots = NEW_ARRAY(graph->arena, Holder, function->slot_count);
    holders->is_slot_exposed = NEW_ARRAY(graph->arena, bool, function->slot_count);
    bool shares_frame = has_assembly(function);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block)
            for (int i = 0; i < value->operand_count; i++) {
                bool is_access = is_address_use(&value->operands[i]);
                if (operand(value, i)->op == OP_FRAME && (shares_frame || !is_access))
                    holders->is_slot_exposed[operand(value, i)->slot->id] = true;
            }
}

/* Code that is always present may run at any time, so it loses the constants that it names. */
static void read_function(TravelGraph *graph, const Function *function)
{
    const Symbol *symbol = function->symbol;
    if (symbol->overlay && graph->graph->nodes[symbol->id].is_open)
        lose(graph, &holders_of(graph, function)->result, 0, symbol->where);
    EACH_BLOCK(block, function)
        EACH_VALUE(value, block) {
            read_instruction(graph, value);
            for (int i = 0; !symbol->overlay && i < value->operand_count; i++)
                if (operand(value, i)->op == OP_ADDRESS)
                    lose(graph, operand_holder(graph, value, i), 0, value->where);
        }
}

static void read_variable(TravelGraph *graph, const Symbol *symbol)
{
    Holder *address = &graph->addresses[symbol->id];
    bool is_named_elsewhere = symbol->is_exported || (symbol->is_kept && !symbol->section);
    if (is_named_elsewhere || !symbol->overlay)
        lose(graph, address, 0, symbol->where);
    EACH(i, &symbol->addresses)
        add_edges(graph, &graph->addresses[symbol->addresses.items[i].symbol->id], 0, address, 1);
}

const Travel *travels_analyze(Arena *arena, Module *module)
{
    TravelGraph graph = {arena, calls_analyze(arena, module),
                         NEW_ARRAY(arena, Holder, module->symbol_count),
                         .functions = NEW_ARRAY(arena, FunctionHolders, module->symbol_count)};
    EACH_FUNCTION(function, module)
        add_function(&graph, function);
    EACH_FUNCTION(function, module)
        read_function(&graph, function);
    EACH(i, &module->symbols)
        if (module->symbols.items[i]->kind == SYMBOL_VARIABLE)
            read_variable(&graph, module->symbols.items[i]);
    while (graph.changed.count) {
        const Level *level = POP(&graph.changed);
        EACH(i, &level->sources)
            befall(&graph, level->sources.items[i], level->travel);
    }
    Travel *travels = NEW_ARRAY(arena, Travel, module->symbol_count);
    for (int id = 0; id < module->symbol_count; id++)
        travels[id] = graph.addresses[id].levels[0].travel;
    return travels;
}

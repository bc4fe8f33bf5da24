/* Variables as a tree that the editor opens a level at a time, and expressions. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "emu6809/debug/arithmetic.h"
#include "emu6809/front/dap/requests.h"
#include "support/command.h"
#include "support/number.h"
#include "support/text.h"

/* Of a value that can be opened, in characters. */
enum { LONGEST_SUMMARY = 120 };

typedef struct {
    GuestVariable variable;
    const char *expression;
} Child;

typedef VECTOR(Child) ChildVector;

int dap_add_holder(Adapter *adapter, Holder holder)
{
    PUSH(adapter->stop, &adapter->holders, holder);
    return adapter->holders.count;
}

static void add_child(FrameView *view, ChildVector *children, const char *name, Datum datum,
                      const char *expression)
{
    PUSH(view->arena, children, (Child){{name, .datum = datum}, expression});
}

static bool has_child(const ChildVector *children, const char *name)
{
    EACH(index, children)
        if (strcmp(children->items[index].variable.name, name) == 0)
            return true;
    return false;
}

/* An editor wants no two with one name, so one that is hidden by an inner one gives its line. */
static ChildVector locals_of(FrameView *view)
{
    GuestVariableVector locals = view_locals(view);
    ChildVector children = {0};
    EACH(index, &locals) {
        Child child = {locals.items[index], locals.items[index].name};
        for (int inner = index + 1; inner < locals.count; inner++)
            if (strcmp(locals.items[inner].name, child.expression) == 0)
                child.variable.name = arena_printf(view->arena, "%s (line %d)", child.expression,
                                                   child.variable.line);
        PUSH(view->arena, &children, child);
    }
    return children;
}

static bool is_users_variable(const GuestSymbol *symbol)
{
    return !symbol->is_code && symbol->size && symbol->name != symbol->label &&
           !strchr(symbol->name, '.');
}

static int by_name(const void *one, const void *other)
{
    return strcmp(((const Child *)one)->variable.name, ((const Child *)other)->variable.name);
}

/* They are looked up from the outermost frame, where no local hides one. */
static ChildVector globals_of(const Adapter *adapter, FrameView *view)
{
    const GuestProgram *program = view->monitor->program;
    FrameView outermost = dap_view(adapter, view->arena, frame_count(adapter->monitor) - 1);
    ChildVector children = {0};
    EACH(index, &program->symbols) {
        const GuestSymbol *symbol = &program->symbols.items[index];
        GuestVariable found;
        if (is_users_variable(symbol) && !has_child(&children, symbol->name) &&
            view_find(&outermost, symbol->name, &found))
            PUSH(view->arena, &children, (Child){found, symbol->name});
    }
    if (children.count)
        qsort(children.items, children.count, sizeof *children.items, by_name);
    return children;
}

static ChildVector registers_of(FrameView *view)
{
    static const char *const names[] = {"PC", "A",  "B", "D", "X", "Y", "U", "S",
                                        "DP", "CC", "E", "F", "W", "V", "MD"};
    enum { OF_A_6809 = 10 };
    int count = view->monitor->board->cpu.registers.is_6309 ? COUNT_OF(names) : OF_A_6809;
    ChildVector children = {0};
    for (int index = 0; index < count; index++) {
        const char *expression = arena_printf(view->arena, "$%s", names[index]), *problem;
        Datum datum;
        if (view_evaluate(view, expression, &datum, &problem))
            add_child(view, &children, names[index], datum, expression);
    }
    return children;
}

/* `prefix` ends with a dot or an arrow. The members of one with no name count as its record's. */
static void add_members(FrameView *view, ChildVector *children, Datum record, const char *prefix)
{
    EACH(index, &record.type->members) {
        const DataMember *member = &record.type->members.items[index];
        if (member->type && member->name)
            add_child(view, children, member->name, datum_member(record, member),
                      arena_printf(view->arena, "%s%s", prefix, member->name));
        else if (member->type)
            add_members(view, children, datum_member(record, member), prefix);
    }
}

/* In parentheses, unless it can do without them before an index or a member. */
static const char *operand(Arena *arena, const char *expression)
{
    bool is_plain = isalpha((unsigned char)*expression) || *expression == '_';
    for (const char *at = expression; *at; at++)
        is_plain &= isalnum((unsigned char)*at) || strchr("_.[]", *at) ||
                    (at[0] == '-' && at[1] == '>') ||
                    (at > expression && at[-1] == '-' && *at == '>');
    return is_plain ? expression : arena_printf(arena, "(%s)", expression);
}

static ChildVector parts_of(FrameView *view, const Holder *holder, AddressRange indices)
{
    Arena *arena = view->arena;
    DatumParser parser = {view, .text = ""};
    ChildVector children = {0};
    const char *whole = operand(arena, holder->expression);
    Datum datum = holder->datum;
    if (datum.type->kind == DATA_RECORD) {
        add_members(view, &children, datum, arena_printf(arena, "%s.", whole));
    } else if (datum.type->kind == DATA_ARRAY) {
        for (int at = indices.start; at < smaller(indices.end, data_element_count(datum.type));
             at++)
            add_child(view, &children, arena_printf(arena, "[%d]", at),
                      element_of(&parser, datum, integer(&parser, at)),
                      arena_printf(arena, "%s[%d]", whole, at));
    } else if (datum.type->target->kind == DATA_RECORD) {
        add_members(view, &children, dereference(&parser, datum),
                    arena_printf(arena, "%s->", whole));
    } else {
        const char *name = arena_printf(arena, "*%s", whole);
        add_child(view, &children, name, dereference(&parser, datum), name);
    }
    return children;
}

static ChildVector children_of(const Adapter *adapter, FrameView *view, const Holder *holder,
                               AddressRange indices)
{
    if (holder->kind == HOLDS_LOCALS)
        return locals_of(view);
    if (holder->kind == HOLDS_GLOBALS)
        return globals_of(adapter, view);
    if (holder->kind == HOLDS_REGISTERS)
        return registers_of(view);
    return parts_of(view, holder, indices);
}

static bool has_parts(const FrameView *view, Datum datum)
{
    if (datum.type->kind == DATA_POINTER)
        return datum.type->target->size && !datum_is_lost(view, datum) && datum_number(view, datum);
    return datum.type->kind == DATA_RECORD || datum.type->kind == DATA_ARRAY;
}

static void write_register(const FrameView *view, Buffer *out, Datum datum)
{
    if (datum.type->kind == DATA_OPAQUE)
        datum_write(view, out, datum, 0);
    else
        buffer_printf(out, "$%0*" PRIX64 " (%" PRId64 ")", 2 * datum.type->size, datum.number,
                      datum.number);
}

static json_t *value_text(Request *request, const FrameView *view, Datum datum)
{
    bool in_hex =
        json_is_true(json_object_get(json_object_get(request->arguments, "format"), "hex"));
    Buffer text = buffer_new(request->arena);
    if (datum.in_register && !in_hex)
        write_register(view, &text, datum);
    else
        datum_write(view, &text, datum, in_hex ? 'x' : 0);
    if (text.size > LONGEST_SUMMARY && text.bytes[0] == '{') {
        text.size = LONGEST_SUMMARY;
        buffer_add_string(&text, "...}");
    }
    return wire_text(text.bytes);
}

/* What memory an editor shows for it: where a pointer or a register points, or else its own. */
static void set_reference(Adapter *adapter, json_t *answer, const FrameView *view, Datum datum)
{
    bool is_address = datum.type->kind == DATA_POINTER || datum.in_register;
    uint16_t address = is_address ? datum_number(view, datum) : datum.address;
    if (is_address ? !datum_is_lost(view, datum) : datum.in_memory)
        json_object_set_new(answer, "memoryReference",
                            dap_reference(adapter, datum_locate(view, datum, address)));
}

/* The view's arena is the stop's, if the program has stopped. */
static void describe_value(Request *request, json_t *answer, const char *value_key,
                           const FrameView *view, const Child *child)
{
    Adapter *adapter = request->adapter;
    Datum datum = child->variable.datum;
    Buffer type = buffer_new(request->arena);
    int reference = 0;
    data_type_write(&type, datum.type, false);
    json_object_set_new(answer, "type", wire_text(type.bytes));
    if (child->variable.is_lost) {
        json_object_set_new(answer, value_key, json_string(OPTIMIZED_OUT));
    } else {
        json_object_set_new(answer, value_key, value_text(request, view, datum));
        set_reference(adapter, answer, view, datum);
        if (view->arena == adapter->stop && has_parts(view, datum))
            reference = dap_add_holder(
                adapter, (Holder){HOLDS_PARTS, view->frame, datum, child->expression});
    }
    json_object_set_new(answer, "variablesReference", json_integer(reference));
    if (reference && datum.type->kind == DATA_ARRAY)
        json_object_set_new(answer, "indexedVariables",
                            json_integer(data_element_count(datum.type)));
}

static bool take_holder(Request *request, Holder *holder)
{
    json_int_t reference = 0;
    if (!dap_unpack(request, request->arguments, "{sI}", "variablesReference", &reference))
        return false;
    if (reference < 1 || reference > request->adapter->holders.count)
        return dap_refuse(request, "Those variables are not of this stop.");
    *holder = request->adapter->holders.items[reference - 1];
    return true;
}

void serve_variables(Request *request)
{
    Adapter *adapter = request->adapter;
    Holder holder = {0};
    json_int_t first = 0, count = 0;
    const char *filter = "";
    if (!take_holder(request, &holder) ||
        !dap_unpack(request, request->arguments, "{s?I s?I s?s}", "start", &first, "count", &count,
                    "filter", &filter))
        return;
    bool is_array = holder.kind == HOLDS_PARTS && holder.datum.type->kind == DATA_ARRAY;
    int start = (int)clamp(first, 0, ADDRESS_COUNT);
    int end = start + (int)(count > 0 ? lesser(count, ADDRESS_COUNT) : ADDRESS_COUNT);
    FrameView view = dap_view(adapter, adapter->stop, holder.frame);
    ChildVector children = {0};
    if (strcmp(filter, is_array ? "named" : "indexed") != 0)
        children = children_of(adapter, &view, &holder, (AddressRange){start, end});
    json_t *answers = json_array();
    EACH(index, &children) {
        const Child *child = &children.items[index];
        json_t *answer = json_pack("{so so}", "name", wire_text(child->variable.name),
                                   "evaluateName", wire_text(child->expression));
        describe_value(request, answer, "value", &view, child);
        json_array_append_new(answers, answer);
    }
    json_object_set_new(request->body, "variables", answers);
}

/* The variable that "variablesReference" and "name" pick out, and the view that it is in. */
static bool take_child(Request *request, FrameView *view, Child *found)
{
    Adapter *adapter = request->adapter;
    Holder holder = {0};
    const char *name = "";
    if (!take_holder(request, &holder) ||
        !dap_unpack(request, request->arguments, "{ss}", "name", &name))
        return false;
    const char *digits = name + (*name == '[');
    int element = (int)clamp(
        parse_decimal(arena_copy(request->arena, digits, strcspn(digits, "]"))), 0, ADDRESS_COUNT);
    *view = dap_view(adapter, adapter->stop, holder.frame);
    ChildVector children =
        children_of(adapter, view, &holder, (AddressRange){element, element + 1});
    EACH(index, &children) {
        *found = children.items[index];
        if (strcmp(found->variable.name, name) != 0)
            continue;
        if (holder.kind == HOLDS_GLOBALS)
            view->frame = frame_count(adapter->monitor) - 1;
        return !found->variable.is_lost || dap_refuse(request, "It has been optimized out.");
    }
    return dap_refuse(request, "There is no variable \"%s\" there.", name);
}

/* The expression under a key, in the request's frame. */
static bool take_expression(Request *request, const char *key, FrameView *view, Child *found)
{
    Adapter *adapter = request->adapter;
    const char *text = "", *problem;
    int frame = 0;
    if (!dap_take_frame(request, &frame) ||
        !dap_unpack(request, request->arguments, "{ss}", key, &text))
        return false;
    *view = dap_view(adapter, adapter->state == ADAPTER_STOPPED ? adapter->stop : request->arena,
                     frame);
    *found = (Child){.expression = arena_string(view->arena, text)};
    return view_evaluate_place(view, text, &found->variable.datum, &problem) ||
           dap_refuse(request, "%s", problem);
}

static void set_child(Request *request, FrameView *view, Child *child)
{
    DatumParser parser = {view, .text = ""};
    const char *text = "";
    Datum value;
    if (!dap_unpack(request, request->arguments, "{ss}", "value", &text))
        return;
    Datum *place = &child->variable.datum;
    if (view_evaluate(view, text, &value, &parser.problem))
        value = assign(&parser, *place, value);
    if (parser.problem) {
        dap_refuse(request, "%s", parser.problem);
        return;
    }
    place->number = datum_number(view, value);
    describe_value(request, request->body, "value", view, child);
}

void serve_set_variable(Request *request)
{
    FrameView view;
    Child child;
    if (take_child(request, &view, &child))
        set_child(request, &view, &child);
}

void serve_set_expression(Request *request)
{
    FrameView view;
    Child child;
    if (take_expression(request, "expression", &view, &child))
        set_child(request, &view, &child);
}

/* An editor works these out by itself, of whatever is under the mouse or in a list. */
static bool must_not_change(const Request *request)
{
    const char *context = json_string_value(json_object_get(request->arguments, "context"));
    return context && find_word("hover watch ", context) >= 0;
}

void serve_evaluate(Request *request)
{
    History *history = request->adapter->history;
    FrameView view;
    Child child;
    if (must_not_change(request))
        history->refusal = "An expression here cannot set anything.";
    if (take_expression(request, "expression", &view, &child))
        describe_value(request, request->body, "result", &view, &child);
    history->refusal = NULL;
}

/* Why something cannot be watched is an answer, and no failure. */
void serve_data_breakpoint_info(Request *request)
{
    FrameView view;
    Child child;
    bool is_held = json_integer_value(json_object_get(request->arguments, "variablesReference"));
    bool is_found = is_held ? take_child(request, &view, &child)
                            : take_expression(request, "name", &view, &child);
    if (is_found && child.variable.datum.in_memory && child.variable.datum.type->size) {
        int outside = frame_count(request->adapter->monitor) - 1 - view.frame;
        const char *identity = arena_printf(request->arena, "%d:%s", outside, child.expression);
        json_object_update_new(
            request->body, json_pack("{so so s[s]}", "dataId", wire_text(identity), "description",
                                     wire_text(child.expression), "accessTypes", "write"));
        return;
    }
    dap_refuse(request, "Only what is in memory can be watched.");
    json_object_update_new(
        request->body, json_pack("{sn so}", "dataId", "description", wire_text(request->problem)));
    request->problem = NULL;
}

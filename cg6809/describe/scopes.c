/* The entries of a function: its blocks and inlined calls with the ranges of their code, and its
 * variables with lists of where they are. */
#include <string.h>

#include "cg6809/describe/locate.h"
#include "cg6809/describe/writer.h"

/* The code from one landmark up to another. */
typedef struct {
    int first, end;
    const Whereabouts *place;
} Stretch;
typedef VECTOR(Stretch) Stretches;

typedef struct ScopeCode {
    const DebugScope *scope;
    Stretches stretches;
    IntVector entries; /* landmarks */
    VECTOR(struct ScopeCode *) inner;
} ScopeCode;

typedef struct {
    DwarfWriter *writer;
    const Routine *routine;
    const Landmark *landmarks;
    Map scopes;    /* a ScopeCode, by DebugScope */
    Map variables; /* Stretches, by Slot */
    Stretches stale;
} Survey;

static void extend(Arena *arena, Stretches *stretches, int landmark, const Whereabouts *place)
{
    if (stretches->count && LAST(stretches).end == landmark && LAST(stretches).place == place)
        LAST(stretches).end++;
    else
        PUSH(arena, stretches, (Stretch){landmark, landmark + 1, place});
}

static ScopeCode *code_of(Survey *survey, const DebugScope *scope)
{
    Arena *arena = survey->writer->arena;
    ScopeCode *code = map_get_bytes(&survey->scopes, &scope, sizeof scope);
    if (code)
        return code;
    code = NEW(arena, ScopeCode);
    code->scope = scope;
    map_put_bytes(arena, &survey->scopes, &scope, sizeof scope, code);
    if (scope->parent) {
        ScopeCode *outer = code_of(survey, scope->parent);
        PUSH(arena, &outer->inner, code);
    }
    return code;
}

static Stretches *stretches_of(Survey *survey, const Slot *variable)
{
    Stretches *stretches = map_get_bytes(&survey->variables, &variable, sizeof variable);
    if (!stretches) {
        stretches = NEW(survey->writer->arena, Stretches);
        map_put_bytes(survey->writer->arena, &survey->variables, &variable, sizeof variable,
                      stretches);
    }
    return stretches;
}

static void note_landmark(Survey *survey, int index)
{
    Arena *arena = survey->writer->arena;
    const Sight *sight = survey->landmarks[index].sight;
    bool is_entered = sight->entered;
    for (const DebugScope *scope = sight->scope; scope; scope = scope->parent) {
        ScopeCode *code = code_of(survey, scope);
        extend(arena, &code->stretches, index, NULL);
        if (is_entered)
            PUSH(arena, &code->entries, index);
        is_entered &= scope != sight->entered;
    }
    EACH(i, &sight->sightings)
        extend(arena, stretches_of(survey, sight->sightings.items[i].variable), index,
               sight->sightings.items[i].place);
    if (sight->stale)
        extend(arena, &survey->stale, index, sight->stale);
}

/* A list of ranges, or with their places of locations. */
static void add_list(const Survey *survey, int name, const Stretches *stretches)
{
    DwarfWriter *writer = survey->writer;
    Buffer *out = name == DW_AT_ranges ? &writer->ranges : &writer->locations;
    buffer_printf(add_attribute(writer, name, DW_FORM_sec_offset), "\tfqb\t.Ldebug_list.%d\n",
                  writer->labels);
    buffer_printf(out, ".Ldebug_list.%d\n", writer->labels++);
    EACH(i, stretches) {
        Stretch stretch = stretches->items[i];
        buffer_printf(out, "\tfqb\t%s,%s\n", survey->landmarks[stretch.first].address,
                      survey->landmarks[stretch.end].address);
        if (stretch.place)
            buffer_printf(out, "\tfdb\t%d\n%s", stretch.place->size, stretch.place->text);
    }
    buffer_add_string(out, "\tfqb\t0,0\n");
}

static void add_fixed_place(const Survey *survey, const Slot *variable)
{
    const Function *function = survey->routine->symbol->function;
    Arena *arena = survey->writer->arena;
    EACH(i, &function->slots) {
        if (function->slots.items[i] != variable || variable->is_stale)
            continue;
        Buffer bytes = buffer_new(arena), text = buffer_new(arena);
        buffer_add_byte(&bytes, DW_OP_fbreg);
        buffer_add_leb128(
            &bytes, frame_offset(survey->routine, &survey->routine->slots[variable->id]), true);
        if (variable->debug->is_indirect)
            buffer_add_word(&bytes, DW_OP_deref_size << 8 | IR_I16);
        for (size_t b = 0; b < bytes.size; b++)
            buffer_printf(&text, "\tfcb\t%d\n", (uint8_t)bytes.bytes[b]);
        add_location(survey->writer, &(Whereabouts){text.bytes, (int)bytes.size, 0});
    }
}

static void write_variable(Survey *survey, const Slot *variable)
{
    DwarfWriter *writer = survey->writer;
    begin_entry(writer, variable->debug->is_parameter ? DW_TAG_formal_parameter : DW_TAG_variable,
                false);
    add_entity(writer, variable->debug);
    if (stretches_of(survey, variable)->count)
        add_list(survey, DW_AT_location, stretches_of(survey, variable));
    else if (has_fixed_slots(survey->routine->symbol->function, writer->options->level))
        add_fixed_place(survey, variable);
    end_entry(writer);
}

static void add_address(const Survey *survey, int name, const char *address)
{
    buffer_printf(add_attribute(survey->writer, name, DW_FORM_addr), "\tfqb\t%s\n", address);
}

static int origin_number(DwarfWriter *writer, const DebugEntity *function)
{
    EACH(i, &writer->origins)
        if (writer->origins.items[i] == function)
            return i;
    PUSH(writer->arena, &writer->origins, function);
    return writer->origins.count - 1;
}

static void add_call(const Survey *survey, const ScopeCode *code)
{
    DwarfWriter *writer = survey->writer;
    Location call = code->scope->call;
    const int *file = call.source ? map_get(&writer->files, call.source->name) : NULL;
    buffer_printf(add_attribute(writer, DW_AT_abstract_origin, DW_FORM_ref4),
                  "\tfqb\t.Ldebug_origin.%d-.Ldebug_info\n",
                  origin_number(writer, code->scope->function));
    if (file) {
        add_number_attribute(writer, DW_AT_call_file, *file);
        add_number_attribute(writer, DW_AT_call_line, call.line);
    }
    if (code->entries.count)
        add_address(survey, DW_AT_entry_pc, survey->landmarks[code->entries.items[0]].address);
}

static void write_further_entries(const Survey *survey, const ScopeCode *code)
{
    for (int i = 1; code->scope->function && i < code->entries.count; i++) {
        begin_entry(survey->writer, DW_TAG_label, false);
        add_address(survey, DW_AT_low_pc, survey->landmarks[code->entries.items[i]].address);
        end_entry(survey->writer);
    }
}

static bool has_contents(const Survey *survey, const ScopeCode *code)
{
    bool has_any = code->scope->variables.count ||
                   (code->scope->function && code->scope->parent && code->entries.count > 1) ||
                   (code->scope->function && has_statics(survey->writer, code->scope->function));
    EACH(i, &code->inner)
        has_any |=
            code->inner.items[i]->scope->function || has_contents(survey, code->inner.items[i]);
    return has_any;
}

static void write_scope(Survey *survey, const ScopeCode *code);

static void write_contents(Survey *survey, const ScopeCode *code)
{
    EACH(i, &code->scope->variables)
        write_variable(survey, code->scope->variables.items[i]);
    if (code->scope->function)
        write_statics(survey->writer, code->scope->function);
    EACH(i, &code->inner)
        write_scope(survey, code->inner.items[i]);
}

/* A block without variables has no entry of its own. */
static void write_scope(Survey *survey, const ScopeCode *code)
{
    DwarfWriter *writer = survey->writer;
    const DebugScope *scope = code->scope;
    if (!scope->function && !scope->variables.count) {
        write_contents(survey, code);
        return;
    }
    bool has_children = has_contents(survey, code);
    begin_entry(writer, scope->function ? DW_TAG_inlined_subroutine : DW_TAG_lexical_block,
                has_children);
    if (scope->function)
        add_call(survey, code);
    add_list(survey, DW_AT_ranges, &code->stretches);
    end_entry(writer);
    write_further_entries(survey, code);
    write_contents(survey, code);
    if (has_children)
        end_children(writer);
}

void write_subprogram(DwarfWriter *writer, const Subprogram *subprogram)
{
    const Symbol *symbol = subprogram->routine->symbol;
    Survey survey = {writer, subprogram->routine, .landmarks = subprogram->landmarks.items};
    for (int i = 0; i < subprogram->landmarks.count - 1; i++)
        if (survey.landmarks[i].sight)
            note_landmark(&survey, i);
    const ScopeCode *body = code_of(&survey, symbol->function->scope);
    bool has_children = survey.stale.count || has_contents(&survey, body);
    begin_entry(writer, DW_TAG_subprogram, has_children);
    add_entity(writer, symbol->debug);
    add_address(&survey, DW_AT_low_pc, arena_printf(writer->arena, "_%s", symbol->name));
    add_address(&survey, DW_AT_high_pc, LAST(&subprogram->landmarks).address);
    buffer_printf(add_attribute(writer, DW_AT_frame_base, DW_FORM_exprloc), "\tfcb\t1,%d\n",
                  DW_OP_call_frame_cfa);
    end_entry(writer);
    if (survey.stale.count) {
        begin_stale_memory(writer);
        add_list(&survey, DW_AT_location, &survey.stale);
        end_entry(writer);
    }
    write_contents(&survey, body);
    if (has_children)
        end_children(writer);
}

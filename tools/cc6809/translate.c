/* Takes one source file as far as a goal short of a program, and writes the result. */
#include <assert.h>

#include "support/file.h"
#include "tools/cc6809/driver.h"

/* The standard libraries are found by the machine's folder, and machines share their objects. Plain
 * assembly is for any machine too, unless the command or the source speaks of one. */
static bool is_for_any_machine(const Driver *driver, InputKind kind, const Object *object)
{
    const Options *options = &driver->options;
    return options->optimizer.is_library ||
           (kind == INPUT_ASSEMBLY && !options->has_machine && !object->assembly.asks_for_machine);
}

static bool encode_object(Driver *driver, InputKind kind, const Source *source, Buffer *out)
{
    Object *object = object_of_source(driver, kind, source);
    if (!object)
        return false;
    object->target = driver->options.link.target;
    if (is_for_any_machine(driver, kind, object))
        object->target.machine = NULL;
    return object_encode(driver->diagnostics, object, out);
}

/* Where files of assembly are read in another dialect, the compiler's must name its own. */
static bool add_assembly(Driver *driver, Module *module, Buffer *out)
{
    Buffer text = buffer_new(driver->arena);
    if (!generate(driver, module, generator_options(driver), &text))
        return false;
    if (driver->options.front.dialect->assembler)
        buffer_add_string(out, "\t.dialect\tcc6809\n\tpragma\tundefextern\n");
    buffer_add(out, text.bytes, text.size);
    return true;
}

/* Adds what the goal asks for to `out`. Only the assembler knows what assembly includes, so it runs
 * even for the rules. */
static bool reach_goal(Driver *driver, InputKind kind, const Source *source, Buffer *out)
{
    Goal goal = driver->options.goal;
    assert(goal != GOAL_PROGRAM);
    if (goal == GOAL_OBJECT)
        return encode_object(driver, kind, source, out);
    if (goal == GOAL_PREPROCESS || (goal == GOAL_RULES && kind == INPUT_C))
        return preprocess(driver, kind, source, out);
    if (kind != INPUT_C)
        return assemble_source(driver, kind, source) != NULL;
    Module *module = compile(driver, source, &(Map){0});
    if (module && goal == GOAL_ASSEMBLY)
        return add_assembly(driver, module, out);
    return module != NULL;
}

static const char *output_path(Driver *driver, const char *source)
{
    const Options *options = &driver->options;
    if (options->output)
        return options->output;
    if (options->goal == GOAL_PREPROCESS)
        return "-";
    const char *name = path_name(source);
    if (options->object_folder)
        name = arena_printf(driver->arena, "%s/%s", options->object_folder, name);
    return with_extension(driver->arena, name, options->goal == GOAL_OBJECT ? ".o" : ".s");
}

bool translate(Driver *driver, Input input)
{
    Goal goal = driver->options.goal;
    if ((input.kind == INPUT_ASSEMBLY && goal == GOAL_PREPROCESS) ||
        (input.kind != INPUT_C && goal == GOAL_ASSEMBLY)) {
        report_warning(driver->diagnostics, NOWHERE,
                       "'%s' is not used, since it is assembly already", input.path);
        return true;
    }
    int first_included = driver->included.count;
    const Source *source = file_read_input(driver->arena, driver->diagnostics, input.path);
    Buffer out = buffer_new(driver->arena);
    if (!source || !reach_goal(driver, input.kind, source, &out))
        return false;
    bool has_output = goal != GOAL_RULES && goal != GOAL_CHECK;
    return write_rule(driver, input.path, first_included) &&
           (!has_output || write_output(driver, output_path(driver, input.path), &out));
}

/* lwasm: assembles in that dialect, and writes that program's files. Nothing is written unless all
 * can be. */
#include "tools/cc6809/lwtools/lwasm.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/file.h"

/* What a run makes. */
typedef struct {
    StringVector included;
    PieceVector pieces;
    Buffer texts[TEXT_COUNT], symbol_table, output;
} LwasmResults;

/* Returns the first, or NULL. The others become its sequels. */
static const Source *read_inputs(LwasmCommand *command)
{
    const Source *first =
        file_read_input(command->arena, command->diagnostics, command->inputs.items[0]);
    for (int i = 1; first && i < command->inputs.count; i++) {
        const Source *sequel =
            file_read_input(command->arena, command->diagnostics, command->inputs.items[i]);
        if (!sequel)
            return NULL;
        PUSH(command->arena, &command->assembler.sequels, sequel);
    }
    return first;
}

static void ask_for_reports(LwasmCommand *command, LwasmResults *results)
{
    LwasmReports *reports = &command->assembler.reports;
    Buffer **wanted[TEXT_COUNT] = {
        [TEXT_EXPANSION] = &reports->expansion,
        [TEXT_LISTING] = &reports->listing,
        [TEXT_MAP] = &reports->map,
        [TEXT_SYMBOL_DUMP] = &reports->symbol_dump,
    };
    for (LwasmText text = 0; text < TEXT_COUNT; text++) {
        results->texts[text] = buffer_new(command->arena);
        if (command->text_paths[text])
            *wanted[text] = &results->texts[text];
    }
    results->symbol_table = buffer_new(command->arena);
    if (command->lists_symbols)
        reports->symbol_table = &results->symbol_table;
    reports->output_name = command->output;
}

static Object *assemble_inputs(LwasmCommand *command, const Source *source, LwasmResults *results)
{
    char folder[PATH_MAX];
    AssemblerOptions *options = &command->assembler;
    options->dialect = as_dialect_named("lwasm");
    options->placement = command->format ? PLACE_AT_ORIGINS : PLACE_IN_SECTIONS;
    options->ignores_entry = !command->format || !lwasm_format_has_entry(command->format);
    options->included = &results->included;
    options->pieces = &results->pieces;
    if (getcwd(folder, sizeof folder))
        options->directory = arena_string(command->arena, folder);
    ask_for_reports(command, results);
    Diagnostics silent = {0};
    return assemble(command->arena, options->lists_missing_files ? &silent : command->diagnostics,
                    options, source);
}

/* In lwasm's order: the last that was read comes first. */
static void print_dependencies(const LwasmCommand *command, const StringVector *included)
{
    for (int i = included->count - 1; i >= 0; i--)
        puts(included->items[i]);
    EACH(i, &command->inputs)
        puts(command->inputs.items[i]);
}

static int entry_of(const Object *object)
{
    EACH(i, &object->symbols) {
        const ObjectSymbol *symbol = object->symbols.items[i];
        if (symbol->binding == BINDING_GLOBAL && strcmp(symbol->name, ENTRY_SYMBOL) == 0)
            return symbol->value;
    }
    return 0;
}

static bool encode(const LwasmCommand *command, Object *object, LwasmResults *results)
{
    if (command->format) {
        LwasmProgram program = {results->pieces, entry_of(object)};
        return lwasm_encode(command->diagnostics, command->format, &program, &results->output);
    }
    object->target.convention = convention_named("cmoc");
    return object_encode(command->diagnostics, object, &results->output);
}

static bool is_among(const char *path, const StringVector *paths)
{
    EACH(i, paths)
        if (is_same_file(path, paths->items[i]))
            return true;
    return false;
}

static bool may_write(const LwasmCommand *command, const LwasmResults *results, const char *path)
{
    if (is_among(path, &command->inputs) || is_among(path, &results->included))
        return report_error(command->diagnostics, NOWHERE,
                            "'%s' is an input, so it is not overwritten", path);
    return file_can_be_written(command->arena, command->diagnostics, path);
}

static bool write_results(const LwasmCommand *command, LwasmResults *results)
{
    enum { FILE_COUNT = TEXT_COUNT + 1 };
    const char *paths[FILE_COUNT] = {0};
    const Buffer *contents[FILE_COUNT] = {[TEXT_COUNT] = &results->output};
    buffer_add_string(&results->texts[TEXT_LISTING], results->symbol_table.bytes);
    for (LwasmText text = 0; text < TEXT_COUNT; text++) {
        paths[text] = command->text_paths[text];
        contents[text] = &results->texts[text];
    }
    if (!command->omits_output)
        paths[TEXT_COUNT] = command->output;
    for (int i = 0; i < FILE_COUNT; i++)
        if (paths[i] && !may_write(command, results, paths[i]))
            return false;
    for (int i = 0; i < FILE_COUNT; i++)
        if (paths[i] &&
            !file_write(command->diagnostics, paths[i], contents[i]->bytes, contents[i]->size))
            return false;
    return true;
}

static bool run(LwasmCommand *command)
{
    const Source *source = read_inputs(command);
    if (!source)
        return false;
    LwasmResults results = {.output = buffer_new(command->arena)};
    Object *object = assemble_inputs(command, source, &results);
    if (!object && !command->assembler.lists_missing_files)
        return false;
    if (command->lists_dependencies) {
        print_dependencies(command, &results.included);
        return true;
    }
    return encode(command, object, &results) && write_results(command, &results);
}

int run_lwasm(Driver *driver, int argc, char **argv)
{
    LwasmCommand command = {.arena = driver->arena, .diagnostics = driver->diagnostics};
    int status = parse_lwasm_options(&command, argc, argv);
    if (status != GO_ON)
        return status;
    return run(&command) ? EXIT_SUCCESS : BAD_INPUT;
}

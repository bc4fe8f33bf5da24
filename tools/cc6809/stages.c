/* The stages of the toolchain, each with the options that the command line gives it. */
#include <assert.h>
#include <string.h>

#include "binutils/as/as.h"
#include "compiler/ir/text.h"
#include "support/file.h"
#include "tools/cc6809/driver.h"

/* The macros of the target and the level come first, so that -U can remove them. */
static FrontOptions front_options(Driver *driver)
{
    const Machine *machine = driver->options.link.target.machine;
    FrontOptions front = driver->options.front;
    front.convention = driver->options.link.target.convention;
    memset(&front.macros, 0, sizeof front.macros);
    PUSH(driver->arena, &front.macros, (MacroOption){machine->macro, false});
    if (driver->options.link.target.processor->is_6309)
        PUSH(driver->arena, &front.macros, (MacroOption){"__6309__", false});
    front.placement = &driver->options.placement;
    if (front.dialect->macro)
        PUSH(driver->arena, &front.macros, (MacroOption){front.dialect->macro, false});
    if (front.dialect->has[PLACED_BY_HAND] && machine->cmoc_macro)
        PUSH(driver->arena, &front.macros, (MacroOption){machine->cmoc_macro, false});
    if (driver->options.optimizer.level != LEVEL_NONE)
        PUSH(driver->arena, &front.macros, (MacroOption){"__OPTIMIZE__", false});
    if (driver->options.optimizer.level == LEVEL_SIZE)
        PUSH(driver->arena, &front.macros, (MacroOption){"__OPTIMIZE_SIZE__", false});
    if (driver->options.keeps_calls)
        PUSH(driver->arena, &front.macros, (MacroOption){"__NO_INLINE__", false});
    if (front.has_gnu_inline)
        PUSH(driver->arena, &front.macros, (MacroOption){"__GNUC_GNU_INLINE__", false});
    EACH(i, &driver->options.front.macros)
        PUSH(driver->arena, &front.macros, driver->options.front.macros.items[i]);
    return front;
}

void settle_dialect(Driver *driver)
{
    Options *options = &driver->options;
    EACH(i, &options->inputs) {
        Input input = options->inputs.items[i];
        const char *other = options->front.dialect->if_self_starting;
        if (!other || input.kind != INPUT_C || !file_has_contents(input.path) ||
            strcmp(input.path, "-") == 0)
            continue;
        const Source *source =
            file_read_text(driver->arena, &(Diagnostics){0}, NOWHERE, input.path);
        FrontOptions front = front_options(driver);
        if (source && front_starts_itself(&front, source)) {
            options->front.dialect = dialect_named(other);
            options->link.target.convention = convention_named(options->front.dialect->convention);
        }
    }
}

Module *with_inlining_option(const Driver *driver, Module *module)
{
    if (module && driver->options.keeps_calls)
        EACH_FUNCTION(function, module)
            function->keeps_calls = true;
    return module;
}

Module *compile(Driver *driver, const Source *source, Map *declarations)
{
    FrontOptions front = front_options(driver);
    front.declarations = declarations;
    Module *module =
        front_compile(driver->arena, driver->diagnostics, &front, source, &driver->included);
    return with_inlining_option(driver, module);
}

bool preprocess(Driver *driver, InputKind kind, const Source *source, Buffer *out)
{
    FrontOptions front = front_options(driver);
    front.is_assembly = kind == INPUT_ASSEMBLY_WITH_CPP;
    return front_preprocess(driver->arena, driver->diagnostics, &front, source, &driver->included,
                            out);
}

static bool is_number(const char *text)
{
    const char *digits = text + (*text == '-');
    return *digits && strchr("0123456789$%", *digits) &&
           !digits[1 + strspn(digits + 1, "0123456789abcdefABCDEFxXhH")];
}

/* -D defines a symbol only if its value is a number: the rest are meant for C. */
static void add_definition(Driver *driver, StringVector *prelude, const char *text)
{
    static const char word_characters[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    int length = (int)strspn(text, word_characters);
    const char *rest = text + length;
    if (length && !*rest)
        PUSH(driver->arena, prelude, arena_printf(driver->arena, "%s: set 1", text));
    else if (length && *rest == '=' && is_number(rest + 1))
        PUSH(driver->arena, prelude,
             arena_printf(driver->arena, "%.*s: set %s", length, text, rest + 1));
}

static bool is_removed_later(const FrontOptions *front, int index)
{
    const char *text = front->macros.items[index].text;
    size_t length = strcspn(text, "=");
    for (int i = index + 1; i < front->macros.count; i++) {
        MacroOption later = front->macros.items[i];
        if (later.is_removal && strncmp(later.text, text, length) == 0 && !later.text[length])
            return true;
    }
    return false;
}

static AssemblerOptions assembler_options(Driver *driver)
{
    return (AssemblerOptions){.is_for_6309 = driver->options.link.target.processor->is_6309,
                              .include_paths = driver->options.front.include_paths,
                              .directory = driver->working_folder,
                              .is_quiet = driver->options.front.warnings.are_silent,
                              .listing = wanted_report(driver, REPORT_LISTING)};
}

Object *assemble_source(Driver *driver, InputKind kind, const Source *source)
{
    assert(kind == INPUT_ASSEMBLY || kind == INPUT_ASSEMBLY_WITH_CPP);
    Source text = *source;
    if (kind == INPUT_ASSEMBLY_WITH_CPP) {
        Buffer out = buffer_new(driver->arena);
        if (!preprocess(driver, kind, source, &out))
            return NULL;
        text = (Source){source->name, out.bytes, out.size};
    }
    StringVector included = {0};
    AssemblerOptions options = assembler_options(driver);
    options.included = &included;
    if (driver->options.front.dialect->assembler)
        options.dialect = as_dialect_named(driver->options.front.dialect->assembler);
    EACH(i, &driver->options.pragmas)
        PUSH(driver->arena, &options.prelude,
             arena_printf(driver->arena, " pragma %s", driver->options.pragmas.items[i]));
    FrontOptions front = front_options(driver);
    EACH(i, &front.macros)
        if (!front.macros.items[i].is_removal && !is_removed_later(&front, i))
            add_definition(driver, &options.prelude, front.macros.items[i].text);

    int warnings = driver->diagnostics->warnings;
    Object *object = assemble(driver->arena, driver->diagnostics, &options, &text);
    EACH(i, &included)
        PUSH(driver->arena, &driver->included, (Dependency){included.items[i], false});
    if (!object || !front.warnings.are_errors || driver->diagnostics->warnings == warnings)
        return object;
    report_error(driver->diagnostics, (Location){.source = source},
                 "-Werror makes warnings errors");
    return NULL;
}

bool generate(Driver *driver, Module *module, GeneratorOptions options, Buffer *text)
{
    driver->left_out.count = 0;
    if (!settle_overlays(module, driver->diagnostics, &driver->left_out))
        return false;
    OptimizerOptions optimizer = driver->options.optimizer;
    optimizer.level = options.level;
    options.dump = optimizer.dump;
    options.directory = driver->working_folder;
    optimizer.processor = options.processor = driver->options.link.target.processor;
    Buffer *report;
    if (driver->profile && options.level != LEVEL_NONE)
        optimizer.measurements = fit_profile(driver, module);
    optimize(module, &optimizer);
    if (optimizer.measurements)
        warn_of_idle_sources(driver, module);
    if ((report = wanted_report(driver, REPORT_IR)))
        ir_print(report, module, false);
    generate_assembly(module, &options, text);
    if ((report = wanted_report(driver, REPORT_ASSEMBLY)))
        buffer_add(report, text->bytes, text->size);
    return true;
}

Object *generate_object(Driver *driver, Module *module, GeneratorOptions options, const char *name)
{
    options.line_directives = true;
    options.source_comments = driver->options.has_source_comments;
    Buffer text = buffer_new(driver->arena);
    if (!generate(driver, module, options, &text))
        return NULL;
    AssemblerOptions assembler = assembler_options(driver);
    assembler.is_generated = true;
    Source source = {arena_printf(driver->arena, "<assembly of %s>", path_name(name)), text.bytes,
                     text.size};
    Object *object = assemble(driver->arena, driver->diagnostics, &assembler, &source);
    if (object)
        object->name = name;
    return object;
}

GeneratorOptions generator_options(const Driver *driver)
{
    const Options *options = &driver->options;
    return (GeneratorOptions){.level = options->optimizer.level,
                              .line_directives = options->front.describes_variables,
                              .debug_variables = options->front.describes_variables,
                              .source_comments = options->has_source_comments};
}

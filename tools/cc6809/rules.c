/* Rules for make, which name the files that a source included. Names and defaults are gcc's. */
#include <string.h>

#include "support/file.h"
#include "support/make.h"
#include "tools/cc6809/driver.h"

static bool add_name(Driver *driver, Buffer *rule, const char *before, const char *path)
{
    const char *quoted = quoted_for_make(driver->arena, driver->diagnostics, path);
    if (quoted)
        buffer_printf(rule, "%s%s", before, quoted);
    return quoted != NULL;
}

static bool add_targets(Driver *driver, Buffer *rule, const char *source)
{
    const Options *options = &driver->options;
    EACH(i, &options->rules.targets)
        buffer_printf(rule, "%s%s", i ? " " : "", options->rules.targets.items[i]);
    if (options->rules.targets.count)
        return true;
    if (options->output && (options->goal >= GOAL_ASSEMBLY || options->rules.names_itself))
        return add_name(driver, rule, "", options->output);
    return add_name(driver, rule, "", with_extension(driver->arena, path_name(source), ".o"));
}

static const char *rule_path(Driver *driver, const char *source)
{
    const Options *options = &driver->options;
    if (options->rules.path)
        return options->rules.path;
    if (options->goal == GOAL_RULES && !options->rules.names_itself)
        return options->output ? options->output : "-";
    if (options->output)
        return with_extension(driver->arena, options->output, ".d");
    return with_extension(driver->arena, path_name(source), ".d");
}

/* A program gets one rule, for all of its sources. */
static bool add_sources(Driver *driver, Buffer *rule, const char *source)
{
    if (driver->options.goal != GOAL_PROGRAM)
        return strcmp(source, "-") == 0 || add_name(driver, rule, " ", source);
    EACH(i, &driver->options.inputs) {
        Input input = driver->options.inputs.items[i];
        if (input.kind <= INPUT_ASSEMBLY && strcmp(input.path, "-") != 0 &&
            !add_name(driver, rule, " ", input.path))
            return false;
    }
    return true;
}

bool write_rule(Driver *driver, const char *source, int first_included)
{
    const RuleOptions *options = &driver->options.rules;
    if (!options->are_wanted)
        return true;
    Buffer rule = buffer_new(driver->arena), phony = buffer_new(driver->arena);
    if (!add_targets(driver, &rule, source))
        return false;
    if (options->names_itself && !add_name(driver, &rule, " ", rule_path(driver, source)))
        return false;
    buffer_add_byte(&rule, ':');
    if (!add_sources(driver, &rule, source))
        return false;
    Map named = {0};
    for (int i = first_included; i < driver->included.count; i++) {
        Dependency *file = &driver->included.items[i];
        if ((file->is_system && options->omit_system) || map_get(&named, file->path))
            continue;
        map_put(driver->arena, &named, file->path, file);
        if (!add_name(driver, &rule, " \\\n ", file->path))
            return false;
        add_name(driver, &phony, "", file->path);
        buffer_add_string(&phony, ":\n");
    }
    buffer_add_byte(&rule, '\n');
    if (options->has_phony_targets)
        buffer_add_string(&rule, phony.bytes);
    return write_output(driver, rule_path(driver, source), &rule);
}

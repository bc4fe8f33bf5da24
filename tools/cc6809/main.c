/* cc6809: the compiler, the assembler and the linker in one command, which behaves like gcc.
 * Under the name of another toolchain's command, it behaves like that. */
#include <string.h>

#include "support/file.h"
#include "tools/cc6809/driver.h"
#include "tools/cc6809/lwtools/lwtools.h"

static int translate_each(Driver *driver)
{
    bool is_done = true;
    EACH(i, &driver->options.inputs) {
        Input input = driver->options.inputs.items[i];
        if (input.kind <= INPUT_ASSEMBLY)
            is_done &= translate(driver, input);
        else if (input.kind != INPUT_LIBRARY)
            report_warning(driver->diagnostics, NOWHERE,
                           "'%s' is not used, since nothing is linked", input.path);
    }
    return is_done && write_reports(driver) ? 0 : BAD_INPUT;
}

static void show_paths(const StringVector *paths)
{
    EACH(i, paths)
        fprintf(stderr, " %s\n", paths->items[i]);
}

/* In gcc's words, which editors know how to read. */
static void show_folders(const Driver *driver)
{
    const FrontOptions *front = &driver->options.front;
    fputs("#include \"...\" search starts here:\n", stderr);
    show_paths(&front->quote_paths);
    fputs("#include <...> search starts here:\n", stderr);
    show_paths(&front->include_paths);
    show_paths(&front->system_paths);
    fprintf(stderr, "End of search list.\nStandard libraries: %s\n", driver->library_folder);
}

/* A dialect's own headers come before the standard ones. */
static void add_header_folders(Driver *driver)
{
    Arena *arena = driver->arena;
    FrontOptions *front = &driver->options.front;
    if (front->dialect->library)
        PUSH(arena, &front->system_paths,
             arena_printf(arena, "%s/%s/include", driver->library_folder, front->dialect->library));
    front->standard_headers = arena_printf(arena, "%s/include", driver->library_folder);
    PUSH(arena, &front->system_paths, front->standard_headers);
}

static int build(Driver *driver, const char *command)
{
    Arena *arena = driver->arena;
    FrontOptions *front = &driver->options.front;
    find_folders(driver, command);
    if (driver->options.prints_compat_folder) {
        printf("%s/compat\n", driver->library_folder);
        return 0;
    }
    if (!driver->options.omits_headers)
        add_header_folders(driver);
    EACH(i, &driver->options.last_paths)
        PUSH(arena, &front->system_paths, driver->options.last_paths.items[i]);
    if (driver->options.project)
        return make_project(driver) ? 0 : BAD_INPUT;
    if (driver->options.prints_clang_flags) {
        fputs(clang_flags(driver), stdout);
        return 0;
    }
    settle_dialect(driver);
    if (driver->options.is_verbose)
        show_folders(driver);
    for (int i = 0; i < REPORT_COUNT; i++)
        driver->reports[i] = buffer_new(arena);
    if (!read_profile(driver) || !read_data_files(driver))
        return BAD_INPUT;
    if (driver->options.goal == GOAL_PROGRAM)
        return build_program(driver);
    return translate_each(driver);
}

static int run_cc6809(Driver *driver, int argc, char **argv)
{
    int status = parse_options(driver->arena, driver->diagnostics, argc, argv, &driver->options);
    return status == GO_ON ? build(driver, argv[0]) : status;
}

static int run_cmoc(Driver *driver, int argc, char **argv)
{
    int status =
        parse_cmoc_options(driver->arena, driver->diagnostics, argc, argv, &driver->options);
    return status == GO_ON ? build(driver, argv[0]) : status;
}

typedef struct {
    const char *name;
    int (*run)(Driver *driver, int argc, char **argv);
} Personality;

/* Under any other name it is cc6809. mk/compat.mk makes the links. */
static const Personality personalities[] = {
    {"cc6809", run_cc6809},
    {"cmoc", run_cmoc},
    {"lwar", run_lwar},
    {"lwasm", run_lwasm},
};

static const Personality *personality_named(const char *name)
{
    for (int i = 0; i < COUNT_OF(personalities); i++)
        if (strcmp(personalities[i].name, name) == 0)
            return &personalities[i];
    return personalities;
}

int main(int argc, char **argv)
{
    const Personality *personality = personality_named(path_name(argv[0]));
    Diagnostics diagnostics = diagnostics_for(personality->name);
    Driver driver = {.arena = arena_new(), .diagnostics = &diagnostics};
    CommandLine *line = &driver.command_line;
    *line = (CommandLine){.argc = argc, .argv = argv};
    int status = expand_option_files(driver.arena, &diagnostics, line)
                     ? personality->run(&driver, line->argc, line->argv)
                     : BAD_USAGE;
    arena_free(driver.arena);
    return close_output(&diagnostics, status);
}

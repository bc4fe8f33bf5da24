/* Where the command finds its libraries, and how it writes what it makes. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/file.h"
#include "tools/cc6809/driver.h"

/* The file that a shell would run for this name; or failing that, the name. */
static const char *command_file(Arena *arena, const char *command)
{
    const char *folder = strchr(command, '/') ? NULL : getenv("PATH");
    while (folder) {
        int length = (int)strcspn(folder, ":");
        const char *path =
            length ? arena_printf(arena, "%.*s/%s", length, folder, command) : command;
        if (file_has_contents(path) && access(path, X_OK) == 0)
            return path;
        folder = folder[length] ? folder + length + 1 : NULL;
    }
    return command;
}

void find_folders(Driver *driver, const char *command)
{
    Arena *arena = driver->arena;
    char path[PATH_MAX];
    bool is_found = realpath(command_file(arena, command), path);
    driver->bin_folder = path_folder(arena, is_found ? path : command);
    driver->library_folder =
        arena_printf(arena, "%s/lib/cc6809", path_folder(arena, driver->bin_folder));
    driver->working_folder = getcwd(path, sizeof path) ? arena_string(arena, path) : NULL;
}

const char *with_extension(Arena *arena, const char *path, const char *extension)
{
    int stem = (int)(strlen(path) - strlen(path_extension(path)));
    return arena_printf(arena, "%.*s%s", stem, path, extension);
}

bool read_data_files(Driver *driver)
{
    EACH(i, &driver->options.data_paths) {
        const char *path = driver->options.data_paths.items[i];
        const Source *source = file_read(driver->arena, driver->diagnostics, NOWHERE, path);
        if (!source ||
            !add_data_file(driver->arena, driver->diagnostics, &driver->data_files, source))
            return false;
        PUSH(driver->arena, &driver->included, (Dependency){path, false});
    }
    return true;
}

static bool is_read(const Driver *driver, const char *path)
{
    if (strcmp(path, "-") == 0)
        return false;
    if (driver->options.profile_path && is_same_file(path, driver->options.profile_path))
        return true;
    EACH(i, &driver->options.inputs)
        if (is_same_file(path, driver->options.inputs.items[i].path))
            return true;
    EACH(i, &driver->command_line.files)
        if (is_same_file(path, driver->command_line.files.items[i]))
            return true;
    EACH(i, &driver->included)
        if (is_same_file(path, driver->included.items[i].path))
            return true;
    return false;
}

bool check_output(Driver *driver, const char *path)
{
    if (is_read(driver, path))
        return report_error(driver->diagnostics, NOWHERE,
                            "'%s' is an input, so it is not overwritten", path);
    return file_can_be_written(driver->arena, driver->diagnostics, path);
}

bool write_output(Driver *driver, const char *path, const Buffer *contents)
{
    return check_output(driver, path) &&
           file_write(driver->diagnostics, path, contents->bytes, contents->size);
}

Buffer *wanted_report(Driver *driver, Report report)
{
    return driver->options.report_paths[report] ? &driver->reports[report] : NULL;
}

bool write_reports(Driver *driver)
{
    for (Report report = 0; report < REPORT_COUNT; report++) {
        const Buffer *text = wanted_report(driver, report);
        if (text && !write_output(driver, driver->options.report_paths[report], text))
            return false;
    }
    return true;
}

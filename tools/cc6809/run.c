/* --run: starts the emu6809 that was installed with this command. Without -o, the program is an
 * ELF file in a temporary folder, which lasts as long as the run. */
#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"
#include "tools/cc6809/driver.h"

enum { SIGNAL_STATUS = 128 };

static StringVector emulator_command(Driver *driver, const char *program)
{
    Arena *arena = driver->arena;
    const Options *options = &driver->options;
    StringVector words = {0};
    PUSH(arena, &words, arena_printf(arena, "%s/emu6809", driver->bin_folder));
    if (options->link.format != FORMAT_UNKNOWN) { /* an ELF file names its own machine */
        PUSH(arena, &words,
             arena_printf(arena, "--machine=%s", options->link.target.machine->name));
        PUSH(arena, &words, arena_printf(arena, "--cpu=%s", options->link.target.processor->name));
        PUSH(arena, &words, arena_printf(arena, "--ram=%d", options->link.memory->kilobytes));
    }
    EACH(i, &options->emulator_arguments)
        PUSH(arena, &words, options->emulator_arguments.items[i]);
    PUSH(arena, &words, "--");
    PUSH(arena, &words, program);
    PUSH(arena, &words, NULL);
    return words;
}

/* Returns only if it fails. */
static int become_emulator(Driver *driver, const char *program)
{
    StringVector command = emulator_command(driver, program);
    execv(command.items[0], (char *const *)command.items);
    report_error(driver->diagnostics, NOWHERE, "cannot start '%s': %s", command.items[0],
                 strerror(errno));
    return BAD_INPUT;
}

static int wait_for_emulator(Driver *driver, const char *program)
{
    pid_t child = fork();
    if (child == 0)
        _exit(become_emulator(driver, program));
    signal(SIGINT, SIG_IGN); /* Ctrl-C is for the emulator; the folder must still be removed */
    int status;
    if (child < 0 || waitpid(child, &status, 0) < 0) {
        report_error(driver->diagnostics, NOWHERE, "cannot start emu6809: %s", strerror(errno));
        return BAD_INPUT;
    }
    if (WIFSIGNALED(status))
        return SIGNAL_STATUS + WTERMSIG(status);
    return WEXITSTATUS(status);
}

static const char *path_in(Driver *driver, const char *folder, const char *path)
{
    return arena_printf(driver->arena, "%s/%s", folder, path_name(path));
}

/* The sim machine has its files in a folder. It gets copies, as the others do on their disks. */
static bool lend_files(Driver *driver, const char *folder)
{
    EACH(i, &driver->data_files) {
        const Source *file = driver->data_files.items[i].source;
        if (!file_write(driver->diagnostics, path_in(driver, folder, file->name), file->text,
                        file->size))
            return false;
    }
    PUSH(driver->arena, &driver->options.emulator_arguments,
         arena_printf(driver->arena, "--files=%s", folder));
    return true;
}

static void remove_folder(Driver *driver, const char *folder)
{
    DIR *listing = opendir(folder);
    for (const struct dirent *entry; listing && (entry = readdir(listing));)
        unlink(path_in(driver, folder, entry->d_name));
    if (listing)
        closedir(listing);
    rmdir(folder);
}

static int run_in(Driver *driver, const char *folder, const Buffer *file)
{
    const char *program = driver->options.output;
    if (!program) {
        const char *source = driver->options.inputs.items[0].path;
        program = path_in(driver, folder, with_extension(driver->arena, source, ".elf"));
        if (!write_output(driver, program, file))
            return BAD_INPUT;
    }
    if (!lends_files(&driver->options))
        return wait_for_emulator(driver, program);
    const char *files = path_in(driver, folder, "files");
    mkdir(files, S_IRWXU);
    int status = lend_files(driver, files) ? wait_for_emulator(driver, program) : BAD_INPUT;
    remove_folder(driver, files);
    return status;
}

int run_program(Driver *driver, const Buffer *file)
{
    if (driver->options.output && !lends_files(&driver->options))
        return become_emulator(driver, driver->options.output);
    const char *parent = getenv("TMPDIR");
    char *folder =
        arena_printf(driver->arena, "%s/cc6809-XXXXXX", parent && *parent ? parent : "/tmp");
    if (!mkdtemp(folder)) {
        report_error(driver->diagnostics, NOWHERE, "cannot make the folder '%s': %s", folder,
                     strerror(errno));
        return BAD_INPUT;
    }
    int status = run_in(driver, folder, file);
    remove_folder(driver, folder);
    return status;
}

/* --new: copies the sample project, under a new name and for the machine that is wanted. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/c_text.h"
#include "support/file.h"
#include "tools/cc6809/driver.h"
#include "tools/cc6809/form.h"

#define EDITOR_FOLDER ".vscode"

enum { LONGEST_NAME = 32 };

/* The headers of the art are there so that an editor finds them before the first build. */
static const struct {
    const char *name;
    bool has_blanks;
} project_files[] = {
    {"Makefile", true},
    {".gitignore", true},
    {"main.c", false},
    {"court.c", false},
    {"court.h", false},
    {"ball.png", false},
    {"bat.png", false},
    {"palette.png", false},
    {"ball.h", false},
    {"bat.h", false},
    {EDITOR_FOLDER "/launch.json", true},
    {EDITOR_FOLDER "/tasks.json", false},
    {EDITOR_FOLDER "/extensions.json", false},
};

typedef struct {
    Driver *driver;
    const char *folder;
    StringVector made; /* files and folders, to be taken back after a failure */
} NewProject;

/* The MSP430 has our sizes of int, long and pointers. */
const char *clang_flags(Driver *driver)
{
    const Target *target = &driver->options.link.target;
    const StringVector *folders = &driver->options.front.system_paths;
    Buffer flags = buffer_new(driver->arena);
    buffer_printf(&flags,
                  "-xc\n-std=gnu11\n--target=msp430\n-fpack-struct\n-fno-builtin\n-nostdinc\n"
                  "-Wno-main-return-type\n-D__CC6809__\n-D__6809__\n%s-D%s\n",
                  target->processor->is_6309 ? "-D__6309__\n" : "", target->machine->macro);
    EACH(i, folders)
        buffer_printf(&flags, "-isystem%s\n", folders->items[i]);
    buffer_add_string(&flags, "-include__clang.h\n");
    return flags.bytes;
}

static const char *in_project(const NewProject *project, const char *name)
{
    return arena_printf(project->driver->arena, "%s/%s", project->folder, name);
}

static bool refuse(const NewProject *project, const char *path)
{
    Diagnostics *diagnostics = project->driver->diagnostics;
    if (errno == EEXIST)
        return report_error(diagnostics, NOWHERE, "'%s' is there already, so nothing is made",
                            path);
    return report_error(diagnostics, NOWHERE, "cannot make '%s': %s", path, strerror(errno));
}

static bool make_folder(NewProject *project, const char *path)
{
    struct stat status;
    if (stat(path, &status) == 0 && S_ISDIR(status.st_mode))
        return true;
    if (mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) != 0)
        return refuse(project, path);
    PUSH(project->driver->arena, &project->made, path);
    return true;
}

/* The name is claimed first, which fails if anything has it. */
static bool make_file(NewProject *project, const char *name, const char *bytes, size_t size)
{
    const char *path = in_project(project, name);
    int claim = open(path, O_WRONLY | O_CREAT | O_EXCL, 0666);
    if (claim < 0)
        return refuse(project, path);
    close(claim);
    PUSH(project->driver->arena, &project->made, path);
    return file_write(project->driver->diagnostics, path, bytes, size);
}

/* The folder's own, in characters that mean nothing to make, a shell or JSON. */
static const char *game_name(const NewProject *project)
{
    char path[PATH_MAX];
    const char *folder = realpath(project->folder, path) ? path : project->folder;
    Arena *arena = project->driver->arena;
    return arena_printf(arena, "%.*s", LONGEST_NAME, c_name_from_path(arena, folder, "game"));
}

static bool copy_files(NewProject *project)
{
    Driver *driver = project->driver;
    Arena *arena = driver->arena;
    const Blank blanks[] = {
        {"bounce", game_name(project)},
        {"TARGET = coco\n",
         arena_printf(arena, "TARGET = %s\n", driver->options.link.target.machine->name)},
        {0},
    };
    for (int i = 0; i < COUNT_OF(project_files); i++) {
        const char *name = project_files[i].name;
        const char *path = arena_printf(arena, "%s/share/cc6809/examples/project/%s",
                                        path_folder(arena, driver->bin_folder), name);
        const Source *sample = file_read(arena, driver->diagnostics, NOWHERE, path);
        if (!sample)
            return false;
        Buffer contents = buffer_new(arena);
        if (project_files[i].has_blanks)
            fill_form(sample->text, blanks, &contents);
        else
            buffer_add(&contents, sample->text, sample->size);
        if (!make_file(project, name, contents.bytes, contents.size))
            return false;
    }
    return true;
}

bool make_project(Driver *driver)
{
    NewProject project = {driver, .folder = driver->options.project};
    const char *flags = clang_flags(driver);
    if (make_folder(&project, project.folder) &&
        make_folder(&project, in_project(&project, EDITOR_FOLDER)) && copy_files(&project) &&
        make_file(&project, "compile_flags.txt", flags, strlen(flags))) {
        printf("Made a game in '%s'. To play it, go there and type: make run\n", project.folder);
        return true;
    }
    while (project.made.count)
        remove(project.made.items[--project.made.count]);
    return false;
}

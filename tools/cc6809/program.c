/* Gathers a program's objects and libraries, links them, and writes the result. */
#include <string.h>
#include <unistd.h>

#include "binutils/archive.h"
#include "support/file.h"
#include "target/names.h"
#include "tools/cc6809/cmoc_link.h"

/* These count on the standard start-up code. What two of them define comes from the first. */
static const char *const game_libraries[] = {"cwriter", "color", "music"};

static const char *target_folder(const Driver *driver)
{
    return arena_printf(driver->arena, "%s/%s", driver->library_folder,
                        driver->options.link.target.machine->runtime);
}

static Object *read_object(Driver *driver, const char *path)
{
    const Source *file = file_read(driver->arena, driver->diagnostics, NOWHERE, path);
    return file ? object_decode(driver->arena, driver->diagnostics, file) : NULL;
}

/* Gives a member of the standard libraries the names that it has in this program. */
static void decorate_names(Driver *driver, Object *member)
{
    const CallingConvention *programs = driver->options.link.target.convention;
    if (member->target.convention == programs)
        return;
    EACH(i, &member->symbols) {
        ObjectSymbol *symbol = member->symbols.items[i];
        if (symbol->binding != BINDING_LOCAL && symbol->name[0] == '_')
            symbol->name = arena_printf(driver->arena, "_%s",
                                        name_in_program(driver->arena, symbol->name + 1,
                                                        member->target.convention, programs));
    }
    member->target.convention = NULL;
    member->ir = NULL; /* it has the plain names */
}

static bool add_archive(Driver *driver, ProgramParts *parts, const char *path, bool is_own)
{
    ObjectVector members = {0};
    const Source *file = file_read(driver->arena, driver->diagnostics, NOWHERE, path);
    if (!file || !archive_decode(driver->arena, driver->diagnostics, file, &members))
        return false;
    EACH(i, &members) {
        Object *member = members.items[i];
        if (is_own) {
            map_put_bytes(driver->arena, &parts->own_members, &member, sizeof member, member);
            PUSH(driver->arena, &parts->own_member_list, member);
        } else {
            decorate_names(driver, member);
        }
        library_add(driver->arena, &parts->library, member, is_own);
    }
    return true;
}

/* What -l means by a name; after a colon it is the file's own. */
static const char *library_file(Driver *driver, const char *name)
{
    return *name == ':' ? name + 1 : arena_printf(driver->arena, "lib%s.a", name);
}

/* Returns NULL if the folder has no such library. */
static const char *library_in(Driver *driver, const char *folder, const char *name)
{
    const char *path = arena_printf(driver->arena, "%s/%s", folder, library_file(driver, name));
    return access(path, F_OK) == 0 ? path : NULL;
}

static bool add_library(Driver *driver, ProgramParts *parts, const char *name)
{
    EACH(i, &driver->options.library_paths) {
        const char *path = library_in(driver, driver->options.library_paths.items[i], name);
        if (path)
            return add_archive(driver, parts, path, true);
    }
    if (strcmp(name, "m") == 0)
        name = "c"; /* which has the mathematics too */
    const char *path = library_in(driver, target_folder(driver), name);
    if (!path)
        return report_error(driver->diagnostics, NOWHERE,
                            "cannot find %s for -l%s; name its folder with -L",
                            library_file(driver, name), name);
    return !driver->options.omits_libraries || add_archive(driver, parts, path, false);
}

static Object *object_of_input(Driver *driver, Input input)
{
    if (input.kind == INPUT_OBJECT)
        return read_object(driver, input.path);
    const Source *source = file_read_input(driver->arena, driver->diagnostics, input.path);
    return source ? object_of_source(driver, input.kind, source) : NULL;
}

static bool add_input(Driver *driver, ProgramParts *parts, Input input)
{
    if (input.kind == INPUT_LIBRARY)
        return add_library(driver, parts, input.path);
    if (input.kind == INPUT_ARCHIVE)
        return add_archive(driver, parts, input.path, true);
    Object *object = object_of_input(driver, input);
    if (object)
        PUSH(driver->arena, &parts->objects, object);
    return object != NULL;
}

static bool defines_entry(const Object *object)
{
    EACH(i, &object->symbols) {
        const ObjectSymbol *symbol = object->symbols.items[i];
        if (symbol->is_defined && symbol->binding != BINDING_LOCAL &&
            strcmp(symbol->name, ENTRY_SYMBOL) == 0)
            return true;
    }
    return false;
}

static bool has_imports(const Object *object)
{
    EACH(i, &object->symbols)
        if (!object->symbols.items[i]->is_defined)
            return true;
    return false;
}

static bool is_all(const ObjectVector *objects, bool (*holds)(const Object *))
{
    EACH(i, objects)
        if (!holds(objects->items[i]))
            return false;
    return objects->count > 0;
}

static bool is_any(const ObjectVector *objects, bool (*holds)(const Object *))
{
    EACH(i, objects)
        if (holds(objects->items[i]))
            return true;
    return false;
}

static bool add_start_up(Driver *driver, ProgramParts *parts)
{
    const char *library = driver->options.front.dialect->library, *name = "crt0.o";
    if (library)
        name = arena_printf(driver->arena, "%s_start.o", library);
    Object *start_up =
        read_object(driver, arena_printf(driver->arena, "%s/%s", target_folder(driver), name));
    if (start_up)
        start_up->target.convention = NULL; /* it passes nothing to main that main may use */
    ObjectVector objects = {0};
    PUSH(driver->arena, &objects, start_up);
    EACH(i, &parts->objects)
        PUSH(driver->arena, &objects, parts->objects.items[i]);
    parts->objects = objects;
    return start_up != NULL;
}

static const char *file_for_6309(const Driver *driver, const char *name)
{
    return arena_printf(driver->arena, "%s/6309/%s", driver->library_folder, name);
}

/* The fragments that check for a 6309, and enter and leave its native mode. */
static bool add_native_start_up(Driver *driver, ProgramParts *parts)
{
    const char *name = "start_sim.o";
    if (driver->options.link.target.machine->has_basic)
        name = driver->options.front.dialect->library ? "start_cmoc.o" : "start_basic.o";
    Object *fragments = read_object(driver, file_for_6309(driver, name));
    if (!fragments)
        return false;
    fragments->target.convention = NULL;
    fragments->has_needed_fragments = true;
    PUSH(driver->arena, &parts->objects, fragments);
    return true;
}

/* Not every machine has every library. */
static bool add_standard_library(Driver *driver, ProgramParts *parts, const char *name)
{
    const char *path = library_in(driver, target_folder(driver), name);
    return !path || add_archive(driver, parts, path, false);
}

static bool add_tape_library(Driver *driver, ProgramParts *parts)
{
    Object *list = tape_file_list(driver);
    decorate_names(driver, list);
    library_add(driver->arena, &parts->library, list, false);
    return add_standard_library(driver, parts, "tape");
}

static bool add_standard_libraries(Driver *driver, ProgramParts *parts)
{
    const char *own = driver->options.front.dialect->library;
    if (own && !driver->options.omits_dialect_library && !add_standard_library(driver, parts, own))
        return false;
    if (!own && driver->options.link.target.processor->is_6309 &&
        !add_standard_library(driver, parts, "color6309"))
        return false;
    for (int i = 0; !own && i < COUNT_OF(game_libraries); i++)
        if (!add_standard_library(driver, parts, game_libraries[i]))
            return false;
    if (reads_files_from_tape(driver) && !add_tape_library(driver, parts))
        return false;
    return add_standard_library(driver, parts, "c");
}

static bool add_runtime(Driver *driver, ProgramParts *parts)
{
    Options *options = &driver->options;
    bool is_absolute = is_all(&parts->objects, object_is_absolute);
    if (is_absolute && options->link.has_origin)
        return report_error(driver->diagnostics, NOWHERE,
                            "--org cannot move a program that has its own 'org'");
    options->link.has_runtime =
        !options->omits_start_up && !is_absolute && !is_any(&parts->objects, defines_entry);
    if (options->link.has_runtime && !add_start_up(driver, parts))
        return false;
    bool is_6309 = options->link.target.processor->is_6309;
    if (options->link.has_runtime && is_6309 && !add_native_start_up(driver, parts))
        return false;
    if (options->omits_libraries || (is_absolute && !is_any(&parts->objects, has_imports)))
        return true;
    return add_standard_libraries(driver, parts) &&
           (!is_6309 || add_archive(driver, parts, file_for_6309(driver, "lib6309.a"), false));
}

static void adopt_code_origin(LinkOptions *link, const Object *object)
{
    EACH(i, &object->symbols) {
        const ObjectSymbol *symbol = object->symbols.items[i];
        if (!link->has_origin && symbol->section && strcmp(symbol->name, CODE_ORIGIN_SYMBOL) == 0) {
            link->origin = symbol->section->address + symbol->value;
            link->has_origin = true;
        }
    }
}

static bool is_placed_by_hand(const Driver *driver)
{
    return driver->options.front.dialect->has[PLACED_BY_HAND];
}

static void prepare_for_cmoc(Driver *driver, ProgramParts *parts)
{
    EACH(i, &parts->objects)
        adopt_cmoc_sections(driver, parts->objects.items[i]);
    EACH(i, &parts->own_member_list)
        adopt_cmoc_sections(driver, parts->own_member_list.items[i]);
    PUSH(driver->arena, &parts->objects, cmoc_additions(driver));
    place_as_cmoc_does(driver);
}

static void add_left_out(const Driver *driver, Buffer *map)
{
    buffer_add_string(map,
                      "\nConstants left out of overlays\n"
                      "   bytes  name                     overlay      its address gets away at\n");
    EACH(i, &driver->left_out) {
        const LeftOut *constant = &driver->left_out.items[i];
        const Source *source = constant->where.source;
        buffer_printf(map, "%8d  _%-23s %-12s %s:%d\n", constant->size, constant->name,
                      constant->overlay, source ? path_name(source->name) : "",
                      constant->where.line);
    }
}

static Executable *link_program(Driver *driver)
{
    ProgramParts parts = {0};
    bool is_sound = true;
    EACH(i, &driver->options.inputs)
        is_sound &= add_input(driver, &parts, driver->options.inputs.items[i]);
    if (!is_sound || !add_runtime(driver, &parts))
        return NULL;
    EACH(i, &parts.objects)
        adopt_code_origin(&driver->options.link, parts.objects.items[i]);
    if (is_placed_by_hand(driver))
        prepare_for_cmoc(driver, &parts);
    const Options *options = &driver->options;
    driver->options.link.name = basic_name(
        driver->arena, options->output ? options->output : options->inputs.items[0].path);
    if (options->compresses && options->link.memory->is_for_cartridge)
        driver->options.link.memory = map_copied(driver->arena, options->link.memory);
    driver->options.link.map = wanted_report(driver, REPORT_MAP);
    Link *link = select_whole_program(driver, &parts);
    Executable *executable = link ? link_finish(link) : NULL;
    if (options->link.map && options->link.map->size && driver->left_out.count)
        add_left_out(driver, options->link.map);
    if (!executable || !check_cmoc_limit(driver, executable))
        return NULL;
    if (wanted_report(driver, REPORT_LWLINK_MAP))
        write_lwlink_map(executable, wanted_report(driver, REPORT_LWLINK_MAP));
    return executable;
}

/* The program goes last, so that make does not take it for finished if anything else fails. */
static bool write_results(Driver *driver, const Buffer *file)
{
    const Options *options = &driver->options;
    if (options->output && !check_output(driver, options->output))
        return false;
    if (!write_reports(driver) || !write_rule(driver, options->inputs.items[0].path, 0))
        return false;
    return !options->output || write_output(driver, options->output, file);
}

/* The map is of most use when the program does not fit. */
static void write_map_of_failure(Driver *driver)
{
    const Buffer *map = wanted_report(driver, REPORT_MAP);
    if (map && map->size)
        write_output(driver, driver->options.report_paths[REPORT_MAP], map);
}

int build_program(Driver *driver)
{
    const Options *options = &driver->options;
    Executable *executable = link_program(driver);
    Buffer file = buffer_new(driver->arena);
    if (!executable || !encode_program(driver, executable, &file)) {
        write_map_of_failure(driver);
        return BAD_INPUT;
    }
    if (!write_results(driver, &file))
        return BAD_INPUT;
    return options->runs ? run_program(driver, &file) : 0;
}

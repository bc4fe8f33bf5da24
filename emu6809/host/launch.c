/* The start of a launch: from the options and their files to the plans of a session. */
#include "emu6809/host/launch.h"

#include <stdlib.h>
#include <string.h>

#include "emu6809/front/trace.h"
#include "emu6809/session/choice.h"
#include "emu6809/session/load.h"
#include "emu6809/session/script_text.h"
#include "support/file.h"

/* How long a headless run goes on after its script, if nothing else says when it ends. */
enum { USUAL_FIELDS = 60, UNTIL_FIELDS = 3600 };

/* The streams have the launch as their context. */
static FILE *errors_of(const Launch *launch)
{
    return launch->diagnostics->stream;
}

static int read_input(void *context)
{
    (void)context;
    return getchar();
}

static void write_output(void *context, uint8_t byte)
{
    (void)context;
    putchar(byte);
}

static void write_error(void *context, uint8_t byte)
{
    fflush(stdout);
    fputc(byte, errors_of(context));
}

static void log_access(void *context, const DiskAccess *access)
{
    fprintf(errors_of(context), "%s drive %d track %d side %d sector %d\n",
            access->is_write ? "write" : "read", access->drive, access->track, access->side,
            access->sector);
}

static void write_files(void *context, bool is_command, uint8_t byte)
{
    folder_write(((Launch *)context)->folder, is_command, byte);
}

static uint8_t read_files_answer(void *context)
{
    return folder_read(((Launch *)context)->folder);
}

static const Source *read_source(Arena *arena, const char *path)
{
    Diagnostics silent = {0};
    return file_read_text(arena, &silent, NOWHERE, path);
}

static bool read_program(Launch *launch)
{
    const char *path = launch->options->program;
    if (!path) {
        launch->program = program_new(launch->arena, "BASIC");
        return true;
    }
    const Source *file = file_read(launch->arena, launch->diagnostics, NOWHERE, path);
    if (file)
        launch->program = program_load(launch->arena, launch->diagnostics, file);
    if (launch->program)
        launch->program->read_source = read_source;
    return launch->program;
}

/* Whether the options make sense for the plan's machine. Gives the plan its map. */
static bool fit_machine(Launch *launch, BoardPlan *plan)
{
    const EmulatorOptions *options = launch->options;
    const Machine *machine = plan->machine;
    plan->map = choose_map(launch->program, machine, options->ram);
    if (!plan->map)
        return report_error(launch->diagnostics, NOWHERE, "--ram takes %s for %s, not %d",
                            machine_ram_sizes(launch->arena, machine, false), machine->title,
                            options->ram);
    bool needs_display = options->screenshot || options->gif || options->audio || options->input ||
                         options->input_record || options->serial || options->serial_inputs.count ||
                         options->roms.count || options->profile_from || options->is_pal ||
                         options->disks.count || options->gmc_slot >= 0;
    if (needs_display && !has_display(machine))
        return report_error(launch->diagnostics, NOWHERE,
                            "%s has no screen, sound, controls, serial port, disk or ROM",
                            machine->title);
    if (options->files && has_display(machine))
        return report_error(launch->diagnostics, NOWHERE,
                            "--files is for sim; %s has its files on disks", machine->title);
    if ((options->serial || options->serial_inputs.count) && !has_serial_port(machine))
        return report_error(launch->diagnostics, NOWHERE,
                            "%s has a printer port in place of a CoCo's serial port",
                            machine->title);
    return true;
}

/* Without ROMs, an entry outside the program would run whatever empty memory spells. */
static bool settle_entry(Launch *launch, const BoardPlan *plan)
{
    Image *image = &launch->program->image;
    if (launch->addresses.entry >= 0) {
        image->entry = launch->addresses.entry;
        return true;
    }
    if (!image->has_entry)
        return report_error(launch->diagnostics, plan->where,
                            "the file has no entry address; give one with --entry");
    unsigned physical = starting_physical(plan->map, (int)image->entry);
    return launch->options->roms.count || image_overlaps(image, physical, physical + 1) ||
           report_error(launch->diagnostics, plan->where,
                        "the file loads nothing at its entry, $%04X; give another with --entry",
                        image->entry);
}

static Artifacts choose_artifacts(const EmulatorOptions *options, const Machine *machine)
{
    if (options->artifacts != ARTIFACTS_COUNT)
        return options->artifacts;
    return options->headless ? ARTIFACTS_OFF : usual_artifacts(machine);
}

static bool plan_board(Launch *launch, BoardPlan *plan)
{
    const EmulatorOptions *options = launch->options;
    plan->where = (Location){.source = &launch->program->file};
    if (options->program)
        plan->image = &launch->program->image;
    plan->stack = map_entry_stack(plan->machine, plan->map);
    if (launch->addresses.stack >= 0)
        plan->stack = launch->addresses.stack;
    launch->folder = folder_new(launch->arena, launch->diagnostics, options->files);
    if (!launch->folder)
        return false;
    plan->streams = (BoardStreams){launch, read_input,  write_output,     write_error,
                                   NULL,   write_files, read_files_answer};
    if (options->logs_disks)
        plan->streams.note_access = log_access;
    plan->failing_write = options->power_cut + 1;
    plan->artifacts = choose_artifacts(options, plan->machine);
    plan->has_6309 = choose_processor(launch->program, options->processor)->is_6309;
    plan->has_gmc = options->gmc_slot >= 0;
    plan->gmc_slot = plan->has_gmc ? (int)options->gmc_slot : 0;
    plan->makes_sound = options->audio || !options->headless;
    return (!plan->image || settle_entry(launch, plan)) &&
           disks_attach(&launch->disks, options, &launch->program->disk, plan) &&
           read_files(launch->arena, launch->diagnostics, &options->roms, &plan->roms);
}

static bool plan_input(Launch *launch, SessionPlan *plan)
{
    const EmulatorOptions *options = launch->options;
    plan->held = options->held;
    plan->records_input = options->input_record;
    if (!options->input)
        return true;
    const Source *text =
        file_read_text(launch->arena, launch->diagnostics, NOWHERE, options->input);
    return text && script_parse(launch->arena, launch->diagnostics, text, &plan->script);
}

static void plan_limits(const EmulatorOptions *options, SessionPlan *plan)
{
    plan->cycle_limit = options->max_cycles;
    plan->field_limit = options->frames;
    bool has_other_end =
        options->frames || options->max_cycles || options->debug || options->serial;
    if (!options->headless || has_other_end)
        return;
    plan->field_limit = script_last_field(&plan->script);
    plan->field_limit += options->until ? UNTIL_FIELDS : USUAL_FIELDS;
    plan->waits_for_cable = true;
}

static bool start_session(Launch *launch, const SessionPlan *plan)
{
    BootProblem problem;
    launch->session = session_start(launch->arena, plan, &problem);
    return launch->session || report_error(launch->diagnostics, problem.where, "%s", problem.text);
}

/* The window always has a profile, for its graph, and a history, for F9. */
static void start_monitor(Launch *launch)
{
    const EmulatorOptions *options = launch->options;
    bool has_window = has_display(launch->session->board->machine) && !options->headless;
    MonitorPlan plan = {
        .checks_faults = !options->no_faults,
        .until = launch->addresses.until,
        .profiles = options->profile || options->annotate || options->callgrind || has_window,
        .profile_from = options->profile_from,
    };
    launch->monitored = monitor_session(launch->session, launch->program, &plan);
    if (has_window || options->debug)
        launch->history = history_start(&launch->monitored, USUAL_HISTORY);
}

static bool start_trace(Launch *launch)
{
    const char *path = launch->options->trace;
    Monitor *monitor = launch->monitored.monitor;
    launch->trace = errors_of(launch);
    if (path && strcmp(path, "-") != 0)
        launch->trace = fopen(path, "w");
    if (!launch->trace)
        return report_failed_write(launch->diagnostics, path);
    trace_to_stream(monitor, launch->trace);
    if (path)
        monitor_trace_instructions(monitor);
    EACH(index, &launch->addresses.logged)
        monitor_trace_accesses(monitor, launch->addresses.logged.items[index]);
    return true;
}

/* Returns an exit status. */
static int set_up(Launch *launch, const CablePlan *cable)
{
    const EmulatorOptions *options = launch->options;
    if (!read_program(launch))
        return BAD_INPUT;
    const Machine *machine =
        choose_machine(launch->diagnostics, launch->program, options->machine, options->ram);
    if (!machine)
        return BAD_INPUT;
    if (options->is_pal && machine->pal_field.is_pal)
        machine = pal_model(launch->arena, machine);
    SessionPlan plan = session_plan(machine, NULL);
    if (!fit_machine(launch, &plan.board) ||
        !find_addresses(launch->diagnostics, options, launch->program, &launch->addresses))
        return BAD_USAGE;
    if (!plan_input(launch, &plan) || !plan_board(launch, &plan.board))
        return BAD_INPUT;
    plan.cable = *cable;
    plan_limits(options, &plan);
    if (!start_session(launch, &plan))
        return BAD_INPUT;
    start_monitor(launch);
    if (!start_trace(launch))
        return BAD_INPUT;
    if (options->gif)
        launch->film =
            film_new(launch->arena, board_screen(launch->session->board).format, &machine->field);
    return EXIT_SUCCESS;
}

Launch *launch_new(Diagnostics *diagnostics, const EmulatorOptions *options, const CablePlan *cable,
                   int *status)
{
    Arena *arena = arena_new();
    Launch *launch = NEW(arena, Launch);
    *launch = (Launch){arena, diagnostics, options, .samples = buffer_new(arena)};
    launch->disks = (DiskFiles){.arena = arena, .diagnostics = diagnostics};
    *status = set_up(launch, cable);
    if (*status == EXIT_SUCCESS)
        return launch;
    launch_free(launch);
    return NULL;
}

void launch_free(Launch *launch)
{
    if (launch->film)
        film_finish(launch->film, board_screen(launch->session->board));
    if (launch->program)
        program_close(launch->program);
    history_free(launch->history);
    folder_free(launch->folder);
    arena_free(launch->arena);
}

bool read_files(Arena *arena, Diagnostics *diagnostics, const StringVector *paths,
                SourceVector *files)
{
    EACH(index, paths) {
        const Source *file = file_read(arena, diagnostics, NOWHERE, paths->items[index]);
        if (!file)
            return false;
        PUSH(arena, files, file);
    }
    return true;
}

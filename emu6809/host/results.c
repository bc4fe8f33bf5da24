/* What a launch gives: what it prints at its end, the files that it leaves, and its exit status. */
#include <assert.h>

#include "emu6809/front/describe.h"
#include "emu6809/front/ending.h"
#include "emu6809/front/profile_report.h"
#include "emu6809/host/launch.h"
#include "emu6809/session/script_text.h"
#include "support/file.h"

static bool is_input(const EmulatorOptions *options, const char *path)
{
    const StringVector *lists[] = {&options->roms, &options->serial_inputs, &options->disks};
    for (int list = 0; list < COUNT_OF(lists); list++)
        EACH(index, lists[list])
            if (is_same_file(path, lists[list]->items[index]))
                return true;
    /* A script may be played, added to and recorded again under its own name. */
    return (options->program && is_same_file(path, options->program)) ||
           (options->input && path != options->input_record && is_same_file(path, options->input));
}

bool outputs_are_writable(Arena *arena, Diagnostics *diagnostics, const EmulatorOptions *options)
{
    const char *paths[] = {options->screenshot,   options->gif,     options->audio,
                           options->input_record, options->profile, options->annotate,
                           options->callgrind,    options->trace};
    for (int index = 0; index < COUNT_OF(paths); index++) {
        const char *path = paths[index];
        if (path && is_input(options, path))
            return report_error(diagnostics, NOWHERE, "'%s' is an input, so it is not overwritten",
                                path);
        if (path && !file_can_be_written(arena, diagnostics, path))
            return false;
    }
    return true;
}

void launch_run(Launch *launch)
{
    Board *board = launch->session->board;
    History *history = launch->history;
    if (history && history_is_in_past(history)) {
        history_run(history);
        return;
    }
    bool ends_field = history ? history_run(history) : monitored_run(&launch->monitored);
    disks_tend(&launch->disks, board);
    for (int index = 0; launch->options->audio && index < board->sound.count; index++) {
        uint16_t sample = board->sound.samples[index];
        buffer_add(&launch->samples, (uint8_t[]){sample & 0xFF, sample >> 8}, sizeof sample);
    }
    if (ends_field && launch->film && board->fields > launch->options->gif_from)
        film_add_field(launch->film, board_screen(board));
}

static void print_state(Launch *launch)
{
    const EmulatorOptions *options = launch->options;
    const OptionAddresses *addresses = &launch->addresses;
    Board *board = launch->session->board;
    Buffer out = buffer_new(launch->arena);
    if ((has_display(board->machine) && options->headless) || options->until ||
        options->dumps.count)
        describe_final_state(launch->session, &out);
    EACH(index, &addresses->dumps)
        describe_memory(launch->monitored.monitor, &out, addresses->dumps.items[index]);
    EACH(index, &addresses->listings) {
        AddressRange range = addresses->listings.items[index];
        for (int address = range.start; address < range.end; buffer_add_byte(&out, '\n'))
            address += describe_instruction(launch->monitored.monitor, &out, address);
    }
    fputs(out.bytes, stdout);
}

void launch_close_trace(Launch *launch)
{
    assert(launch->trace);
    const char *path = "/dev/stderr";
    bool is_whole = !ferror(launch->trace);
    if (launch->trace != launch->diagnostics->stream) {
        path = launch->options->trace;
        is_whole &= fclose(launch->trace) == 0;
    }
    if (!is_whole)
        report_error(launch->diagnostics, NOWHERE, "cannot write all of '%s'", path);
    launch->trace = NULL;
    launch->has_lost_output |= !is_whole;
}

void launch_save_disks(Launch *launch)
{
    Board *board = launch->session->board;
    Arena *scratch = arena_new();
    BoardSnapshot visited = {0};
    if (launch->history && history_is_in_past(launch->history)) {
        visited = board_save(scratch, board);
        board_restore(board, LAST(&launch->history->checkpoints).board);
    }
    disks_save(&launch->disks, board);
    if (visited.size)
        board_restore(board, visited);
    arena_free(scratch);
    launch->has_lost_output |= launch->disks.has_failed;
}

/* One failure does not keep the other files from being written. */
static void save(Launch *launch, const char *path, Buffer contents)
{
    if (!file_write(launch->diagnostics, path, contents.bytes, contents.size))
        launch->has_lost_output = true;
}

static void save_profile(Launch *launch, const char *path, void write(const Profile *, Buffer *))
{
    if (path && launch->monitored.profile) {
        Buffer text = buffer_new(launch->arena);
        write(launch->monitored.profile, &text);
        save(launch, path, text);
    } else if (path) {
        report_error(launch->diagnostics, NOWHERE, "the run ended before the profile began");
        launch->has_lost_output = true;
    }
}

static void save_captures(Launch *launch)
{
    const EmulatorOptions *options = launch->options;
    const Session *session = launch->session;
    Screen screen =
        board_photograph(launch->arena, session->board, session->progress.end != END_FIELDS);
    if (options->screenshot)
        save(launch, options->screenshot, capture_png(launch->arena, screen));
    if (options->gif)
        save(launch, options->gif, film_finish(launch->film, screen));
    launch->film = NULL;
    if (options->audio) {
        Buffer file = buffer_new(launch->arena);
        wav_encode(&file, SAMPLE_RATE, sizeof(int16_t), &launch->samples);
        save(launch, options->audio, file);
    }
    if (options->input_record) {
        Buffer text = buffer_new(launch->arena);
        script_write(&session->played, &text);
        save(launch, options->input_record, text);
    }
}

int launch_finish(Launch *launch)
{
    const EmulatorOptions *options = launch->options;
    const Session *session = launch->session;
    if (launch->history)
        history_go_to_present(launch->history);
    session_quit(launch->session);
    launch_save_disks(launch);
    print_state(launch);
    launch_close_trace(launch);
    if (launch->monitored.profile)
        profile_finish(launch->monitored.profile);
    save_profile(launch, options->profile, profile_write_report);
    save_profile(launch, options->annotate, profile_write_listing);
    save_profile(launch, options->callgrind, profile_write_callgrind);
    if (has_display(session->board->machine))
        save_captures(launch);
    if (ending_status(&launch->monitored))
        return ending_status(&launch->monitored);
    if (launch->has_lost_output || (options->until && !ended_with(session, STOP_UNTIL)))
        return BAD_INPUT;
    return session->board->exit_status;
}

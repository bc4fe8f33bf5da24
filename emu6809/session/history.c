/* Laying checkpoints, thinning them out, and moving between them. */
#include "emu6809/session/history.h"

#include <assert.h>
#include <string.h>

#include "support/number.h"

enum { FEWEST_CHECKPOINTS = 8, MOST_CHECKPOINTS = 128 };
/* More cycles than any step takes but a wait, which can end anywhere. */
enum { LONGEST_STEP = 128 };

static Session *session_of(const History *history)
{
    return history->monitored->session;
}

uint64_t history_moment(const History *history)
{
    return session_of(history)->board->cpu.cycles;
}

uint64_t history_beginning(const History *history)
{
    return history->checkpoints.items[0].moment;
}

bool history_is_in_past(const History *history)
{
    return history->journal->is_replaying;
}

/* The index of the last checkpoint that is not after a moment, or -1. */
static int checkpoint_at(const History *history, uint64_t moment)
{
    int index = history->checkpoints.count - 1;
    while (index >= 0 && history->checkpoints.items[index].moment > moment)
        index--;
    return index;
}

static void remove_checkpoint(History *history, int index)
{
    arena_free(history->checkpoints.items[index].arena);
    REMOVE_AT(&history->checkpoints, index);
}

static void forget_oldest(History *history)
{
    remove_checkpoint(history, 0);
    journal_forget_before(history->journal, &history->checkpoints.items[0].place);
}

/* The one whose loss leaves the least gap for its distance, so that gaps grow with that; or 0. */
static int least_needed(const History *history)
{
    const Checkpoint *all = history->checkpoints.items;
    int64_t now = (int64_t)history_moment(history);
    int chosen = 0;
    double least = 0;
    for (int index = 1; index < history->checkpoints.count - 1; index++) {
        int64_t ahead = (int64_t)all[index].moment - now;
        double need = (double)(all[index + 1].moment - all[index - 1].moment) /
                      (double)(greater(ahead, -ahead) + 1);
        if (!all[index].follows_change && (!chosen || need < least)) {
            chosen = index;
            least = need;
        }
    }
    return chosen;
}

static void keep_within_limits(History *history)
{
    const HistoryLimits *limits = &history->limits;
    int64_t affordable =
        (int64_t)(limits->checkpoint_bytes / LAST(&history->checkpoints).board.size);
    if (history->checkpoints.count > clamp(affordable, FEWEST_CHECKPOINTS, MOST_CHECKPOINTS)) {
        int spare = least_needed(history);
        if (spare)
            remove_checkpoint(history, spare);
        else
            forget_oldest(history);
    }
    while (!history_is_in_past(history) &&
           journal_size_since(history->journal, &history->checkpoints.items[0].place) >
               limits->journal_bytes)
        forget_oldest(history);
}

/* It takes the place of any that is of the same moment. */
static void lay_checkpoint(History *history)
{
    const Session *session = session_of(history);
    Arena *arena = arena_new();
    Checkpoint fresh = {arena,
                        history_moment(history),
                        history->is_changed,
                        board_save(arena, session->board),
                        monitor_save(arena, history->monitored->monitor),
                        session->progress,
                        history->journal->place};
    int index = checkpoint_at(history, fresh.moment);
    if (index >= 0 && history->checkpoints.items[index].moment == fresh.moment) {
        fresh.follows_change |= history->checkpoints.items[index].follows_change;
        remove_checkpoint(history, index--);
    }
    PUSH(session->arena, &history->checkpoints, fresh);
    Checkpoint *place = &history->checkpoints.items[index + 1];
    memmove(place + 1, place, (history->checkpoints.count - index - 2) * sizeof *place);
    *place = fresh;
    history->is_changed = false;
    keep_within_limits(history);
}

static void lay_checkpoint_if_due(History *history)
{
    uint64_t now = history_moment(history);
    uint64_t last = history->checkpoints.items[checkpoint_at(history, now)].moment;
    if (history->is_changed || now - last >= history->limits.spacing)
        lay_checkpoint(history);
}

static void set_replaying(History *history, bool is_replaying)
{
    const MonitoredSession *monitored = history->monitored;
    Monitor *monitor = monitored->monitor;
    history->journal->is_replaying = monitor->is_replaying = is_replaying;
    monitor->profile = is_replaying ? NULL : monitored->profile;
    monitor->board->cpu.observer.every_step = monitor->profile != NULL;
}

static void restore(History *history, int index)
{
    const Checkpoint *checkpoint = &history->checkpoints.items[index];
    Session *session = session_of(history);
    board_restore(session->board, checkpoint->board);
    monitor_restore(history->monitored->monitor, &checkpoint->monitor);
    session->progress = checkpoint->progress;
    history->journal->place = checkpoint->place;
    set_replaying(history, index < history->checkpoints.count - 1);
    if (session->board->stop == STOP_BREAK)
        session->board->stop = STOP_NONE;
}

static const char *allow_change(void *context)
{
    History *history = context;
    Session *session = session_of(history);
    if (history->refusal)
        return history->refusal;
    if (history_is_in_past(history)) {
        if (LAST(&history->checkpoints).place.dealings != history->journal->place.dealings)
            return "Nothing can be set this far back: the program has used its files or the "
                   "serial line since.";
        while (LAST(&history->checkpoints).moment > history_moment(history))
            remove_checkpoint(history, history->checkpoints.count - 1);
        journal_forget_future(history->journal);
        script_forget_from(&session->played, session->progress.fields_begun);
        set_replaying(history, false);
        if (history->monitored->profile)
            profile_rejoin(history->monitored->profile);
    }
    history->is_changed = true;
    return NULL;
}

History *history_start(MonitoredSession *monitored, HistoryLimits limits)
{
    History *history = NEW(monitored->session->arena, History);
    *history = (History){monitored, limits, .journal = journal_start(monitored->session)};
    monitored->monitor->warden = (Warden){history, allow_change};
    lay_checkpoint(history);
    return history;
}

void history_free(History *history)
{
    while (history && history->checkpoints.count)
        remove_checkpoint(history, history->checkpoints.count - 1);
}

static void pass_player(History *history)
{
    Session *session = session_of(history);
    if (has_display(session->board->machine) && session_is_between_fields(session))
        journal_pass_player(history->journal, &session->player);
}

bool history_replay(History *history, uint64_t moment)
{
    assert(history_is_in_past(history) && moment > history_moment(history));
    pass_player(history);
    return session_run_to(session_of(history), moment);
}

/* At the next checkpoint, that takes over: it may hold a change, or be the present. */
static bool replay_onward(History *history)
{
    Board *board = session_of(history)->board;
    int next = checkpoint_at(history, history_moment(history)) + 1;
    uint64_t goal = history->checkpoints.items[next].moment;
    bool ends_field = history_replay(history, goal), is_stopped = board->stop == STOP_BREAK;
    assert(history_moment(history) <= goal);
    if (history_moment(history) < goal)
        return ends_field;
    restore(history, next);
    if (is_stopped)
        board_stop(board, STOP_BREAK);
    return ends_field;
}

bool history_run(History *history)
{
    lay_checkpoint_if_due(history);
    if (history_is_in_past(history))
        return replay_onward(history);
    pass_player(history);
    return monitored_run(history->monitored);
}

void history_keep_present(History *history)
{
    if (!history_is_in_past(history))
        lay_checkpoint(history);
}

static void replay_unwatched(History *history, uint64_t moment)
{
    Monitor *monitor = history->monitored->monitor;
    struct Breaks *breaks = monitor->breaks;
    monitor->breaks = NULL;
    history_replay(history, moment);
    monitor->breaks = breaks;
}

void history_go_to(History *history, uint64_t moment)
{
    history_keep_present(history);
    assert(moment <= LAST(&history->checkpoints).moment);
    restore(history, larger(checkpoint_at(history, moment), 0));
    while (history_moment(history) < moment) {
        lay_checkpoint_if_due(history);
        replay_unwatched(history, moment);
    }
    int reached = checkpoint_at(history, history_moment(history));
    if (history->checkpoints.items[reached].moment == history_moment(history))
        restore(history, reached);
}

void history_go_before(History *history, uint64_t moment)
{
    history_go_to_checkpoint(history, moment);
    uint64_t start = history_moment(history);
    if (moment - start > LONGEST_STEP)
        history_go_to(history, moment - LONGEST_STEP);
    while (history_moment(history) < moment) {
        start = history_moment(history);
        replay_unwatched(history, start + 1);
    }
    history_go_to(history, start);
}

void history_go_to_present(History *history)
{
    if (history_is_in_past(history))
        restore(history, history->checkpoints.count - 1);
}

void history_go_to_checkpoint(History *history, uint64_t moment)
{
    history_keep_present(history);
    assert(moment > history_beginning(history));
    restore(history, checkpoint_at(history, moment - 1));
}

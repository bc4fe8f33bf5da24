/* Going back in a run that has live input: every moment is found again as it was. */
#include <string.h>

#include "emu6809/debug/values.h"
#include "emu6809/session/history.h"
#include "tests/unit/unit.h"

enum { ORIGIN = 0x3000, SUM = 0x2000, VISITS = 150 };

/* Folds the keys, the buttons and the sticks' comparator into a sum, prints that, and waits. */
static const uint8_t code[] = {
    0x7F, 0xFF, 0x02, /*        clr   $FF02 */
    0xC6, 0x40,       /* field  ldb   #64   */
    0xB6, 0x20, 0x00, /* fold   lda   $2000 */
    0x49,             /*        rola        */
    0xBB, 0xFF, 0x00, /*        adda  $FF00 */
    0xB7, 0x20, 0x00, /*        sta   $2000 */
    0x5A,             /*        decb        */
    0x26, 0xF3,       /*        bne   fold  */
    0xB7, 0xFF, 0xE0, /*        sta   $FFE0 */
    0x13,             /*        sync        */
    0x20, 0xEB,       /*        bra   field */
};

typedef struct {
    uint64_t moment;
    Registers registers;
    uint8_t sum;
} Sighting;

typedef struct {
    MonitoredSession monitored;
    History *history;
    Session *session;
    VECTOR(Sighting) seen;
    long printed, heard; /* bytes to standard error, and calls of the serial peer */
    uint32_t dice;
} TestRun;

static unsigned roll(TestRun *run, unsigned sides)
{
    run->dice = run->dice * 1103515245 + 12345;
    return (run->dice >> 8) % sides;
}

static void count_printed(void *context, uint8_t byte)
{
    (void)byte;
    ((TestRun *)context)->printed++;
}

static long no_baud(void *context)
{
    (void)context;
    return 0;
}

static size_t send_noise(void *context, uint8_t *bytes, size_t room)
{
    TestRun *run = context;
    run->heard++;
    bytes[0] = roll(run, 256);
    return room > 0;
}

static void drop(void *context, const uint8_t *bytes, size_t size)
{
    (void)context, (void)bytes, (void)size;
}

static TestRun *start(Arena *arena, const char *machine, HistoryLimits limits, bool has_peer)
{
    TestRun *run = NEW(arena, TestRun);
    GuestProgram *program = program_new(arena, "code");
    program->image.entry = ORIGIN;
    image_add(arena, &program->image, ORIGIN, code, sizeof code);
    SessionPlan plan = session_plan(machine_named(machine), &program->image);
    SerialPeer peer = {run, no_baud, send_noise, drop};
    plan.board.streams = (BoardStreams){run, .write_error = count_printed};
    plan.cable.peer = has_peer ? arena_copy(arena, &peer, sizeof peer) : NULL;
    plan.records_input = true;
    run->session = session_start(arena, &plan, &(BootProblem){0});
    run->monitored =
        monitor_session(run->session, program, &(MonitorPlan){.until = -1, .profiles = true});
    run->history = history_start(&run->monitored, limits);
    return run;
}

static void finish(TestRun *run)
{
    history_free(run->history);
    arena_free(run->session->arena);
}

static Sighting sighting(const TestRun *run)
{
    Board *board = run->session->board;
    return (Sighting){board->cpu.cycles, board->cpu.registers, board_peek(board, SUM)};
}

static bool is_as_seen(const TestRun *run, const Sighting *seen)
{
    Sighting now = sighting(run);
    return now.moment == seen->moment && now.sum == seen->sum &&
           memcmp(&now.registers, &seen->registers, sizeof now.registers) == 0;
}

static void play(TestRun *run, int fields)
{
    while (fields--) {
        run->session->player.keys = (uint64_t)1 << roll(run, KEY_COUNT);
        run->session->player.sticks[0] = (Stick){roll(run, 64), roll(run, 64), roll(run, 2), false};
        history_run(run->history);
        PUSH(run->session->arena, &run->seen, sighting(run));
    }
}

static void visit_at_random(TestRun *run, int visits)
{
    while (visits--) {
        const Sighting *seen = &run->seen.items[roll(run, run->seen.count)];
        history_go_to(run->history, seen->moment);
        CU_ASSERT(seen->moment < history_beginning(run->history) || is_as_seen(run, seen));
    }
}

static bool set(TestRun *run, const char *text)
{
    FrameView view = {.arena = run->session->arena, .monitor = run->monitored.monitor};
    const char *problem;
    return view_evaluate(&view, text, &(Datum){0}, &problem);
}

static void the_past_is_as_it_was_and_nothing_happens_twice(void)
{
    for (int model = 0; model < 2; model++) {
        HistoryLimits few = {40000, 0, 1 << 20};
        TestRun *run = start(arena_new(), model ? "coco3" : "coco", few, true);
        play(run, VISITS);
        TestRun before = *run;
        Script played = run->session->played;
        uint64_t work = run->monitored.profile->work;
        visit_at_random(run, 30);
        CU_ASSERT(run->history->checkpoints.count <= 8 && history_beginning(run->history) == 0);

        history_go_to(run->history, 0);
        for (int field = 0; history_is_in_past(run->history);) {
            run->session->player = CONTROLS_AT_REST;
            if (history_run(run->history))
                CU_ASSERT(is_as_seen(run, &run->seen.items[field++]));
        }
        CU_ASSERT(is_as_seen(run, &LAST(&run->seen)));
        CU_ASSERT(run->printed == before.printed && run->heard == before.heard && before.heard);
        CU_ASSERT_EQUAL(run->session->played.moves.count, played.moves.count);
        CU_ASSERT_EQUAL(run->monitored.profile->work, work);
        play(run, 5);
        CU_ASSERT(run->printed > before.printed && run->monitored.profile->work > work);
        finish(run);
    }
}

static void a_change_is_part_of_the_past_and_ends_the_future(void)
{
    TestRun *run = start(arena_new(), "coco", USUAL_HISTORY, false);
    play(run, 40);
    CU_ASSERT(set(run, "*(char *)0x2000 = *(char *)0x2000 + 1"));
    LAST(&run->seen) = sighting(run);
    play(run, 40);
    visit_at_random(run, 20);

    run->seen.count = 60;
    history_go_to(run->history, LAST(&run->seen).moment);
    CU_ASSERT(set(run, "$y = 5") && !history_is_in_past(run->history));
    CU_ASSERT(script_last_field(&run->session->played) < 60);
    LAST(&run->seen) = sighting(run);
    play(run, 40);
    visit_at_random(run, 20);
    const Profile *profile = run->monitored.profile;
    CU_ASSERT(profile->work + profile->waiting < 2 * LAST(&run->seen).moment);
    finish(run);
}

static void a_peer_cannot_be_taken_back(void)
{
    TestRun *run = start(arena_new(), "coco", USUAL_HISTORY, true);
    play(run, 50);
    history_go_to(run->history, run->seen.items[40].moment);
    CU_ASSERT(!set(run, "$y = 5") && history_is_in_past(run->history));
    CU_ASSERT(is_as_seen(run, &run->seen.items[40]));
    finish(run);
}

static void a_full_journal_forgets_the_oldest_past(void)
{
    TestRun *run = start(arena_new(), "coco", (HistoryLimits){40000, 0, 1000}, false);
    play(run, VISITS);
    CU_ASSERT(history_beginning(run->history) > run->seen.items[VISITS / 2].moment);
    CU_ASSERT(run->history->journal->tapes[TAPE_OTHERS].size < 1200);
    visit_at_random(run, 60);
    finish(run);
}

static void so_do_many_changes(void)
{
    TestRun *run = start(arena_new(), "coco", (HistoryLimits){40000, 0, 1 << 20}, false);
    for (int change = 0; change < 20; change++) {
        play(run, 1);
        CU_ASSERT(set(run, "$y = $y + 1"));
        LAST(&run->seen) = sighting(run);
    }
    visit_at_random(run, 30);
    CU_ASSERT(run->history->checkpoints.count <= 8 && history_beginning(run->history) > 0);
    finish(run);
}

UNIT_TESTS(TEST(the_past_is_as_it_was_and_nothing_happens_twice),
           TEST(a_change_is_part_of_the_past_and_ends_the_future),
           TEST(a_peer_cannot_be_taken_back), TEST(a_full_journal_forgets_the_oldest_past),
           TEST(so_do_many_changes));

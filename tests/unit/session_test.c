/* The core, used as a player would use it: through session.h alone. And its snapshots. */
#include <string.h>

#include "emu6809/session/session.h"
#include "tests/unit/unit.h"

enum { ORIGIN = 0x3000 };

/* Keeps every part of a 64K CoCo busy, by what the keys and the serial line say. */
static const uint8_t busy[] = {
    0x1A, 0x50,       /*       orcc  #$50                            */
    0x86, 0x3C,       /*       lda   #$3C                            */
    0xB7, 0xFF, 0x23, /*       sta   $FF23    sound on               */
    0x7F, 0xFF, 0x02, /*       clr   $FF02    all key columns        */
    0x8E, 0x04, 0x00, /* loop  ldx   #$0400                          */
    0x3A,             /*       abx                                   */
    0xBB, 0xFF, 0x00, /*       adda  $FF00    the keys               */
    0xB9, 0xFF, 0x22, /*       adca  $FF22    the serial line        */
    0xB9, 0x90, 0x00, /*       adca  $9000    ROM or upper RAM       */
    0xB7, 0x90, 0x00, /*       sta   $9000                           */
    0xA7, 0x84,       /*       sta   ,x       the screen             */
    0xB7, 0xFF, 0x20, /*       sta   $FF20    the DAC and serial out */
    0x5C,             /*       incb                                  */
    0x26, 0xE8,       /*       bne   loop                            */
    0xB7, 0xFF, 0x22, /*       sta   $FF22    the mode               */
    0x84, 0x01,       /*       anda  #1                              */
    0x8E, 0xFF, 0xDE, /*       ldx   #$FFDE                          */
    0xA7, 0x86,       /*       sta   a,x      the map                */
    0x30, 0x18,       /*       leax  -8,x                            */
    0xA7, 0x86,       /*       sta   a,x      the speed              */
    0x20, 0xD8,       /*       bra   loop                            */
};

static SessionPlan plan_for(Arena *arena, const char *machine, const uint8_t *code, size_t size)
{
    Image *image = NEW(arena, Image);
    image->entry = ORIGIN;
    image_add(arena, image, ORIGIN, code, size);
    return session_plan(machine_named(machine), image);
}

static Session *start(Arena *arena, const SessionPlan *plan)
{
    Session *session = session_start(arena, plan, &(BootProblem){0});
    CU_ASSERT_PTR_NOT_NULL_FATAL(session);
    return session;
}

static Controls holding(const char *key)
{
    Controls controls = CONTROLS_AT_REST;
    controls.keys = key_named(key);
    return controls;
}

static Session *start_busy(Arena *arena)
{
    enum { FILE_SIZE = 3 * SERIAL_CAPACITY };
    SessionPlan plan = plan_for(arena, "coco", busy, sizeof busy);
    plan.board.map = machine_map(plan.board.machine, 64, false);
    plan.board.makes_sound = plan.records_input = true;
    script_record(arena, &plan.script, 20, holding("A"));
    script_record(arena, &plan.script, 45, holding("X"));
    Source *file = NEW(arena, Source);
    *file = (Source){"file", memset(arena_allocate(arena, FILE_SIZE), 'U', FILE_SIZE), FILE_SIZE};
    PUSH(arena, &plan.cable.files, file);
    plan.cable.baud = 57600;
    return start(arena, &plan);
}

static uint32_t add_to_hash(uint32_t hash, const void *bytes, size_t size)
{
    for (size_t index = 0; index < size; index++)
        hash = hash * 31 + ((const uint8_t *)bytes)[index];
    return hash;
}

/* Returns a hash of what a player would have shown and played. */
static uint32_t play(Session *session, int fields)
{
    const Board *board = session->board;
    uint32_t hash = 0;
    while (fields--) {
        CU_ASSERT_TRUE(session_run(session));
        Screen screen = board_screen(board);
        hash = add_to_hash(hash, screen.pixels, screen_size(screen.format));
        hash = add_to_hash(hash, board->sound.samples, board->sound.count * sizeof(int16_t));
    }
    return hash;
}

static bool are_same(BoardSnapshot one, BoardSnapshot other)
{
    return one.size == other.size && memcmp(one.bytes, other.bytes, one.size) == 0;
}

static void a_player_gives_input_and_takes_picture_and_sound(void)
{
    Arena *arena = arena_new();
    Session *alone = start_busy(arena), *played = start_busy(arena);
    CU_ASSERT_EQUAL(play(alone, 3), play(played, 3));
    CU_ASSERT_EQUAL(alone->board->sound.count / 10, SAMPLE_RATE / 60 / 10);
    played->player = holding("SPACE");
    CU_ASSERT_NOT_EQUAL(play(alone, 3), play(played, 3));
    CU_ASSERT_EQUAL(script_controls(&played->played, 2).keys, 0);
    CU_ASSERT_EQUAL(script_controls(&played->played, 3).keys, key_named("SPACE"));
    arena_free(arena);
}

/* A pointer would differ between two boards. */
static void a_snapshot_holds_no_pointer(void)
{
    Arena *arena = arena_new();
    Session *one = start_busy(arena), *other = start_busy(arena);
    play(one, 35);
    play(other, 35);
    CU_ASSERT_TRUE(one->board->serial.unsent > 0);
    CU_ASSERT_TRUE(are_same(board_save(arena, one->board), board_save(arena, other->board)));
    arena_free(arena);
}

static void a_session_goes_back_and_does_the_same_again(void)
{
    Arena *arena = arena_new();
    Session *session = start_busy(arena);
    int other_maps = 0;
    play(session, 16);
    for (int round = 0; round < 16; round++) {
        SessionSnapshot before = session_save(arena, session);
        bool had_upper_ram = board_ram_at(session->board, 0x9000);
        uint32_t first = play(session, 3);
        SessionSnapshot after = session_save(arena, session);
        other_maps += had_upper_ram != (board_ram_at(session->board, 0x9000) != NULL);
        session_restore(session, &before);
        CU_ASSERT_EQUAL(play(session, 3), first);
        CU_ASSERT_TRUE(are_same(board_save(arena, session->board), after.board));
        CU_ASSERT_EQUAL(session->played.moves.count, after.moves_played);
    }
    CU_ASSERT_TRUE(other_maps > 0);
    CU_ASSERT_EQUAL(session->played.moves.count, 2);
    arena_free(arena);
}

static void a_snapshot_from_mid_line_goes_into_another_board(void)
{
    Arena *arena = arena_new();
    Board *one = start_busy(arena)->board, *other = start_busy(arena)->board;
    for (uint64_t cycle = 1234; cycle < 200000; cycle += 23456) {
        while (one->cpu.cycles < cycle)
            board_run(one, cycle);
        board_restore(other, board_save(arena, one));
        board_run(one, NEVER);
        board_run(other, NEVER);
        CU_ASSERT_TRUE(are_same(board_save(arena, one), board_save(arena, other)));
    }
    arena_free(arena);
}

/* Writes ever higher numbers to the first sector. */
static const uint8_t saving[] = {
    0x1A, 0x50,             /*       orcc  #$50                  */
    0x8E, 0x30, 0x08,       /*       ldx   #again                */
    0xBF, 0x01, 0x0A,       /*       stx   $010A    the NMI      */
    0x10, 0xCE, 0x70, 0x00, /* again lds   #$7000          */
    0x5C,                   /*       incb                        */
    0x86, 0xA0,             /*       lda   #$A0                  */
    0xB7, 0xFF, 0x48,       /*       sta   $FF48    write        */
    0x86, 0xA9,             /*       lda   #$A9                  */
    0xB7, 0xFF, 0x40,       /*       sta   $FF40    motor, HALT  */
    0x12,                   /* next  nop                         */
    0xF7, 0xFF, 0x4B,       /*       stb   $FF4B                 */
    0x20, 0xFA,             /*       bra   next                  */
};

static void a_snapshot_holds_the_disks(void)
{
    enum { SIZE = 18 * 256 };
    Arena *arena = arena_new();
    SessionPlan plan = plan_for(arena, "coco", saving, sizeof saving);
    size_t without = board_save(arena, start(arena, &plan)->board).size;
    plan.board.disks[0] = (BoardDisk){{1, 1, 18, 256, 1, false}, arena_allocate(arena, SIZE)};
    Session *session = start(arena, &plan);
    const uint8_t *disk = board_disk(session->board, 0);
    play(session, 60);
    SessionSnapshot before = session_save(arena, session);
    uint8_t first = disk[255];
    play(session, 30);
    SessionSnapshot after = session_save(arena, session);
    CU_ASSERT_TRUE(first > 0 && disk[255] > first);
    CU_ASSERT_EQUAL(before.board.size, without + SIZE);
    session_restore(session, &before);
    CU_ASSERT_EQUAL(disk[255], first);
    play(session, 30);
    CU_ASSERT_TRUE(are_same(board_save(arena, session->board), after.board));
    arena_free(arena);
}

/* Keeps changing a block, its place in the map, the border and the timer. */
static const uint8_t paging[] = {
    0xB7, 0xFF, 0xA2, /* loop  sta   $FFA2 */
    0xBB, 0x40, 0x00, /*       adda  $4000 */
    0xF7, 0x40, 0x00, /*       stb   $4000 */
    0xB7, 0xFF, 0x9A, /*       sta   $FF9A */
    0xF7, 0xFF, 0x94, /*       stb   $FF94 */
    0x84, 0x1F,       /*       anda  #$1F  */
    0x5C,             /*       incb        */
    0x20, 0xEC,       /*       bra   loop  */
};

static void a_coco3_snapshot_takes_its_map_along(void)
{
    Arena *arena = arena_new();
    SessionPlan plan = plan_for(arena, "coco3", paging, sizeof paging);
    Board *one = start(arena, &plan)->board, *other = start(arena, &plan)->board;
    board_run(one, 1234);
    CU_ASSERT_TRUE(board_place_of(one, 0x4000) >= FAR_MEMORY);
    board_restore(other, board_save(arena, one));
    board_run(one, NEVER);
    board_run(other, NEVER);
    CU_ASSERT_TRUE(are_same(board_save(arena, one), board_save(arena, other)));
    arena_free(arena);
}

typedef struct {
    const char *input;
    Buffer output, errors;
} TestStreams;

static int read_input(void *context)
{
    TestStreams *streams = context;
    return *streams->input ? *streams->input++ : -1;
}

static void write_output(void *context, uint8_t byte)
{
    buffer_add_byte(&((TestStreams *)context)->output, byte);
}

static void write_error(void *context, uint8_t byte)
{
    buffer_add_byte(&((TestStreams *)context)->errors, byte);
}

static const uint8_t copy[] = {
    0xFC, 0xFF, 0x02, /* loop  ldd   $FF02 */
    0x2B, 0x05,       /*       bmi   done  */
    0xF7, 0xFF, 0x00, /*       stb   $FF00 */
    0x20, 0xF6,       /*       bra   loop  */
    0x86, '!',        /* done  lda   #'!   */
    0xB7, 0xFF, 0xE0, /*       sta   $FFE0 */
    0xB7, 0xFF, 0x04, /*       sta   $FF04 */
};

static void the_sim_board_talks_through_its_streams(void)
{
    Arena *arena = arena_new();
    TestStreams streams = {"6809", buffer_new(arena), buffer_new(arena)};
    SessionPlan plan = plan_for(arena, "sim", copy, sizeof copy);
    Session *unconnected = start(arena, &plan);
    plan.board.streams =
        (BoardStreams){&streams, read_input, write_output, .write_error = write_error};
    Session *session = start(arena, &plan);
    SessionSnapshot beginning = session_save(arena, session);
    session_run(session);
    CU_ASSERT_EQUAL(session->progress.end, END_STOP);
    CU_ASSERT_EQUAL(session->board->exit_status, '!');

    session_restore(session, &beginning);
    streams.input = "E";
    session_run(session);
    CU_ASSERT_STRING_EQUAL(streams.output.bytes, "6809E");
    CU_ASSERT_STRING_EQUAL(streams.errors.bytes, "!!");

    session_run(unconnected);
    CU_ASSERT_EQUAL(unconnected->board->exit_status, '!');
    arena_free(arena);
}

static void a_program_that_does_not_fit_is_a_problem(void)
{
    Arena *arena = arena_new();
    BootProblem problem;
    SessionPlan plan = plan_for(arena, "coco", busy, sizeof busy);
    plan.board.stack = ORIGIN + 4;
    CU_ASSERT_PTR_NULL_FATAL(session_start(arena, &plan, &problem));
    CU_ASSERT_PTR_NOT_NULL(strstr(problem.text, "overlaps the stack at $3004"));
    arena_free(arena);
}

UNIT_TESTS(TEST(a_player_gives_input_and_takes_picture_and_sound),
           TEST(a_snapshot_holds_no_pointer), TEST(a_snapshot_holds_the_disks),
           TEST(a_session_goes_back_and_does_the_same_again),
           TEST(a_snapshot_from_mid_line_goes_into_another_board),
           TEST(a_coco3_snapshot_takes_its_map_along),
           TEST(the_sim_board_talks_through_its_streams),
           TEST(a_program_that_does_not_fit_is_a_problem));

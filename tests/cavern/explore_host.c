/* Finds a way through one of cavern's caves, by playing the game in the emulator. find_routes.py
 * runs it, with emu6809's own options:
 *
 *     explore FIELDS_A_FRAME TILE_WIDTH --frames N --input FILE --dump hero:2 --dump game:8
 * GAME.elf
 *
 * After N fields the cave must be waiting for the player. The search keeps a snapshot for each part
 * of the cave that it has reached, and plays at random from the one that it has tried least. It
 * prints a digit for each frame: 1 left, 2 right, plus 4 with the button. */
#include <stdlib.h>

#include "emu6809/host/launch.h"

enum { LEFT = 1, RIGHT = 2, FIRE = 4 };
enum { PLAYING, HURT, CAVE_DONE };                 /* as in cavern.h */
enum { ACTOR_X = 4, ACTOR_Y = 6, GAME_STATE = 5 }; /* offsets */
enum { COLUMNS = 64, ROWS = 24, PART_TILES = 2, TILE_HEIGHT = 16 };
enum { MOST_FRAMES = 9000, MOST_TRIES = 4000, FIELDS_A_TRY = 120, STUCK = 8, NEWEST = 30 };

typedef struct {
    char moves[MOST_FRAMES + 1];
    int frames;
} Route;

typedef struct {
    Arena *arena; /* NULL until the part is reached */
    SessionSnapshot snapshot;
    Route *route;
    int number;        /* in the order of discovery */
    int tries, deaths; /* the second since the last try that he lived through */
} Part;

typedef struct {
    Launch *launch;
    int fields_a_frame, tile_width;
    uint32_t seed;
    Route route;
    int parts_reached;
    Part parts[ROWS * COLUMNS];
} Search;

static int chance(Search *search, int limit)
{
    search->seed = search->seed * 1664525 + 1013904223;
    return (int)(search->seed >> 16) % limit;
}

static int game_state(const Search *search)
{
    const Launch *launch = search->launch;
    return board_peek(launch->session->board, launch->addresses.dumps.items[1].start + GAME_STATE);
}

static Part *part_of_hero(Search *search)
{
    Board *board = search->launch->session->board;
    uint16_t hero = board_peek_word(board, search->launch->addresses.dumps.items[0].start);
    int column = board_peek_word(board, hero + ACTOR_X) / (PART_TILES * search->tile_width);
    int row = board_peek_word(board, hero + ACTOR_Y) / (PART_TILES * TILE_HEIGHT);
    return &search->parts[row % ROWS * COLUMNS + column % COLUMNS];
}

static void keep(Search *search, Part *part)
{
    if (part->arena)
        arena_free(part->arena);
    else
        part->number = search->parts_reached++;
    part->arena = arena_new();
    part->snapshot = session_save(part->arena, search->launch->session);
    part->route = arena_copy(part->arena, &search->route, sizeof search->route);
    part->deaths = 0;
}

/* A later arrival may be the one that meets a lift, or that is not already falling into lava. */
static bool is_worth_keeping(Search *search, const Part *part)
{
    if (!part->arena || part->deaths > STUCK / 2)
        return true;
    if (part->tries > STUCK)
        return !chance(search, STUCK);
    return search->route.frames < part->route->frames;
}

static void play_frame(Search *search, int move)
{
    Session *session = search->launch->session;
    session->player.keys = (move & LEFT ? key_named("LEFT") : 0) |
                           (move & RIGHT ? key_named("RIGHT") : 0) |
                           (move & FIRE ? key_named("SPACE") : 0);
    for (int field = 0; field < search->fields_a_frame && !session->progress.end; field++)
        session_run(session);
    search->route.moves[search->route.frames++] = (char)('0' + move);
}

static int choose_move(Search *search, int way)
{
    static const int odd_ways[] = {0, 0, LEFT, RIGHT};
    if (!way)
        return 0;
    if (search->route.frames && !chance(search, 4))
        way = odd_ways[chance(search, 4)];
    return way | FIRE * chance(search, 2);
}

static int try_from(Search *search, Part *start)
{
    session_restore(search->launch->session, &start->snapshot);
    search->route = *start->route;
    start->tries++;
    const Part *last = start;
    bool waits = start->route->frames && !chance(search, 6); /* as on a lift */
    int way = waits ? 0 : LEFT + chance(search, 2), move = 0, held_for = 0;
    for (int field = 0; field < FIELDS_A_TRY; field += search->fields_a_frame, held_for--) {
        if (!held_for) {
            move = choose_move(search, way);
            held_for = (6 + chance(search, 28)) / search->fields_a_frame;
        }
        play_frame(search, move);
        if (game_state(search) != PLAYING || search->route.frames == MOST_FRAMES) {
            start->deaths++;
            return game_state(search);
        }
        Part *part = part_of_hero(search);
        if (part != last && is_worth_keeping(search, part))
            keep(search, part);
        last = part;
    }
    start->deaths = 0;
    return PLAYING;
}

/* Three times in four, it is one of the newest. */
static Part *least_tried(Search *search)
{
    int first = chance(search, 4) ? search->parts_reached - NEWEST : 0;
    Part *least = NULL;
    for (Part *part = search->parts; part != search->parts + (size_t)ROWS * COLUMNS; part++)
        if (part->arena && part->number >= first && (!least || part->tries < least->tries))
            least = part;
    return least;
}

static void show_reached(const Search *search)
{
    fputs("No way out was found. These parts were reached:\n", stderr);
    for (int index = 0; index < ROWS * COLUMNS; index++)
        fprintf(stderr, "%c%s", search->parts[index].arena ? '#' : '.',
                (index + 1) % COLUMNS ? "" : "\n");
}

static bool explore(Search *search)
{
    Session *session = search->launch->session;
    long start = session->plan.field_limit;
    session->plan.field_limit = 0;
    while (session->board->fields < start && !session->progress.end)
        session_run(session);
    keep(search, part_of_hero(search));
    for (int tries = 0; tries < MOST_TRIES && !session->progress.end; tries++)
        if (try_from(search, least_tried(search)) == CAVE_DONE)
            return true;
    show_reached(search);
    return false;
}

int main(int count, char **arguments)
{
    Arena *arena = arena_new();
    Diagnostics diagnostics = diagnostics_for("explore");
    EmulatorOptions options;
    if (count < 3 ||
        options_parse(arena, &diagnostics, count - 2, arguments + 2, &options) != GO_ON)
        return BAD_USAGE;
    int status = BAD_INPUT;
    Search *search = NEW(arena, Search);
    search->fields_a_frame = (int)strtol(arguments[1], NULL, 10);
    search->tile_width = (int)strtol(arguments[2], NULL, 10);
    search->launch = launch_new(&diagnostics, &options, &(CablePlan){.baud = USUAL_BAUD}, &status);
    if (!search->launch || !explore(search))
        return BAD_INPUT;
    puts(search->route.moves);
    return 0;
}

/* Chooses the blocks of a packed stream: the cheapest way, in bits, to each position in turn.
 *
 * A copy is cheap when it has the offset of the one before, so the cheapest way to a position need
 * not be the best to go on from. Each offset therefore has a track: the cheapest way that starts
 * with a copy at that offset, and from there copies wherever the bytes agree at that offset and has
 * literals between. To follow every track would take the square of the size. So a track is taken
 * up where the last bytes are found earlier too, and left once it has fallen too far behind. */
#include "formats/pack_parse.h"

#include <assert.h>
#include <limits.h>
#include <stdbool.h>
#include <string.h>

#include "support/number.h"

enum {
    NO_WAY = INT_MAX / 2,
    TRACK_LIMIT = 256, /* how many are followed from one position to the next */
    LAG_LIMIT = 32,    /* in bits; more than any offset costs */
    SHORT_COPY = 33,   /* up to this length, every start of a copy is tried */
    REPEAT_TRIES = 64,
    HASH_BITS = 16,
};

/* Earlier places are looked for that end with the same `length` bytes; the nearest few count. */
static const struct {
    int length, count;
} searches[] = {{2, 96}, {3, 32}, {4, 24}, {6, 16},  {8, 12},  {12, 8},  {16, 8},  {24, 4},
                {32, 4}, {48, 4}, {64, 4}, {128, 2}, {256, 2}, {512, 2}, {2048, 2}};

/* A way to some position, whose last part starts at `origin`. */
typedef struct {
    int bits, origin;
} Way;

typedef struct {
    Way way;        /* to `end`, where its last copy stops; the origin is that of its first copy */
    Way before_run; /* to the start of the run, ending in literals */
    int end;
    int run; /* how many bytes agree just before `end` */
    bool is_followed;
} Track;

typedef struct {
    Way by_track; /* the cheapest that ends with a copy */
    int offset;   /* of that track */
    Way best;     /* literals from the origin on, if there are any, after a way by a track */
} Position;

typedef struct {
    const uint8_t *bytes;
    int size, at;
    Position *positions;
    Track *tracks; /* by offset */
    int *followed, followed_count;
    int *earlier[COUNT_OF(searches)]; /* by position: the last one before with its hash, or 0 */
    int *repeats;                     /* by position: how many equal bytes lie just before it */
    int *earlier_repeats;             /* by the end of such a stretch: that of the one before */
    IntVector literal_starts;
    Way short_copies[SHORT_COPY +
                     1]; /* to `at`, by a copy of at most this length, less its offset */
    Way long_copies[17]; /* the same, by the digits of the length less one */
    Arena *arena;
} Parser;

static int digits_of(int number)
{
    return 31 - __builtin_clz((unsigned)number);
}

static int number_bits(int number)
{
    return 2 * digits_of(number) + 1;
}

static int literal_bits(int length)
{
    return 1 + number_bits(length) + 8 * length;
}

static int offset_bits(int offset)
{
    return 1 + number_bits((offset + OFFSET_STEP - 1) / OFFSET_STEP) + 7;
}

static Way cheaper(Way first, Way second)
{
    return second.bits < first.bits ? second : first;
}

static bool agrees(const Parser *parser, int index, int offset)
{
    return index >= offset && parser->bytes[index] == parser->bytes[index - offset];
}

/* A rolling hash. Places that share one by chance only waste a try. */
static int *link_alike(const Parser *parser, int length, int *latest)
{
    const uint64_t factor = 0x9E3779B97F4A7C15;
    uint64_t hash = 0, oldest_factor = 1;
    for (int i = 0; i < length; i++)
        oldest_factor *= factor;
    int *earlier = NEW_ARRAY(parser->arena, int, parser->size + 1);
    memset(latest, 0, sizeof *latest << HASH_BITS);
    for (int end = 1; end <= parser->size; end++) {
        if (end > length)
            hash -= parser->bytes[end - 1 - length] * oldest_factor;
        hash = (hash + parser->bytes[end - 1]) * factor;
        if (end >= length) {
            earlier[end] = latest[hash >> (64 - HASH_BITS)];
            latest[hash >> (64 - HASH_BITS)] = end;
        }
    }
    return earlier;
}

/* Within a stretch of one byte, the nearest places that end alike are all in that stretch. A copy
 * of the whole of it must come from an earlier one that is no shorter. */
static void link_repeats(Parser *parser)
{
    const uint8_t *bytes = parser->bytes;
    int *repeats = parser->repeats = NEW_ARRAY(parser->arena, int, parser->size + 1);
    int *earlier = parser->earlier_repeats = NEW_ARRAY(parser->arena, int, parser->size + 1);
    int latest[UINT8_MAX + 1] = {0};
    for (int end = 1; end <= parser->size; end++) {
        repeats[end] = 1 + (agrees(parser, end - 1, 1) ? repeats[end - 1] : 0);
        if (repeats[end] < 2 || (end < parser->size && agrees(parser, end, 1)))
            continue;
        earlier[end] = latest[bytes[end - 1]];
        latest[bytes[end - 1]] = end;
    }
}

static Way copy_of_length(const Parser *parser, int length)
{
    int origin = parser->at - length;
    return (Way){parser->positions[origin].best.bits + number_bits(length - 1), origin};
}

/* Of long copies whose lengths cost the same, only the longest is tried: fewer bytes before it
 * hardly ever cost more. */
static void price_copies(Parser *parser)
{
    Way way = {NO_WAY, 0};
    for (int length = 2; length <= smaller(SHORT_COPY, parser->at); length++)
        parser->short_copies[length] = way = cheaper(way, copy_of_length(parser, length));
    for (int digits = digits_of(SHORT_COPY - 1); 1 << digits <= parser->at; digits++)
        parser->long_copies[digits] = way = cheaper(way, copy_of_length(parser, 1 << digits));
}

static Way new_copy(const Parser *parser, int offset, int longest)
{
    Way way = parser->short_copies[smaller(longest, SHORT_COPY)];
    if (longest > SHORT_COPY)
        way = cheaper(parser->long_copies[digits_of(longest)], copy_of_length(parser, longest));
    way.bits += offset_bits(offset);
    return way;
}

/* The track's run reaches `at`. */
static void arrive(Parser *parser, int offset)
{
    Track *track = &parser->tracks[offset];
    track->end = parser->at;
    track->way = track->before_run;
    track->way.bits += 1 + number_bits(track->run);
    if (track->run >= 2)
        track->way = cheaper(track->way, new_copy(parser, offset, track->run));
    Position *here = &parser->positions[parser->at];
    if (track->way.bits < here->by_track.bits) {
        here->by_track = track->way;
        here->offset = offset;
    }
}

static void follow_tracks(Parser *parser)
{
    int index = parser->at - 1;
    for (int i = 0; i < parser->followed_count; i++) {
        int offset = parser->followed[i];
        if (!agrees(parser, index, offset))
            continue;
        Track *track = &parser->tracks[offset];
        if (track->end < index) {
            track->before_run = track->way;
            track->before_run.bits += literal_bits(index - track->end);
            track->run = 0;
        }
        track->run++;
        arrive(parser, offset);
    }
}

/* How many bytes agree just before `at`. What the track has seen is not compared again. */
static int measure_run(const Parser *parser, int offset)
{
    enum { STRIDE = 16 };
    const Track *track = &parser->tracks[offset];
    int start = parser->at, floor = larger(track->end, offset);
    while (start - STRIDE >= floor &&
           !memcmp(parser->bytes + start - STRIDE, parser->bytes + start - STRIDE - offset, STRIDE))
        start -= STRIDE;
    while (start > floor && agrees(parser, start - 1, offset))
        start--;
    if (start == track->end)
        start -= track->run;
    return parser->at - start;
}

static void take_up_track(Parser *parser, int offset)
{
    if (offset > OFFSET_LIMIT || parser->tracks[offset].is_followed)
        return;
    int run = measure_run(parser, offset);
    if (run < 2)
        return;
    Track *track = &parser->tracks[offset];
    if (parser->at - run >= track->end)
        track->before_run.bits = NO_WAY;
    track->run = run;
    track->is_followed = true;
    parser->followed[parser->followed_count++] = offset;
    arrive(parser, offset);
}

static void find_tracks(Parser *parser)
{
    for (int i = 0; i < COUNT_OF(searches); i++) {
        int place = parser->earlier[i][parser->at];
        for (int tries = searches[i].count; tries && place; tries--) {
            take_up_track(parser, parser->at - place);
            place = parser->earlier[i][place];
        }
    }
}

/* Tries both ends of each earlier stretch that is long enough. */
static void find_repeats(Parser *parser)
{
    int place = parser->earlier_repeats[parser->at];
    for (int tries = REPEAT_TRIES; tries && place; tries--) {
        int spare = parser->repeats[place] - parser->repeats[parser->at];
        if (spare >= 0) {
            take_up_track(parser, parser->at - place);
            take_up_track(parser, parser->at - place + spare);
        }
        place = parser->earlier_repeats[place];
    }
}

/* What a way through literals from `start` costs, apart from their count and where they end. */
static int start_bits(const Parser *parser, int start)
{
    return parser->positions[start].by_track.bits - 8 * start;
}

/* An earlier start has the longer count, so it is kept only if it is cheaper apart from that; and a
 * later one only if its count can make up the difference. So there are few. */
static void choose_best(Parser *parser)
{
    Position *here = &parser->positions[parser->at];
    IntVector *starts = &parser->literal_starts;
    here->best = (Way){here->by_track.bits, parser->at};
    EACH(i, starts) {
        int start = starts->items[i];
        int bits = parser->positions[start].by_track.bits + literal_bits(parser->at - start);
        here->best = cheaper(here->best, (Way){bits, start});
    }
    int bits = start_bits(parser, parser->at);
    while (starts->count && start_bits(parser, LAST(starts)) >= bits)
        starts->count--;
    if (!starts->count || bits < start_bits(parser, starts->items[0]) + number_bits(parser->size))
        PUSH(parser->arena, starts, parser->at);
}

/* How far a track is behind the best way. At LAG_LIMIT, it would do as well to start afresh. */
static int lag_of(const Parser *parser, int offset)
{
    const Track *track = &parser->tracks[offset];
    int lag = track->way.bits - parser->positions[parser->at].best.bits;
    if (track->end < parser->at)
        lag += literal_bits(parser->at - track->end);
    return lag > offset_bits(offset) + 4 ? LAG_LIMIT : lag;
}

static void leave_tracks(Parser *parser, uint8_t *lags)
{
    int counts[LAG_LIMIT + 1] = {0};
    for (int i = 0; i < parser->followed_count; i++) {
        int lag = lag_of(parser, parser->followed[i]);
        assert(lag >= 0 && lag <= LAG_LIMIT);
        counts[lags[i] = (uint8_t)lag]++;
    }
    int room = TRACK_LIMIT;
    for (int lag = 0; lag < LAG_LIMIT; lag++) {
        counts[lag] = smaller(counts[lag], room);
        room -= counts[lag];
    }
    counts[LAG_LIMIT] = 0;
    int kept = 0;
    for (int i = 0; i < parser->followed_count; i++) {
        if (counts[lags[i]]-- > 0)
            parser->followed[kept++] = parser->followed[i];
        else
            parser->tracks[parser->followed[i]].is_followed = false;
    }
    parser->followed_count = kept;
}

/* Adds the blocks of the track that reaches `end`, last first. */
static void trace_track(const Parser *parser, int end, PackBlocks *blocks)
{
    int origin = parser->positions[end].by_track.origin, offset = parser->positions[end].offset;
    while (end > origin) {
        bool is_copy = agrees(parser, end - 1, offset);
        int start = end - 1;
        while (start > origin && agrees(parser, start - 1, offset) == is_copy)
            start--;
        PUSH(parser->arena, blocks, (PackBlock){is_copy ? offset : 0, end - start});
        end = start;
    }
}

static PackBlocks trace_best(const Parser *parser)
{
    PackBlocks backward = {0}, blocks = {0};
    for (int end = parser->size; end > 0;) {
        int start = parser->positions[end].best.origin;
        if (start < end)
            PUSH(parser->arena, &backward, (PackBlock){0, end - start});
        trace_track(parser, start, &backward);
        end = parser->positions[start].by_track.origin;
    }
    while (backward.count)
        PUSH(parser->arena, &blocks, POP(&backward));
    return blocks;
}

PackBlocks pack_parse(Arena *arena, const uint8_t *bytes, int size)
{
    int offsets = smaller(size, OFFSET_LIMIT) + FIRST_OFFSET + 1;
    Parser parser = {.bytes = bytes, .size = size, .arena = arena};
    parser.positions = NEW_ARRAY(arena, Position, size + 1);
    parser.tracks = NEW_ARRAY(arena, Track, offsets);
    parser.followed = NEW_ARRAY(arena, int, offsets);
    uint8_t *lags = NEW_ARRAY(arena, uint8_t, offsets);
    int *latest = NEW_ARRAY(arena, int, 1 << HASH_BITS);
    for (int i = 0; i < COUNT_OF(searches); i++)
        parser.earlier[i] = link_alike(&parser, searches[i].length, latest);

    link_repeats(&parser);

    PUSH(arena, &parser.literal_starts, 0);
    parser.tracks[FIRST_OFFSET].is_followed = true;
    parser.followed[parser.followed_count++] = FIRST_OFFSET;
    for (parser.at = 1; parser.at <= size; parser.at++) {
        parser.positions[parser.at].by_track.bits = NO_WAY;
        price_copies(&parser);
        follow_tracks(&parser);
        find_tracks(&parser);
        find_repeats(&parser);
        choose_best(&parser);
        leave_tracks(&parser, lags);
    }
    return trace_best(&parser);
}

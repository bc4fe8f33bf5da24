/* A byte without a mask can pass for one whose mask is 0, so one shape would do for everything.
 * Others are added one at a time, each time the one that saves most. */
#include "tools/png2gph/shapes.h"

#include <assert.h>
#include <limits.h>

enum { ONE_MASKED = 3 };

static bool has_mask(Shape shape, int index)
{
    return shape >> index & 1;
}

static void emit_single(Code *code, int at, bool is_masked)
{
    emit_postbyte(code, M_LDA, INDEX_INCREMENT1, BASE_U);
    if (is_masked) {
        emit_indexed(code, M_ANDA, at, BASE_X);
        emit_postbyte(code, M_ORA, INDEX_INCREMENT1, BASE_U);
    }
    emit_indexed(code, M_STA, at, BASE_X);
}

/* No bit is set in both a mask and its image, so adding is as good as ORing. */
static void emit_pair(Code *code, int at, bool masks_first, bool masks_second)
{
    emit_list(code, M_PULU, LIST_D);
    if (masks_first)
        emit_indexed(code, M_ANDA, at, BASE_X);
    if (masks_second)
        emit_indexed(code, M_ANDB, at + 1, BASE_X);
    if (masks_first && masks_second)
        emit_postbyte(code, M_ADDD, INDEX_INCREMENT2, BASE_U);
    else if (masks_first || masks_second)
        emit_postbyte(code, masks_first ? M_ORA : M_ORB, INDEX_INCREMENT1, BASE_U);
    emit_indexed(code, M_STD, at, BASE_X);
}

void emit_shape(Code *code, Shape shape)
{
    for (int at = 0; at < shape_length(shape); at += 2) {
        if (at + 1 < shape_length(shape))
            emit_pair(code, at, has_mask(shape, at), has_mask(shape, at + 1));
        else
            emit_single(code, at, has_mask(shape, at));
    }
}

void add_piece_bytes(Buffer *list, Shape shape, const ByteChange *changes)
{
    for (int first = 0; first < shape_length(shape); first += 2) {
        int end = first + 1 + (first + 1 < shape_length(shape));
        for (int at = first; at < end; at++) {
            assert(has_mask(shape, at) || !changes[at].cell.mask);
            Cell cell = changes[at].cell;
            buffer_add_byte(list, has_mask(shape, at) ? cell.mask : cell.image);
        }
        for (int at = first; at < end; at++)
            if (has_mask(shape, at))
                buffer_add_byte(list, changes[at].cell.image);
    }
}

/* The shape of as many neighbours as may be, from a change on. */
static Shape run_at(const ByteChanges *changes, int first)
{
    const ByteChange *run = changes->items + first;
    int length = 0, masks = 0;
    for (; length < LONGEST_SHAPE && first + length < changes->count; length++) {
        if (run[length].offset != run->offset + length)
            break;
        masks |= (run[length].cell.mask != 0) << length;
    }
    return 1 << length | masks;
}

static bool can_start(Shape run, Shape piece)
{
    int length = shape_length(piece);
    return length <= shape_length(run) && !(run & ~piece & ((1 << length) - 1));
}

/* The best way to cut up a run: its size, and the piece to start with. */
typedef struct {
    int size;
    Shape first;
} Cut;

/* What is left of a run after a piece is a lower number, and so has been cut already. */
static void cut_every_run(const IntVector *shapes, Cut cuts[SHAPE_LIMIT])
{
    cuts[1] = (Cut){0};
    for (Shape run = 2; run < SHAPE_LIMIT; run++) {
        cuts[run].size = INT_MAX;
        EACH(i, shapes) {
            Shape piece = shapes->items[i];
            if (!can_start(run, piece))
                continue;
            int size = piece_size(piece) + cuts[run >> shape_length(piece)].size;
            if (size < cuts[run].size)
                cuts[run] = (Cut){size, piece};
        }
    }
}

static int size_of_lists(const IntVector *shapes, const int counts[SHAPE_LIMIT])
{
    Cut cuts[SHAPE_LIMIT];
    cut_every_run(shapes, cuts);
    int size = 0;
    for (Shape run = 2; run < SHAPE_LIMIT; run++)
        size += counts[run] * cuts[run].size;
    return size;
}

static int size_of_code(Arena *arena, Shape shape)
{
    Code code = {.bytes = buffer_new(arena)};
    emit_shape(&code, shape);
    return (int)code.bytes.size;
}

IntVector choose_shapes(Arena *arena, const CompactRoutine *routines, int count, int extra,
                        int room)
{
    int counts[SHAPE_LIMIT] = {0}, sizes[SHAPE_LIMIT];
    for (const CompactRoutine *routine = routines; routine < routines + count; routine++) {
        for (int at = 0; at < routine->changes.count;) {
            Shape run = run_at(&routine->changes, at);
            counts[run]++;
            at += shape_length(run);
        }
    }
    for (Shape shape = 2; shape < SHAPE_LIMIT; shape++)
        sizes[shape] = size_of_code(arena, shape) + extra;
    IntVector shapes = {0};
    for (Shape best = ONE_MASKED; best;) {
        PUSH(arena, &shapes, best);
        room -= sizes[best];
        int least = size_of_lists(&shapes, counts);
        best = 0;
        for (Shape shape = 2; shape < SHAPE_LIMIT; shape++) {
            PUSH(arena, &shapes, shape);
            int size = size_of_lists(&shapes, counts) + sizes[shape];
            shapes.count--;
            if (size < least && sizes[shape] <= room) {
                least = size;
                best = shape;
            }
        }
    }
    return shapes;
}

IntVector cut_into_shapes(Arena *arena, const IntVector *shapes, const ByteChanges *changes)
{
    Cut cuts[SHAPE_LIMIT];
    cut_every_run(shapes, cuts);
    IntVector pieces = {0};
    for (int at = 0; at < changes->count;) {
        for (Shape run = run_at(changes, at); run > 1; run >>= shape_length(LAST(&pieces))) {
            PUSH(arena, &pieces, cuts[run].first);
            at += shape_length(LAST(&pieces));
        }
    }
    return pieces;
}

/* Compiles a frame. The frame becomes a list of changes to bytes, in order of address. A step makes
 * one change through A or B, or two neighbouring ones through D, and may save a load if it finds
 * its constant in the register already. Which steps are best therefore depends on those that
 * follow, so the cheapest few ways to reach each change are all carried forward. */
#include "tools/png2gph/compile.h"

#include <assert.h>
#include <limits.h>

#include "support/number.h"

enum { WAYS_KEPT = 8, UNKNOWN = -1, FARTHEST_OFFSET = 127, X_STEP = 255 };
enum { IN_A, IN_B };

/* A way to make the first so many changes: its last step's code, and the state after it. */
typedef struct CodePath {
    const struct CodePath *before;
    Code code; /* with the cycles of all its steps */
    size_t size_before;
    int held[2];  /* by A and B, or UNKNOWN */
    int advanced; /* how far X has moved from the corner */
} CodePath;

typedef struct {
    int count;
    CodePath *ways[WAYS_KEPT];
} CodePaths;

static const struct {
    Mnemonic load, store, keep, set;
} operations[] = {{M_LDA, M_STA, M_ANDA, M_ORA}, {M_LDB, M_STB, M_ANDB, M_ORB}};

/* ---- Steps ---- */

/* Moves X until a byte offset reaches the change, and returns that offset. */
static int reach(CodePath *way, const ByteChange *change, RoutineKind kind)
{
    for (; change->offset - way->advanced > FARTHEST_OFFSET; way->advanced += X_STEP) {
        if (kind == ROUTINE_WIPE) {
            emit_indexed(&way->code, M_LEAX, X_STEP, BASE_X);
            continue;
        }
        if (way->held[IN_B] != X_STEP)
            emit_immediate(&way->code, M_LDB, X_STEP);
        way->held[IN_B] = X_STEP;
        emit(&way->code, M_ABX, MODE_INHERENT);
    }
    return change->offset - way->advanced;
}

static bool needs_constant(const CodePath *way, int reg, Cell cell)
{
    return !cell.mask && way->held[reg] != cell.image;
}

static void keep_bits(CodePath *way, int reg, Cell cell)
{
    if ((cell.mask | cell.image) != 0xFF)
        emit_immediate(&way->code, operations[reg].keep, cell.mask);
    way->held[reg] = UNKNOWN;
}

static void set_bits(CodePath *way, int reg, Cell cell)
{
    if (cell.image)
        emit_immediate(&way->code, operations[reg].set, cell.image);
}

static void compute_byte(CodePath *way, int reg, Cell cell, int offset)
{
    if (cell.mask) {
        emit_indexed(&way->code, operations[reg].load, offset, BASE_X);
        keep_bits(way, reg, cell);
        set_bits(way, reg, cell);
    } else if (needs_constant(way, reg, cell)) {
        emit_immediate(&way->code, operations[reg].load, cell.image);
        way->held[reg] = cell.image;
    }
}

static void compute_word(CodePath *way, Cell high, Cell low, int offset)
{
    if (high.mask && low.mask) {
        emit_indexed(&way->code, M_LDD, offset, BASE_X);
        keep_bits(way, IN_A, high);
        keep_bits(way, IN_B, low);
        set_bits(way, IN_A, high);
        set_bits(way, IN_B, low);
    } else if (needs_constant(way, IN_A, high) && needs_constant(way, IN_B, low)) {
        emit_immediate(&way->code, M_LDD, high.image << 8 | low.image);
        way->held[IN_A] = high.image;
        way->held[IN_B] = low.image;
    } else {
        compute_byte(way, IN_A, high, offset);
        compute_byte(way, IN_B, low, offset + 1);
    }
}

static CodePath *continued(Arena *arena, const CodePath *before)
{
    CodePath *way = NEW(arena, CodePath);
    *way = *before;
    way->before = before;
    way->size_before += before->code.bytes.size;
    way->code.bytes = buffer_new(arena);
    return way;
}

static CodePath *step_by_byte(CodePath *way, const ByteChange *change, int reg, RoutineKind kind)
{
    int offset = reach(way, change, kind);
    if (kind != ROUTINE_WIPE)
        compute_byte(way, reg, change->cell, offset);
    emit_indexed(&way->code, operations[reg].store, offset, BASE_X);
    return way;
}

static CodePath *step_by_word(CodePath *way, const ByteChange *pair, RoutineKind kind)
{
    assert(pair[1].offset == pair[0].offset + 1);
    int offset = reach(way, pair, kind);
    if (kind != ROUTINE_WIPE)
        compute_word(way, pair[0].cell, pair[1].cell, offset);
    emit_indexed(&way->code, M_STD, offset, BASE_X);
    return way;
}

/* ---- The search ---- */

static bool is_cheaper(const CodePath *way, const CodePath *other)
{
    if (way->code.cycles != other->code.cycles)
        return way->code.cycles < other->code.cycles;
    return way->size_before + way->code.bytes.size < other->size_before + other->code.bytes.size;
}

static bool is_same_state(const CodePath *way, const CodePath *other)
{
    return way->held[IN_A] == other->held[IN_A] && way->held[IN_B] == other->held[IN_B] &&
           way->advanced == other->advanced;
}

/* Keeps the cheapest ways in order, and only one for each state. */
static void offer(CodePaths *kept, CodePath *way)
{
    int place = 0;
    while (place < kept->count && !is_same_state(way, kept->ways[place]))
        place++;
    if (place == WAYS_KEPT)
        place--;
    if (place == kept->count)
        kept->count++;
    else if (!is_cheaper(way, kept->ways[place]))
        return;
    for (; place > 0 && is_cheaper(way, kept->ways[place - 1]); place--)
        kept->ways[place] = kept->ways[place - 1];
    kept->ways[place] = way;
}

static CodePath *cheapest_way(Arena *arena, const ByteChanges *changes, RoutineKind kind)
{
    CodePaths *reaching = NEW_ARRAY(arena, CodePaths, changes->count + 1);
    CodePath *start = NEW(arena, CodePath);
    *start = (CodePath){.code.bytes = buffer_new(arena), .held = {UNKNOWN, UNKNOWN}};
    offer(&reaching[0], start);
    EACH(i, changes) {
        const ByteChange *change = &changes->items[i];
        bool has_neighbour = i + 1 < changes->count && change[1].offset == change->offset + 1;
        for (int j = 0; j < reaching[i].count; j++) {
            const CodePath *way = reaching[i].ways[j];
            offer(&reaching[i + 1], step_by_byte(continued(arena, way), change, IN_A, kind));
            offer(&reaching[i + 1], step_by_byte(continued(arena, way), change, IN_B, kind));
            if (has_neighbour)
                offer(&reaching[i + 2], step_by_word(continued(arena, way), change, kind));
        }
    }
    return reaching[changes->count].ways[0];
}

/* What lies beside a frame is transparent. */
static Cell cell_at(const Sheet *sheet, const Cell *row, int x)
{
    if (x < 0 || x >= sheet->width)
        return (Cell){.mask = 0xFF};
    assert(!(row[x].image & row[x].mask));
    return row[x];
}

ByteChanges list_changes(Arena *arena, const Sheet *sheet, int frame, int shift, RoutineKind kind)
{
    assert(shift >= 0 && shift < 8);
    ByteChanges changes = {0};
    const Cell *row = sheet_frame(sheet, frame);
    for (int y = 0; y < sheet->height; y++, row += sheet->width) {
        for (int x = 0; x <= sheet->width; x++) {
            Cell left = cell_at(sheet, row, x - 1), right = cell_at(sheet, row, x);
            Cell cell = {.mask = (left.mask << 8 | right.mask) >> shift};
            if (kind == ROUTINE_WRITE)
                cell.image = (left.image << 8 | right.image) >> shift;
            if (cell.mask != 0xFF)
                PUSH(arena, &changes, (ByteChange){y * sheet->mode->bytes_per_line + x, cell});
        }
    }
    return changes;
}

Code compile_frame(Arena *arena, const Sheet *sheet, int frame, int shift, RoutineKind kind)
{
    Arena *scratch = arena_new();
    ByteChanges changes = list_changes(scratch, sheet, frame, shift, kind);
    CodePath *last = cheapest_way(scratch, &changes, kind);
    emit(&last->code, M_RTS, MODE_INHERENT);

    VECTOR(const Buffer *) steps = {0};
    for (const CodePath *way = last; way; way = way->before)
        PUSH(scratch, &steps, &way->code.bytes);
    Code routine = {.bytes = buffer_new(arena), .cycles = last->code.cycles};
    while (steps.count) {
        const Buffer *step = POP(&steps);
        buffer_add(&routine.bytes, step->bytes, step->size);
    }
    arena_free(scratch);
    return routine;
}

/* In bytes and lines; `right` and `bottom` lie just outside. */
typedef struct {
    int left, top, right, bottom;
} Box;

static Box box_of_cycle(const Sheet *sheet, int first, int shift)
{
    Arena *scratch = arena_new();
    Box box = {INT_MAX, INT_MAX, 0, 0};
    for (int frame = first; frame < first + cycle_length(sheet); frame++) {
        ByteChanges changes = list_changes(scratch, sheet, frame, shift, ROUTINE_WIPE);
        EACH(i, &changes) {
            int x = changes.items[i].offset % sheet->mode->bytes_per_line;
            int y = changes.items[i].offset / sheet->mode->bytes_per_line;
            box = (Box){smaller(box.left, x), smaller(box.top, y), larger(box.right, x + 1),
                        larger(box.bottom, y + 1)};
        }
    }
    arena_free(scratch);
    return box;
}

/* It goes upward. It has no constant, which swap_artifacts would take for pixels. */
static void emit_box_wipe(Code *code, Box box, int stride)
{
    int width = box.right - box.left, height = box.bottom - box.top;
    if (box.top || box.left)
        emit_indexed(code, M_LEAX, box.top * stride + box.left, BASE_X);
    emit_list(code, M_PSHS, LIST_X);
    emit_indexed(code, M_LEAX, height * stride, BASE_X);
    int loop = (int)code->bytes.size, cycles_before = code->cycles;
    emit_indexed(code, M_LEAX, -stride, BASE_X);
    for (int x = 0; x < width; x += 2)
        emit_indexed(code, x + 1 < width ? M_STD : M_STA, x, BASE_X);
    emit_indexed(code, M_CMPX, 0, BASE_S);
    emit_branch(code, M_BNE, loop);
    code->cycles += (height - 1) * (code->cycles - cycles_before);
    emit_indexed(code, M_LEAS, 2, BASE_S);
}

Code compile_box_wipe(Arena *arena, const Sheet *sheet, int frame, int shift)
{
    Code code = {.bytes = buffer_new(arena)};
    Box box = box_of_cycle(sheet, cycle_start(sheet, frame), shift);
    if (box.right)
        emit_box_wipe(&code, box, sheet->mode->bytes_per_line);
    emit(&code, M_RTS, MODE_INHERENT);
    return code;
}

Code compile_clearing(Arena *arena, Code wipe)
{
    Code code = {.bytes = buffer_new(arena), .cycles = wipe.cycles};
    emit_immediate(&code, M_LDD, 0);
    assert(code.bytes.size == CLEARING_PREFIX);
    buffer_add(&code.bytes, wipe.bytes.bytes, wipe.bytes.size);
    return code;
}

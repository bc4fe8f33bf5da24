/* A compact routine is a call of the code that they all share, and after it a list, which U walks.
 * Each item opens with the place of its handler, from Y, and how far to move X first. There is a
 * handler for each shape of piece, one that jumps to another list, and one that ends.
 *
 * Frames of a figure often differ only lower down, or by a bob of a line. So the routines are put
 * in a tree of their pieces, from the top. A stretch that several have is listed once: each draws
 * its own lower part, and then jumps to that. */
#include "tools/png2gph/compact.h"

#include <assert.h>

#include "support/map.h"
#include "tools/png2gph/shapes.h"

enum { ITEM_HEAD = 2, JUMP_SIZE = ITEM_HEAD + 4, LONGEST_MOVE = 255, D_TO_U = 0x03 };

typedef struct {
    int place, cycles; /* with those of going on to the next item */
} Handler;

/* Where a list or a routine starts in the code, and how long it takes from there. */
typedef struct {
    int place, cycles;
} Start;

/* A piece, with all that come before it. */
typedef struct Node {
    struct Node *above; /* NULL for the root, which has no piece */
    Shape shape;
    Buffer bytes;
    int offset;   /* on the page, from the first piece */
    int users;    /* the different routines that have it */
    bool is_fork; /* not all of them go on alike */
    bool ends_shared_list;
    Start list; /* that one */
} Node;

typedef struct {
    Node *last;
    int first_offset; /* from the corner */
    Start start;
} Path;

typedef struct {
    Arena *arena;
    Code code;
    int base; /* what Y points to */
    int entry_cycles;
    Handler pass, jump, end, pieces[SHAPE_LIMIT];
    IntVector shapes;
    Node root;
    VECTOR(Node *) nodes; /* each after the one above it */
    Map nodes_by_key, paths;
} Compactor;

/* ---- The shared code ---- */

static int here(const Compactor *compactor)
{
    return (int)compactor->code.bytes.size;
}

static Handler open_handler(Compactor *compactor)
{
    compactor->code.cycles = 0;
    return (Handler){.place = here(compactor)};
}

static Handler close_handler(Compactor *compactor, Handler handler)
{
    Code *code = &compactor->code;
    emit_list(code, M_PULU, LIST_D);
    emit(code, M_ABX, MODE_INHERENT);
    emit_postbyte(code, M_JMP, INDEX_A, BASE_Y);
    return (Handler){handler.place, code->cycles};
}

/* The return address, which is that of the list, changes places with U. */
static void emit_entry(Compactor *compactor)
{
    Code *code = &compactor->code;
    emit_indexed(code, M_LDD, 0, BASE_S);
    emit_indexed(code, M_STU, 0, BASE_S);
    emit(code, M_TFR, MODE_PAIR);
    buffer_add_byte(&code->bytes, D_TO_U);
    emit_list(code, M_PSHS, LIST_Y);
    emit_postbyte(code, M_LEAY, INDEX_PC8, BASE_X);
    buffer_add_byte(&code->bytes, INT8_MAX);
    compactor->base = here(compactor) + INT8_MAX;
    compactor->entry_cycles = code->cycles;
    compactor->pass = close_handler(compactor, open_handler(compactor));
    compactor->entry_cycles += compactor->pass.cycles;
}

static void emit_handlers(Compactor *compactor, const CompactRoutine *routines, int count)
{
    Code *code = &compactor->code;
    int closing_size = here(compactor) - compactor->pass.place;
    compactor->end = open_handler(compactor);
    emit_list(code, M_PULS, LIST_Y | LIST_U | LIST_PC);
    compactor->end.cycles = code->cycles;

    Handler jump = open_handler(compactor);
    emit_list(code, M_PULU, LIST_D);
    emit_postbyte(code, M_LEAX, INDEX_D, BASE_X);
    emit_list(code, M_PULU, LIST_D);
    emit_postbyte(code, M_LEAU, INDEX_D, BASE_U);
    compactor->jump = close_handler(compactor, jump);

    int room = compactor->base + INT8_MAX - here(compactor);
    compactor->shapes = choose_shapes(compactor->arena, routines, count, closing_size, room);
    EACH(i, &compactor->shapes) {
        Handler handler = open_handler(compactor);
        emit_shape(code, compactor->shapes.items[i]);
        compactor->pieces[compactor->shapes.items[i]] = close_handler(compactor, handler);
    }
}

/* ---- The tree ---- */

static Node *node_below(Compactor *compactor, Node model)
{
    Buffer key = buffer_new(compactor->arena);
    buffer_add(&key, &model.above, sizeof model.above);
    buffer_add(&key, (int[]){model.shape, model.offset}, 2 * sizeof(int));
    buffer_add(&key, model.bytes.bytes, model.bytes.size);
    Node *node = map_get_bytes(&compactor->nodes_by_key, key.bytes, key.size);
    if (!node) {
        node = arena_copy(compactor->arena, &model, sizeof model);
        map_put_bytes(compactor->arena, &compactor->nodes_by_key, key.bytes, key.size, node);
        PUSH(compactor->arena, &compactor->nodes, node);
    }
    return node;
}

/* Equal routines have one path. */
static Path *add_path(Compactor *compactor, const ByteChanges *changes)
{
    Arena *arena = compactor->arena;
    IntVector pieces = cut_into_shapes(arena, &compactor->shapes, changes);
    const ByteChange *change = changes->items;
    Path model = {&compactor->root, .first_offset = changes->count ? change->offset : 0};
    EACH(i, &pieces) {
        Node node = {model.last, pieces.items[i], buffer_new(arena),
                     .offset = change->offset - model.first_offset};
        add_piece_bytes(&node.bytes, node.shape, change);
        model.last = node_below(compactor, node);
        change += shape_length(node.shape);
    }
    uintptr_t key[] = {(uintptr_t)model.last, (uintptr_t)model.first_offset};
    Path *path = map_get_bytes(&compactor->paths, key, sizeof key);
    if (path)
        return path;
    path = arena_copy(arena, &model, sizeof model);
    map_put_bytes(arena, &compactor->paths, key, sizeof key, path);
    path->last->is_fork = true;
    for (Node *node = path->last; node; node = node->above)
        node->users++;
    return path;
}

/* Whether a list goes on upward from the node below this one. */
static bool is_in_same_list(const Node *node)
{
    return node->above && !node->ends_shared_list;
}

static void choose_shared_lists(Compactor *compactor)
{
    EACH(i, &compactor->nodes) {
        Node *node = compactor->nodes.items[i];
        node->above->is_fork |= node->users < node->above->users;
    }
    EACH(i, &compactor->nodes) {
        Node *node = compactor->nodes.items[i];
        int size = 0;
        for (const Node *each = node; node->is_fork && is_in_same_list(each); each = each->above)
            size += piece_size(each->shape);
        node->ends_shared_list = size * (node->users - 1) > JUMP_SIZE * node->users;
    }
}

/* ---- The lists ---- */

static void add_item(Compactor *compactor, Handler handler, int move)
{
    int selector = handler.place - compactor->base;
    assert(selector == (int8_t)selector && move >= 0 && move <= LONGEST_MOVE);
    buffer_add_byte(&compactor->code.bytes, selector & 0xFF);
    buffer_add_byte(&compactor->code.bytes, move);
    compactor->code.cycles += handler.cycles;
}

static void add_jump(Compactor *compactor, int move, int place)
{
    int distance = place - (here(compactor) + JUMP_SIZE);
    add_item(compactor, compactor->jump, 0);
    buffer_add_word(&compactor->code.bytes, (uint16_t)move);
    buffer_add_word(&compactor->code.bytes, (uint16_t)distance);
}

static void add_piece(Compactor *compactor, const Node *node, int move)
{
    if (move > LONGEST_MOVE * JUMP_SIZE / ITEM_HEAD) {
        add_jump(compactor, move, here(compactor) + JUMP_SIZE);
        move = 0;
    }
    for (; move > LONGEST_MOVE; move -= LONGEST_MOVE)
        add_item(compactor, compactor->pass, LONGEST_MOVE);
    add_item(compactor, compactor->pieces[node->shape], move);
    buffer_add(&compactor->code.bytes, node->bytes.bytes, node->bytes.size);
}

static const Node *top_of_list(const Node *last)
{
    while (is_in_same_list(last->above))
        last = last->above;
    return last;
}

/* Adds the pieces from below `above` to `last`, and then goes on to the shared list that ends with
 * `above`, or ends if that is the root. X starts at `offset` from the first piece of all. */
static void add_list(Compactor *compactor, const Node *last, const Node *above, int offset)
{
    VECTOR(const Node *) backward = {0};
    for (const Node *node = last; node != above; node = node->above)
        PUSH(compactor->arena, &backward, node);
    while (backward.count) {
        const Node *node = POP(&backward);
        add_piece(compactor, node, node->offset - offset);
        offset = node->offset;
    }
    if (!above->above) {
        add_item(compactor, compactor->end, 0);
        return;
    }
    add_jump(compactor, top_of_list(above)->offset - offset, above->list.place);
    compactor->code.cycles += above->list.cycles;
}

static void add_shared_list(Compactor *compactor, Node *last)
{
    const Node *top = top_of_list(last);
    last->list.place = here(compactor);
    compactor->code.cycles = 0;
    add_list(compactor, last, top->above, top->offset);
    last->list.cycles = compactor->code.cycles;
}

static Start add_routine(Compactor *compactor, const Path *path)
{
    const Node *above = path->last;
    while (is_in_same_list(above))
        above = above->above;
    int place = here(compactor);
    compactor->code.cycles = compactor->entry_cycles;
    emit_branch(&compactor->code, M_LBSR, 0);
    add_list(compactor, path->last, above, -path->first_offset);
    return (Start){place, compactor->code.cycles};
}

Buffer compact_routines(Arena *arena, CompactRoutine *routines, int count)
{
    Compactor compactor = {.arena = arena, .code.bytes = buffer_new(arena)};
    emit_entry(&compactor);
    emit_handlers(&compactor, routines, count);
    Path **paths = NEW_ARRAY(arena, Path *, count);
    for (int i = 0; i < count; i++)
        paths[i] = add_path(&compactor, &routines[i].changes);
    choose_shared_lists(&compactor);
    EACH(i, &compactor.nodes)
        if (compactor.nodes.items[i]->ends_shared_list)
            add_shared_list(&compactor, compactor.nodes.items[i]);
    for (int i = 0; i < count; i++) {
        if (!paths[i]->start.place)
            paths[i]->start = add_routine(&compactor, paths[i]);
        routines[i].entry = paths[i]->start.place;
        routines[i].cycles = paths[i]->start.cycles;
    }
    return compactor.code.bytes;
}

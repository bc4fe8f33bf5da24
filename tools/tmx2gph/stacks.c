/* Lays each tile where Tiled draws it: with its bottom left corner at its cell's, moved by the
 * offsets of its layer and its tileset. So one tile may lie over several cells. */
#include "tools/tmx2gph/stacks.h"

#include <math.h>

#include "support/number.h"

enum { MOST_WORK = 2000000 };

_Static_assert(sizeof(Stamp) == sizeof(Tile *) + 6 * sizeof(int), "a Stamp has no padding");

typedef struct {
    Stacks *stacks;
    const TileMap *map;
    Stack *cells;
} Stacker;

int rescale(double length, int from, int to)
{
    return (int)fmax(-FURTHEST, fmin(floor(length * to / from + 0.5), FURTHEST));
}

bool spend_work(Stacks *stacks, Location where, int64_t stamps)
{
    stacks->work = (int)lesser(stacks->work + stamps, MOST_WORK + 1);
    return stacks->work <= MOST_WORK ||
           refuse(stacks->importer, where, "the maps have too many tiles on top of each other");
}

static Stack *intern(Stacks *stacks, const Stack *stack)
{
    Arena *arena = stacks->importer->arena;
    Buffer key = buffer_new(arena);
    buffer_add(&key, (int[]){stack->background, stack->flags}, 2 * sizeof(int));
    EACH(i, &stack->stamps)
        buffer_add(&key, &stack->stamps.items[i], sizeof(Stamp));
    Stack *kept = map_get_bytes(&stacks->by_contents, key.bytes, key.size);
    if (!kept) {
        kept = arena_copy(arena, stack, sizeof *stack);
        map_put_bytes(arena, &stacks->by_contents, key.bytes, key.size, kept);
        PUSH(arena, &stacks->list, kept);
    }
    return kept;
}

/* As it lies over its own cell. */
static Stamp make_stamp(Stacks *stacks, const TileMap *map, const Layer *layer, PlacedTile placed)
{
    const Tileset *tileset = placed.tile->tileset;
    Size cell = stacks->cell;
    Size size = tileset->fills_cell ? map->tile : tile_size(stacks->importer, placed.tile);
    if (placed.flips & FLIP_DIAGONAL)
        size = (Size){size.height, size.width};
    Stamp stamp = {placed.tile, .flips = placed.flips,
                   .opacity = rescale(layer->opacity, 1, OPAQUE)};
    stamp.size.width = larger(rescale(size.width, map->tile.width, cell.width), 1);
    stamp.size.height = larger(rescale(size.height, map->tile.height, cell.height), 1);
    stamp.x = rescale(layer->x + tileset->offset_x, map->tile.width, cell.width);
    stamp.y = rescale(layer->y + tileset->offset_y, map->tile.height, cell.height) + cell.height -
              stamp.size.height;
    return stamp;
}

/* Whether the middle of either is within the other. A tile that only laps over the edge of a cell
 * does not give it flags. */
static bool is_mostly_over(int start, int length, int cell_length)
{
    int middle = start + length / 2;
    return (middle >= 0 && middle < cell_length) ||
           (start <= cell_length / 2 && cell_length / 2 < start + length);
}

/* The stamp is counted from the corner of the map. */
static void lay_stamp(const Stacker *stacker, const Layer *layer, Stamp stamp, int flags)
{
    Size cell = stacker->stacks->cell;
    int right = smaller(stamp.x + stamp.size.width, stacker->map->columns * cell.width);
    int bottom = smaller(stamp.y + stamp.size.height, stacker->map->rows * cell.height);
    for (int row = larger(stamp.y, 0) / cell.height; row * cell.height < bottom; row++) {
        for (int column = larger(stamp.x, 0) / cell.width; column * cell.width < right; column++) {
            Stack *stack = &stacker->cells[row * stacker->map->columns + column];
            Stamp part = stamp;
            part.x -= column * cell.width;
            part.y -= row * cell.height;
            if (!spend_work(stacker->stacks, layer->where, 1))
                return;
            if (is_mostly_over(part.x, part.size.width, cell.width) &&
                is_mostly_over(part.y, part.size.height, cell.height))
                stack->flags |= flags;
            if (!layer->is_hidden)
                PUSH(stacker->stacks->importer->arena, &stack->stamps, part);
        }
    }
}

static void lay_layer(const Stacker *stacker, const Layer *layer)
{
    Stacks *stacks = stacker->stacks;
    const TileMap *map = stacker->map;
    int layer_flags = flags_of_properties(stacks->importer, stacks->flags, &layer->properties);
    for (int i = 0; i < map->columns * map->rows && !has_failed(stacks->importer); i++) {
        int column = i % map->columns, row = i / map->columns;
        if (map->draws_leftward)
            column = map->columns - 1 - column;
        if (map->draws_upward)
            row = map->rows - 1 - row;
        PlacedTile placed = layer->cells[row * map->columns + column];
        if (!placed.tile)
            continue;
        Stamp stamp = make_stamp(stacks, map, layer, placed);
        stamp.x += column * stacks->cell.width;
        stamp.y += row * stacks->cell.height;
        int flags = layer_flags;
        if (!layer->is_hidden)
            flags |= flags_of_tile(stacks->importer, stacks->flags, placed.tile);
        lay_stamp(stacker, layer, stamp, flags);
    }
}

Stack **stack_map(Stacks *stacks, const TileMap *map)
{
    Arena *arena = stacks->importer->arena;
    int count = map->columns * map->rows;
    Stacker stacker = {stacks, map, NEW_ARRAY(arena, Stack, count)};
    EACH(i, &map->layers)
        lay_layer(&stacker, &map->layers.items[i]);
    if (has_failed(stacks->importer))
        return NULL;
    Stack **cells = NEW_ARRAY(arena, Stack *, count);
    for (int i = 0; i < count; i++) {
        Stack *stack = &stacker.cells[i];
        stack->background = map->background;
        stack->where = (Location){.source = map->where.source};
        stack->column = i % map->columns;
        stack->row = i / map->columns;
        cells[i] = intern(stacks, stack);
        cells[i]->uses++;
    }
    return cells;
}

Stack *stack_tile(Stacks *stacks, const TileMap *map, const Tile *tile)
{
    Stack stack = {.background = map->background,
                   .flags = flags_of_tile(stacks->importer, stacks->flags, tile),
                   .where = tile->where};
    Stamp stamp = make_stamp(stacks, map, &(Layer){.opacity = 1}, (PlacedTile){tile, 0});
    PUSH(stacks->importer->arena, &stack.stamps, stamp);
    return intern(stacks, &stack);
}

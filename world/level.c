/* Starting a level, and its cells. */
#include "view.h"

#ifdef __COCO3__
enum { STEP_BYTES = 2 };
#else
enum { STEP_BYTES = 1 };
#endif

enum {
    MOST_ROWS = 255,
    MOST_PIXELS = 16000,
    LEAST_LINES = 16,
    USUAL_SPEED_Y = 4,
    USUAL_CHANGES = 5
};

World world;
View _view;
Page _pages[2];

static void take_level(Level *level)
{
    if (level->mark != LEVEL_MARK)
        _give_up("NOT A LEVEL");
    if (level->rows > MOST_ROWS || level->columns > MOST_PIXELS >> world.column_shift)
        _give_up("THE LEVEL IS TOO LARGE");
    world.columns = level->columns;
    world.rows = level->rows;
    world.width = level->columns << world.column_shift;
    world.height = level->rows << world.row_shift;
    _view.cells = (uint8_t *)(level + 1);
    const uint8_t *end = _cell_at(world.rows, 0);
    for (const uint8_t *cell = _view.cells; cell != end; cell++)
        if (*cell > _tiles.last)
            _give_up("THE LEVEL NEEDS OTHER TILES");
}

static void divide_page(uint8_t status_lines, StatusSide side)
{
    if (status_lines > video.height - LEAST_LINES)
        _give_up("THE STATUS AREA IS TOO HIGH");
    _view.status_lines = status_lines;
    _view.lines = video.height - status_lines;
    _view.ease = 1024U / _view.lines;
    _view.top = side == STATUS_ABOVE ? status_lines : 0;
    _view.status_top = side == STATUS_ABOVE ? 0 : _view.lines;
    world.view_width = video.width;
    world.view_height = _view.lines;
    if (world.width < world.view_width || world.height < world.view_height)
        _give_up("THE LEVEL MUST FILL THE VIEW");
}

static void clear_pages(void)
{
    uint8_t *hidden = video.page;
    for (uint8_t index = 0; index < 2; index++) {
        video.page = video.pages[index];
        clear_page(COLOR_BLACK);
    }
    video.page = hidden;
}

void start_world(Level *level, unsigned char status_lines, StatusSide side, void *room,
                 unsigned size)
{
    if (!_tiles.flags)
        _give_up("NO TILES ARE IN USE");
    take_level(level);
    divide_page(status_lines, side);
    world.x = world.y = world.lead_x = world.lead_y = _view.x = _view.is_catching_up = 0;
    world.speed_x = world.step = STEP_BYTES << video.pixel_shift;
    world.speed_y = USUAL_SPEED_Y;
    world.most_changes = USUAL_CHANGES;
    world.slack_x = world.view_width / 16;
    world.slack_y = world.view_height / 8;
    _view.is_stale = true;
    _take_pages(room, size);
}

void stop_world(void)
{
    clear_pages();
    _leave_pages();
}

static inline bool has_cell(int column, int row)
{
    return (unsigned)column < world.columns && (unsigned)row < world.rows;
}

unsigned char world_tile(int column, int row)
{
    if (!has_cell(column, row))
        return 0;
    uint8_t tile = *_cell_at(row, column);
    return tile > _tiles.last_still ? _first_of_run(tile) : tile;
}

void set_world_tile(int column, int row, unsigned char tile)
{
    if (!has_cell(column, row) || tile > _tiles.last)
        return;
    uint8_t *cell = _cell_at(row, column);
    if (*cell != tile) {
        *cell = tile;
        _view.is_busy = true;
        _mark_cell(column * _tiles.width, (uint8_t)row * _tiles.height);
    }
}

/* Fields are paced by sleeping to a deadline on the host's clock, not by the monitor, whose rate
 * may be anything. A picture that has not changed is not drawn again. */
#include "emu6809/host/window.h"

#include <assert.h>
#include <sys/stat.h>
#include <unistd.h>

#include "emu6809/host/overlay.h"
#include "emu6809/host/player.h"
#include "emu6809/host/speaker.h"
#include "support/file.h"

enum { FAST_FIELDS = 10, NOTICE_TURNS = 120, WATCH_TURNS = 10, MOST_LAG = 6 };

struct Window {
    Arena *arena;
    const EmulatorOptions *options;
    Launch *launch;
    Board *board; /* the launch's */
    SDL_Window *frame;
    SDL_Renderer *renderer;
    SDL_Texture *texture;
    Speaker speaker;
    Player player;

    bool is_paused, takes_one_field, shows_help, shows_profile, needs_drawing;
    Artifacts artifacts;
    const char *notice;
    long turns, notice_end;
    double deadline; /* in seconds */
    WindowRequest request;
    struct stat loaded, seen; /* the program's file */

    Rasters rasters;
    Canvas canvas, shown;
};

static bool has_ended(const Window *window)
{
    return window->launch->session->progress.end;
}

void window_notify(Window *window, const char *text)
{
    window->notice = text;
    window->notice_end = window->turns + NOTICE_TURNS;
}

static void toggle_help(Window *window)
{
    window->shows_help = !window->shows_help;
}

static void next_artifacts(Window *window)
{
    window->artifacts = (window->artifacts + 1) % ARTIFACTS_COUNT;
    window->board->artifacts = window->artifacts;
    const char *monitor = "";
    if (has_rgb_monitor(window->board->machine))
        monitor = window->artifacts ? ", on a composite monitor" : ", on an RGB monitor";
    window_notify(window, arena_printf(window->arena, "Artifact colours: %s%s",
                                       artifact_names[window->artifacts], monitor));
}

static void toggle_profile(Window *window)
{
    window->shows_profile = !window->shows_profile;
}

static void swap_sticks(Window *window)
{
    window->player.hands.side = !window->player.hands.side;
    window_notify(window, arena_printf(window->arena, "You have the %s stick",
                                       stick_names[window->player.hands.side]));
}

static void toggle_pause(Window *window)
{
    window->is_paused = !window->is_paused;
}

static void take_one_field(Window *window)
{
    window->is_paused = window->takes_one_field = true;
}

static void toggle_full_screen(Window *window)
{
    bool is_full = SDL_GetWindowFlags(window->frame) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(window->frame, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}

/* Takes the first name that is free. */
static void save_screenshot(Window *window)
{
    Arena *scratch = arena_new();
    const char *path;
    int number = 0;
    do
        path = arena_printf(scratch, "emu6809-%d.png", ++number);
    while (access(path, F_OK) == 0);
    Buffer png = capture_png(scratch, board_photograph(scratch, window->board, has_ended(window)));
    bool saved = file_write(window->launch->diagnostics, path, png.bytes, png.size);
    window->launch->has_lost_output |= !saved;
    window_notify(window,
                  arena_printf(window->arena, "%s %s", saved ? "Saved" : "Cannot save", path));
    arena_free(scratch);
}

static const struct {
    SDL_Keycode code;
    WindowRequest request;
    void (*act)(Window *window);
    const char *help;
} hot_keys[] = {
    {SDLK_F1, REQUEST_NONE, toggle_help, "this help"},
    {SDLK_F2, REQUEST_NONE, next_artifacts, "artifact colours"},
    {SDLK_F3, REQUEST_NONE, toggle_profile, "frame times and raster bars"},
    {SDLK_F4, REQUEST_NONE, swap_sticks, "right or left stick"},
    {SDLK_F5, REQUEST_RESET, NULL, "reset"},
    {SDLK_F6, REQUEST_NONE, toggle_pause, "pause"},
    {SDLK_F7, REQUEST_NONE, take_one_field, "one field"},
    {SDLK_F8, REQUEST_NONE, NULL, "fast forward, while held"},
    {SDLK_F9, REQUEST_DEBUGGER, NULL, "debugger, in the terminal"},
    {SDLK_F10, REQUEST_QUIT, NULL, "quit"},
    {SDLK_F11, REQUEST_NONE, toggle_full_screen, "full screen"},
    {SDLK_F12, REQUEST_NONE, save_screenshot, "screenshot"},
};

static void draw_help(Window *window)
{
    Arena *scratch = arena_new();
    Buffer text = buffer_new(scratch);
    for (const KeyHelp *help = key_help; help->keys; help++)
        if (!help->is_for_coco3 || has_rgb_monitor(window->board->machine))
            buffer_printf(&text, "%-11s%s\n", help->keys, help->meaning);
    buffer_add_byte(&text, '\n');
    for (int index = 0; index < COUNT_OF(hot_keys); index++)
        buffer_printf(&text, "%-11s%s\n", SDL_GetKeyName(hot_keys[index].code),
                      hot_keys[index].help);
    draw_panel(&window->canvas, text.bytes);
    arena_free(scratch);
}

static void handle_key(Window *window, const SDL_KeyboardEvent *key)
{
    if (key->repeat && key->keysym.sym != SDLK_F7)
        return;
    if (key->keysym.sym == SDLK_ESCAPE && has_ended(window))
        window->request = REQUEST_QUIT;
    for (int index = 0; index < COUNT_OF(hot_keys); index++) {
        if (hot_keys[index].code == key->keysym.sym && hot_keys[index].act)
            hot_keys[index].act(window);
        else if (hot_keys[index].code == key->keysym.sym && hot_keys[index].request)
            window->request = hot_keys[index].request;
    }
}

static void handle_events(Window *window)
{
    for (SDL_Event event; SDL_PollEvent(&event);) {
        player_handle(&window->player, &event);
        if (event.type == SDL_QUIT)
            window->request = REQUEST_QUIT;
        else if (event.type == SDL_WINDOWEVENT)
            window->needs_drawing = true;
        else if (event.type == SDL_KEYDOWN)
            handle_key(window, &event.key);
    }
}

static bool is_unchanged(const struct stat *one, const struct stat *other)
{
    return one->st_ino == other->st_ino && one->st_size == other->st_size &&
           one->st_mtim.tv_sec == other->st_mtim.tv_sec &&
           one->st_mtim.tv_nsec == other->st_mtim.tv_nsec;
}

/* Asks for a reset once the program's file has changed and then held still, unless the change is
 * the program's own to its disk. */
static void watch_program(Window *window)
{
    struct stat now;
    if (window->turns % WATCH_TURNS || !window->options->program ||
        stat(window->options->program, &now))
        return;
    if (window->launch->disks.has_saved_program)
        window->loaded = now;
    window->launch->disks.has_saved_program = false;
    if (is_unchanged(&now, &window->seen) && !is_unchanged(&now, &window->loaded) &&
        !window->request) {
        window->loaded = now;
        window->request = REQUEST_RESET;
    }
    window->seen = now;
}

static void run_fields(Window *window)
{
    Launch *launch = window->launch;
    bool is_fast = SDL_GetKeyboardState(NULL)[SDL_SCANCODE_F8] && !window->is_paused;
    int fields = is_fast ? FAST_FIELDS : 1;
    for (; fields && !has_ended(window) && !window->board->stop; fields--) {
        launch->session->player =
            player_next_field(&window->player, window->canvas.format->picture);
        launch_run(launch);
        if (launch->monitored.profile)
            rasters_update(&window->rasters, launch->monitored.profile);
    }
    speaker_play(&window->speaker, &window->board->sound);
    window->takes_one_field = false;
}

static const char *notice(const Window *window, bool may_run)
{
    if (window->turns < window->notice_end)
        return window->notice;
    if (has_ended(window) && window->board->stop == STOP_RETURNED)
        return "Ended. F5 runs it again, Esc closes";
    if (!may_run)
        return "In the debugger";
    if (has_ended(window))
        return "Stopped: see the terminal. F9 debugs";
    if (window->is_paused && !window->shows_profile)
        return "Paused";
    if (history_is_in_past(window->launch->history))
        return "Replaying";
    return NULL;
}

/* A program that is not running is shown as it left memory, not as far as the beam had come. */
static void compose(Window *window, bool may_run)
{
    const Profile *profile = window->launch->monitored.profile;
    if (may_run && !has_ended(window)) {
        draw_screen(&window->canvas, board_screen(window->board));
    } else {
        Arena *scratch = arena_new();
        draw_screen(&window->canvas, board_photograph(scratch, window->board, true));
        arena_free(scratch);
    }
    if (window->shows_profile && profile)
        draw_profile(&window->canvas, profile, &window->rasters);
    if (window->shows_help)
        draw_help(window);
    if (notice(window, may_run))
        draw_notice(&window->canvas, notice(window, may_run));
}

static void present(Window *window)
{
    const Canvas *canvas = &window->canvas;
    size_t size = screen_size(canvas->format) * sizeof *canvas->pixels;
    if (!window->needs_drawing && memcmp(canvas->pixels, window->shown.pixels, size) == 0)
        return;
    memcpy(window->shown.pixels, canvas->pixels, size);
    window->needs_drawing = false;
    SDL_UpdateTexture(window->texture, NULL, canvas->pixels,
                      canvas->format->width * (int)sizeof *canvas->pixels);
    SDL_RenderClear(window->renderer);
    SDL_RenderCopy(window->renderer, window->texture, NULL, NULL);
    SDL_RenderPresent(window->renderer);
}

static double seconds_now(void)
{
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

WindowRequest window_turn(Window *window, bool may_run)
{
    window->turns++;
    window->request = REQUEST_NONE;
    handle_events(window);
    watch_program(window);
    if (may_run && (!window->is_paused || window->takes_one_field))
        run_fields(window);
    if (!may_run || window->is_paused || has_ended(window))
        window->speaker.queue.is_playing = false;

    /* A slow host skips pictures to catch up; one that was held up for long starts afresh. */
    double rate = fields_per_second(&window->board->machine->field);
    window->deadline += 1 / rate;
    double lag = (seconds_now() - window->deadline) * rate;
    if (lag > MOST_LAG)
        window->deadline = seconds_now();
    if (lag < 1 || window->turns % MOST_LAG == 0) {
        compose(window, may_run);
        present(window);
    }
    double left = window->deadline - seconds_now();
    if (left > 0)
        SDL_Delay((Uint32)(left * 1000 + 0.5));
    return window->request;
}

void window_attach(Window *window, Launch *launch)
{
    window->launch = launch;
    window->board = launch->session->board;
    assert(board_screen(window->board).format == window->canvas.format);
    window->rasters = rasters_new(launch->arena, &window->board->machine->field);
    window->board->artifacts = window->artifacts;
}

/* With no display, SDL falls back on a driver that shows nothing. */
static const char *open_display(void)
{
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    if (SDL_Init(SDL_INIT_VIDEO))
        return SDL_GetError();
    const char *driver = SDL_GetCurrentVideoDriver();
    bool is_blind = strcmp(driver, "offscreen") == 0 || strcmp(driver, "dummy") == 0;
    if (is_blind && !getenv("SDL_VIDEODRIVER"))
        return "there is no display";
    return NULL;
}

static const char *open_frame(Window *window)
{
    const EmulatorOptions *options = window->options;
    int width = window->canvas.format->width, height = window->canvas.format->height;
    enum { USUAL_HEIGHT = 240 }; /* a screen with more rows is scaled less, to a like size */
    int scale = ((int)options->scale * USUAL_HEIGHT + height - 1) / height;
    const char *title = arena_printf(window->arena, "%s - emu6809",
                                     options->program ? path_name(options->program) : "BASIC");
    window->frame = SDL_CreateWindow(
        title, SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED, scale * width, scale * height,
        SDL_WINDOW_RESIZABLE | (options->full_screen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (window->frame)
        window->renderer = SDL_CreateRenderer(window->frame, -1, 0);
    if (!window->renderer)
        return SDL_GetError();
    SDL_SetWindowMinimumSize(window->frame, width, height);
    SDL_RenderSetLogicalSize(window->renderer, width, height);
    SDL_RenderSetIntegerScale(window->renderer, SDL_TRUE);
    window->texture = SDL_CreateTexture(window->renderer, SDL_PIXELFORMAT_RGB888,
                                        SDL_TEXTUREACCESS_STREAMING, width, height);
    return window->texture ? NULL : SDL_GetError();
}

Window *window_open(Arena *arena, Launch *launch)
{
    const EmulatorOptions *options = launch->options;
    const ScreenFormat *format = board_screen(launch->session->board).format;
    Window *window = NEW(arena, Window);
    window->arena = arena;
    window->options = options;
    window->artifacts = launch->session->board->artifacts;
    window->canvas = canvas_new(arena, format);
    window->shown = canvas_new(arena, format);
    window_attach(window, launch);
    const char *problem = open_display();
    if (problem || (problem = open_frame(window)) != NULL) {
        report_error(launch->diagnostics, NOWHERE,
                     "cannot open a window: %s; try --headless --screenshot FILE.png", problem);
        SDL_Quit();
        return NULL;
    }
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    window->speaker = speaker_open();
    if (options->program)
        stat(options->program, &window->loaded);
    window_notify(window, "F1 shows the keys");
    window->deadline = seconds_now();
    return window;
}

void window_close(Window *window)
{
    SDL_DestroyRenderer(window->renderer);
    SDL_DestroyWindow(window->frame);
    SDL_Quit();
}

/* The window's speaker, against a model of a sound device, its game pads, as SDL's virtual
 * ones, and its keys. */
#include "emu6809/boards/timing.h"
#include "emu6809/host/player.h"
#include "emu6809/host/speaker.h"
#include "tests/unit/unit.h"

/* Plays ten minutes on a device whose clock is off, from a host that stalls every two seconds.
 * Returns how often the device found the queue short, or a field was left out. */
static int glitches(double clock_error, double stall_seconds)
{
    SoundQueue queue = {0};
    int16_t samples[LONGEST_REFILL];
    double rate = fields_per_second(&machine_named("coco")->field), now = 0, device_due = 0;
    SoundOutput sound = {.count = (int)(SAMPLE_RATE / rate + 0.5)};
    int queued = 0, count = 0;
    for (long field = 0; field < 36000; field++) {
        now = SDL_max(now, field / rate + (field % 120 == 119 ? stall_seconds : 0));
        bool ran_dry = false;
        while (device_due < now) {
            ran_dry |= queued < DEVICE_BUFFER;
            queued = SDL_max(0, queued - DEVICE_BUFFER);
            device_due += DEVICE_BUFFER / (SAMPLE_RATE * (1 + clock_error));
        }
        int added = sound_queue_refill(&queue, queued, &sound, samples);
        count += ran_dry || !added;
        queued += added;
    }
    return count;
}

static void sound_follows_the_clock_of_the_device(void)
{
    for (int thousandths = -5; thousandths <= 5; thousandths++)
        CU_ASSERT_EQUAL(glitches(thousandths / 1000.0, 0.04), 0);
}

static void a_busy_host_gets_a_longer_queue(void)
{
    CU_ASSERT(glitches(0.002, 0.095) <= 3);
    CU_ASSERT(glitches(-0.002, 0.095) <= 3);
}

static Controls next_controls(Player *player)
{
    for (SDL_Event event; SDL_PollEvent(&event);)
        player_handle(player, &event);
    return player_next_field(player, (PixelBox){0, 0, 256, 192});
}

static SDL_Joystick *plug_in(void)
{
    return SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0));
}

static bool is_stick(Stick stick, int x, int y, bool fire)
{
    return stick.x == x && stick.y == y && stick.fire == fire;
}

static void pads_are_the_sticks(void)
{
    static Player player;
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x0000/0x0000"); /* no real ones */
    CU_ASSERT_FATAL(SDL_Init(SDL_INIT_GAMECONTROLLER) == 0);
    SDL_Joystick *first = plug_in(), *second = plug_in();
    next_controls(&player);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTX, SDL_JOYSTICK_AXIS_MAX);
    SDL_JoystickSetVirtualAxis(first, SDL_CONTROLLER_AXIS_LEFTY, -3000);
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_A, true);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_DPAD_UP, true);
    Controls controls = next_controls(&player);
    CU_ASSERT(is_stick(controls.sticks[0], STICK_MOST, STICK_CENTRE, true));
    CU_ASSERT(is_stick(controls.sticks[1], STICK_CENTRE, 0, false));

    SDL_JoystickDetachVirtual(0);
    controls = next_controls(&player);
    CU_ASSERT(is_stick(controls.sticks[0], STICK_CENTRE, 0, false));
    CU_ASSERT(is_stick(controls.sticks[1], STICK_CENTRE, STICK_CENTRE, false));
    SDL_Quit();
}

static Controls with_key(SDL_Keycode code)
{
    Player player = {0};
    player_handle(&player, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = code}});
    return hands_next_field(&player.hands, (PixelBox){0, 0, 256, 192});
}

static void keys_are_known_by_their_names_in_sdl(void)
{
    static const struct {
        SDL_Keycode code;
        const char *name;
    } keys[] = {{SDLK_UP, "UP"},
                {SDLK_DOWN, "DOWN"},
                {SDLK_LEFT, "LEFT"},
                {SDLK_RIGHT, "RIGHT"},
                {SDLK_BACKSPACE, "LEFT"},
                {SDLK_SPACE, "SPACE"},
                {SDLK_RETURN, "ENTER"},
                {SDLK_KP_ENTER, "ENTER"},
                {SDLK_HOME, "CLEAR"},
                {SDLK_ESCAPE, "BREAK"},
                {SDLK_LSHIFT, "SHIFT"},
                {SDLK_RSHIFT, "SHIFT"},
                {SDLK_END, "ALT"},
                {SDLK_TAB, "CTRL"},
                {SDLK_PAGEUP, "F1"},
                {SDLK_PAGEDOWN, "F2"},
                {SDLK_a, "A"},
                {SDLK_SLASH, "/"},
                {SDLK_F1, "none"}};
    for (int index = 0; index < COUNT_OF(keys); index++)
        CU_ASSERT(with_key(keys[index].code).keys == key_named(keys[index].name));
    CU_ASSERT(is_stick(with_key(SDLK_LEFT).sticks[0], 0, STICK_CENTRE, false));
    CU_ASSERT(with_key(SDLK_LCTRL).sticks[0].fire && with_key(SDLK_RCTRL).sticks[0].fire);
    CU_ASSERT(with_key(SDLK_LALT).sticks[0].fire && with_key(SDLK_RALT).sticks[0].fire2);
}

UNIT_TESTS(TEST(sound_follows_the_clock_of_the_device), TEST(a_busy_host_gets_a_longer_queue),
           TEST(pads_are_the_sticks), TEST(keys_are_known_by_their_names_in_sdl));

/* The table of machines. docs/memory.md draws their maps. */
#include "target/coco_memory.h"
#include "target/machine.h"

enum { KILOBYTE = 1024, DISPLAY_PAGE_SIZE = 6144, SIM_ORIGIN = 0x0200 };

#define SERIAL_FORMATS (FORMAT_BIT(FORMAT_SREC) | FORMAT_BIT(FORMAT_HEX))
#define DISKLESS_FORMATS \
    (FORMAT_BIT(FORMAT_CAS) | FORMAT_BIT(FORMAT_WAV) | FORMAT_BIT(FORMAT_CARTRIDGE))
#define DRAGONDOS_FORMATS (FORMAT_BIT(FORMAT_DRAGON_BIN) | FORMAT_BIT(FORMAT_VDK))

/* clang-format off */

#define PAL_FIELD {1777250, 2, 57, 312, .is_pal = true}

/* A program that BASIC loads has page 0 in BASIC's graphics memory, and leaves room for a loader. */
#define UNDER_BASIC(size, graphics, ...)                        \
    {.kilobytes = (size),                                       \
     .regions = {__VA_ARGS__},                                  \
     .origin = AFTER_BASIC_PROGRAM,                             \
     .pages = {(graphics), AFTER_BASIC_PROGRAM}}

/* A cartridge never returns, so all of the RAM after the text screen is its own. */
#define IN_CARTRIDGE(size, title, rom, end)                                     \
    {.kilobytes = (size),                                                       \
     .is_for_cartridge = true,                                                  \
     .regions = {{(rom), {CARTRIDGE_START, (end)}, CARTRIDGE_START, HOLDS_CODE, \
                  .needs = "__cartridge"},                                      \
                 LOW_RAM(title, size, HOLDS_VARIABLES)},                        \
     .origin = AFTER_TEXT_SCREEN,                                               \
     .pages = {AFTER_TEXT_SCREEN, AFTER_TEXT_SCREEN + DISPLAY_PAGE_SIZE}}

#define LOW_RAM(title, size, held) {(title), {0, (size) * KILOBYTE}, 0, .contents = (held)}
#define PROGRAM_RAM(title, size) LOW_RAM(title, size, HOLDS_CODE | HOLDS_VARIABLES)
#define HIGH_RAM(end) \
    {"upper RAM", {UPPER_RAM, (end)}, UPPER_RAM, HOLDS_BSS, "__all_ram", "__joined_ram"}

#define COCO_CARTRIDGE "a cartridge, of which a CoCo 3 sees only 15872 bytes"

#define BASIC_RESERVATIONS                                                      \
    {"BASIC's workspace", {0, TEXT_SCREEN}, EVERY_FORMAT, false},               \
    {"the text screen", {TEXT_SCREEN, AFTER_TEXT_SCREEN}, EVERY_FORMAT, false}

/* The scratch is the tape's buffer. */
#define BASIC_FIELDS             \
    .has_basic = true,           \
    .direct = {0x0020, 0x0070},  \
    .scratch = {0x01DA, 0x02DA}, \
    .vectors = {0x0100, 0x0112}

/* The start-up code keeps BASIC's first three blocks, and gives the program five of its own. Page 0
 * is the window through which COLORLIB draws. runtime/coco3/hardware.h has the same numbers. */
enum { COCO3_OWN_START = 0x6000, COCO3_OWN_BLOCK = 0x31, COCO3_LAST_SLOT = 0xE000 };
enum { COCO3_WINDOW = 0xA000, COCO3_WINDOW_SIZE = 2 * BLOCK_SIZE };

#define COCO3_MAP(size)                                                                     \
    {.kilobytes = (size),                                                                   \
     .regions = {{"a CoCo 3's 64K of addresses", {0, COCO3_VECTOR_PAGE}, 0,                 \
                  .contents = HOLDS_CODE | HOLDS_VARIABLES}},                               \
     .origin = AFTER_BASIC_PROGRAM,                                                         \
     .pages = {COCO3_WINDOW, COCO3_WINDOW},                                                 \
     .switched = {COCO3_OWN_START, COCO3_LAST_SLOT},                                        \
     .switched_physical = FAR_MEMORY + COCO3_OWN_BLOCK * BLOCK_SIZE}

const Machine machines[] = {
    {.name = "coco",
     .number = 0,
     .title = "a CoCo",
     .macro = "__COCO__",
     .runtime = "coco",
     .cmoc_macro = "_COCO_BASIC_",
     .board = BOARD_COCO,
     .formats = EVERY_FORMAT & ~DRAGONDOS_FORMATS,
     .usual_kilobytes = 32,
     .maps = {
         UNDER_BASIC(16, AFTER_DISK_BUFFERS, PROGRAM_RAM("a 16K CoCo", 16)),
         UNDER_BASIC(32, AFTER_DISK_BUFFERS, PROGRAM_RAM("a 32K CoCo", 32)),
         UNDER_BASIC(64, AFTER_DISK_BUFFERS, PROGRAM_RAM("the lower 32K of a 64K CoCo", 32),
                     HIGH_RAM(COCO3_VECTOR_PAGE)),
         IN_CARTRIDGE(16, "a 16K CoCo", COCO_CARTRIDGE, COCO3_VECTOR_PAGE),
         IN_CARTRIDGE(32, "a 32K CoCo", COCO_CARTRIDGE, COCO3_VECTOR_PAGE)},
     .reservations = {
         BASIC_RESERVATIONS,
         {"Disk BASIC's workspace", {AFTER_TEXT_SCREEN, AFTER_DISK_BUFFERS}, ~DISKLESS_FORMATS,
          false},
         {"DLOAD", {AFTER_DISK_BUFFERS, AFTER_DLOAD}, SERIAL_FORMATS, true}},
     .stack_offset = BASIC_STACK_DEPTH,
     BASIC_FIELDS,
     .page_size = DISPLAY_PAGE_SIZE,
     .lowest_first_page = AFTER_TEXT_SCREEN,
     .field = {1789773, 2, 57, 262, .is_pal = false},
     .pal_field = PAL_FIELD},

    {.name = "coco3",
     .number = 3,
     .title = "a CoCo 3",
     .macro = "__COCO3__",
     .runtime = "coco3",
     .board = BOARD_COCO3,
     .formats = EVERY_FORMAT & ~DRAGONDOS_FORMATS & ~FORMAT_BIT(FORMAT_CARTRIDGE),
     .usual_kilobytes = 512,
     .maps = {COCO3_MAP(128), COCO3_MAP(512)},
     .reservations = {
         BASIC_RESERVATIONS,
         {"Disk BASIC's workspace", {AFTER_TEXT_SCREEN, AFTER_DISK_BUFFERS}, ~DISKLESS_FORMATS,
          false},
         {"DLOAD", {AFTER_DISK_BUFFERS, AFTER_DLOAD}, SERIAL_FORMATS, true},
         {"the block that nothing is loaded into", {COCO3_LAST_SLOT, ADDRESS_SPACE}, EVERY_FORMAT,
          true}},
     .exec_stack = UPPER_RAM - BASIC_STACK_DEPTH + 1,
     BASIC_FIELDS,
     .has_mmu = true,
     .page_size = COCO3_WINDOW_SIZE,
     .field = {1789773, 2, 57, 263, .is_pal = false},
     .pal_field = {1779688, 2, 57, 314, .is_pal = true}},

    {.name = "dragon",
     .number = 2,
     .title = "a Dragon",
     .macro = "__DRAGON__",
     .runtime = "dragon",
     .cmoc_macro = "DRAGON",
     .board = BOARD_DRAGON,
     .formats = SERIAL_FORMATS | DISKLESS_FORMATS | DRAGONDOS_FORMATS,
     .usual_kilobytes = 32,
     .maps = {
         UNDER_BASIC(32, AFTER_DRAGONDOS, PROGRAM_RAM("a Dragon 32", 32)),
         UNDER_BASIC(64, AFTER_DRAGONDOS, PROGRAM_RAM("the lower 32K of a Dragon 64", 32),
                     HIGH_RAM(END_OF_RAM)),
         IN_CARTRIDGE(32, "a Dragon 32", "a cartridge", CARTRIDGE_END)},
     .reservations = {
         BASIC_RESERVATIONS,
         {"DragonDOS's workspace", {AFTER_TEXT_SCREEN, AFTER_DRAGONDOS}, ~DISKLESS_FORMATS, false}},
     .stack_offset = BASIC_STACK_DEPTH,
     BASIC_FIELDS,
     .page_size = DISPLAY_PAGE_SIZE,
     .lowest_first_page = AFTER_TEXT_SCREEN,
     .field = PAL_FIELD,
     .pal_field = PAL_FIELD},

    {.name = "sim",
     .number = 1,
     .title = "the sim machine",
     .macro = "__SIM__",
     .runtime = "sim",
     .cmoc_macro = "USIM",
     .board = BOARD_SIM,
     .formats = SERIAL_FORMATS | FORMAT_BIT(FORMAT_BIN),
     .usual_kilobytes = 64,
     .maps = {
         {.kilobytes = 64,
          .regions = {{"the sim machine", {0, END_OF_RAM}, 0,
                       .contents = HOLDS_CODE | HOLDS_VARIABLES}},
          .origin = SIM_ORIGIN,
          .pages = {SIM_ORIGIN, SIM_ORIGIN + DISPLAY_PAGE_SIZE}}},
     .direct = {0x0020, 0x0070},
     .scratch = {0x0100, SIM_ORIGIN},
     .page_size = DISPLAY_PAGE_SIZE},

    {0},
};

/* clang-format on */

/* A board: a CPU and chips, wired as one of the machines in target/. This is all that the rest of
 * the emulator knows of any of them.
 *
 * A board counts its cycles from the program's first instruction. Its devices lag behind the CPU,
 * and catch up when they are accessed and at the deadlines that they ask for. Nothing here reads a
 * clock or a file, so the same input always gives the same run. */
#ifndef EMU6809_BOARDS_BOARD_H
#define EMU6809_BOARDS_BOARD_H

#include "emu6809/boards/controls.h"
#include "emu6809/boards/disks.h"
#include "emu6809/boards/serial.h"
#include "emu6809/boards/sound.h"
#include "emu6809/boards/timing.h"
#include "emu6809/chips/screen.h"
#include "emu6809/cpu/cpu.h"
#include "formats/formats.h"

/* The last page of every board holds its ports and the CPU's vectors. */
enum { PORTS_START = 0xFF00 };

/* A cycle that no run reaches. */
#define NEVER INT64_MAX

typedef enum {
    STOP_NONE,
    STOP_EXIT,        /* the program wrote the sim machine's exit port */
    STOP_RETURNED,    /* to a BASIC that is not there */
    STOP_MISSING_ROM, /* the PC is in a ROM that is not there */
    STOP_ABORT,       /* the program wrote the abort port */
    STOP_POWER_CUT,   /* the plan's, in place of a write to a disk */
    STOP_FAULT,
    STOP_UNTIL,
    STOP_BREAK, /* for the debugger; the only stop that a run goes on from */
} StopReason;

/* Where the bytes of the sim machine's ports, and of any board's debug port, come from and go to,
 * and what hears of the sectors that are moved. Each may be NULL: input is then at its end, and
 * output is dropped. */
typedef struct {
    void *context;
    int (*read_input)(void *context); /* a byte, or -1 at the end */
    void (*write_output)(void *context, uint8_t byte);
    void (*write_error)(void *context, uint8_t byte);
    void (*note_access)(void *context, const DiskAccess *access);
    /* The sim machine's files. Without these, each answer is $FF. */
    void (*write_files)(void *context, bool is_command, uint8_t byte);
    uint8_t (*read_files)(void *context);
} BoardStreams;

typedef VECTOR(const Source *) SourceVector;

typedef struct {
    const Machine *machine;
    const MemoryMap *map;
    const Image *image; /* with an entry; NULL for the ROMs alone */
    Location where;     /* of the image */
    unsigned stack;     /* S at the entry */
    SourceVector roms;  /* the user's; with none, a machine that has BASIC gets a ROM of our own */
    BoardStreams streams;
    Artifacts artifacts;
    bool makes_sound;
    bool has_6309;
    bool has_gmc;                 /* a Games Master Cartridge, for its sound */
    int gmc_slot;                 /* of a Multi-Pak, from 1 to 3; or 0 */
    BoardDisk disks[DRIVE_COUNT]; /* for a machine with a display */
    long failing_write;           /* the power goes off in place of this one, from 1; or 0 */
} BoardPlan;

/* Why a board could not be started. */
typedef struct {
    Location where;
    const char *text;
} BootProblem;

typedef struct {
    Cpu cpu; /* first, so that a Bus can find its board */

    /* How it was set up. Only `artifacts` may be changed. */
    const struct BoardModel *model;
    const Machine *machine;
    const MemoryMap *map;
    BoardStreams streams;
    Artifacts artifacts;
    Buffer tape;               /* what is in the recorder */
    AddressRange own_code;     /* in RAM, from before the program came */
    AddressRange basic_in_ram; /* where BASIC runs from a copy of its ROMs */
    const uint8_t *cartridge;  /* its banks, if the program is one */
    size_t disk_starts[DRIVE_COUNT], disks_size;
    long failing_write;

    /* Its state. From here to the end of the model's own struct, all is plain data, and the disks'
     * contents follow that. */
    StopReason stop;
    int exit_status;   /* of STOP_EXIT */
    long fields;       /* whole ones, since the program began */
    int beam_line;     /* below the machine's lines_per_field; 0 without a display */
    unsigned shown_at; /* the display address of this field */
    bool is_fast;      /* the CPU has run at its highest speed everywhere, with a picture */
    Controls controls;
    SoundOutput sound;
    SerialPort serial;
    DiskActivity disks;
} Board;

/* Returns a board at the program's first instruction; or NULL, with the problem. */
Board *board_start(Arena *arena, const BoardPlan *plan, BootProblem *problem);

/* Runs until a stop, the end of a field or the cycle `limit`, whichever comes first. The screen,
 * the sound and the serial line are then up to date. */
void board_run(Board *board, uint64_t limit);

/* Ends the run after the current step. Of two stops the first counts, unless it is STOP_BREAK. */
void board_stop(Board *board, StopReason stop);

/* Memory as the CPU would read it now, but with no effect on any device. */
uint8_t board_peek(Board *board, uint16_t address);
uint16_t board_peek_word(Board *board, uint16_t address);

/* Where an image has the byte that a program starts with at an address. Outside the map's regions,
 * that is the address itself. */
int starting_physical(const MemoryMap *map, int address);

/* The byte of RAM that the CPU now has at an address, or NULL. */
uint8_t *board_ram_at(Board *board, uint16_t address);

/* The address, as an image would give it, of the byte that an MMU now has at an address. */
int board_place_of(Board *board, uint16_t address);
bool board_has_mmu(const Board *board);

/* The contents of the disk in a drive, in the shape that the plan gave it. */
uint8_t *board_disk(Board *board, int drive);

/* The machine's timing, in the cycles of the highest speed that it has run at with a picture. */
FieldTiming board_timing(const Board *board);

/* What a real machine has where this one has stopped with STOP_MISSING_ROM, and what to do. */
const char *board_missing_rom(Arena *arena, Board *board);

/* A copy of a board's state. It can go back into any board that was started from the same plan. It
 * holds nothing of the CPU's observer, and does not take back what went through the streams. */
typedef struct {
    size_t size;
    const uint8_t *bytes;
} BoardSnapshot;

BoardSnapshot board_save(Arena *arena, const Board *board);
void board_restore(Board *board, BoardSnapshot snapshot);

/* The rest is only for a machine that has a display. */

/* The ticks since the power came on. */
uint64_t board_now(const Board *board);

/* What the beam has painted, which changes as the board runs. */
Screen board_screen(const Board *board);

/* Lets the beam go on with the CPU parked, until the screen holds one whole field from top to
 * bottom. If `afresh`, that is a new field, which shows memory as it is now. This leaves the board
 * as it was, and returns a screen of its own. */
Screen board_photograph(Arena *arena, const Board *board, bool afresh);

/* The row of the screen that a value of `beam_line` is shown on, or -1. */
int board_row_of_line(const Board *board, int line);

#endif

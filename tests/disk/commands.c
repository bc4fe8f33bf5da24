/* Gives the controller each kind of command, and takes no data. After each it leaves at RESULTS the
 * status, the track, sector and data registers, and how many polls of 18 cycles the command took.
 * Each begins as an index pulse does. */
#ifdef __DRAGON__
#define CHIP ((volatile unsigned char *)0xFF40)
#define LATCH (*(volatile unsigned char *)0xFF48)
enum { RUNNING = 0x04, SINGLE_DENSITY = 0x0C, SECTORS = 0x08 };
#else
#define CHIP ((volatile unsigned char *)0xFF48)
#define LATCH (*(volatile unsigned char *)0xFF40)
enum { RUNNING = 0x29, SINGLE_DENSITY = 0x09, SECTORS = 0x00 };
#endif
#define RESULTS ((Result *)0x0400)

enum { COMMAND, TRACK, SECTOR, DATA, INDEX = 0x02, ABORT = 0xD0, KEEP = 0xFF };

typedef struct {
    unsigned char registers[4];
    unsigned polls;
} Result;

/* In commands.s. */
unsigned give_command(unsigned char command, volatile unsigned char *chip);

static const unsigned char commands[][4] = {
    {0x10, KEEP, 1, 10}, /* seeks, at each rate */
    {0x11, KEEP, 1, 20},
    {0x12, KEEP, 1, 15},
    {0x13, KEEP, 1, 5},
    {0x14, KEEP, 1, 6}, /* verified */
    {0x14, 9, 1, 9},    /* on another track than it thinks */
    {0x50, 6, 1, 0},    /* in */
    {0x30, KEEP, 1, 0}, /* again */
    {0x70, KEEP, 1, 0}, /* out */
    {0x60, KEEP, 1, 0}, /* uncounted */
    {0x01, KEEP, 1, 0}, /* home */
    {0x80 | SECTORS, KEEP, 1, 0},
    {0x80 | SECTORS, KEEP, 2, 0},
    {0x80 | SECTORS, KEEP, 18, 0},
    {0x84 | SECTORS, KEEP, 1, 0}, /* after settling, and so a turn later */
    {0x80 | SECTORS, KEEP, 19, 0},
    {0x90 | SECTORS, KEEP, 17, 0}, /* until there are no more */
    {0xC0, KEEP, 9, 0},
    {0xE0, KEEP, 1, 0},
#ifndef ON_MAME                   /* which waits for ever */
    {0xA0 | SECTORS, KEEP, 3, 0}, /* gives up, and writes nothing */
    {0xF0, KEEP, 1, 0},           /* likewise */
#endif
};

static Result *result = RESULTS;

static void try(const unsigned char *command)
{
    give_command(ABORT, CHIP);
    for (int which = TRACK; which <= DATA; which++)
        if (command[which] != KEEP)
            CHIP[which] = command[which];
    while (CHIP[COMMAND] & INDEX)
        continue;
    while (!(CHIP[COMMAND] & INDEX))
        continue;
    result->polls = give_command(command[COMMAND], CHIP);
    for (int which = COMMAND; which <= DATA; which++)
        result->registers[which] = CHIP[which];
    result++;
}

int main(void)
{
    *(unsigned char *)0x0109 = 0x3B; /* an NMI gets an RTI */
    __asm__(" orcc #$50");
    LATCH = SINGLE_DENSITY;
    try((const unsigned char[]){0x80 | SECTORS, 0, 1, 0});
    LATCH = RUNNING;
    for (unsigned index = 0; index < sizeof commands / sizeof *commands; index++)
        try(commands[index]);
    return 0;
}

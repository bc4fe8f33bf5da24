/* What is particular to the 6809 in an ELF file. Files are ELF32 and big-endian.
 *
 * In an executable, each PT_LOAD segment has its `p_filesz` bytes loaded at the physical address
 * `p_paddr`, and is used at the CPU's address `p_vaddr`. The two differ for the data of a
 * cartridge, and in a region that is switched in. A segment without PF_W is code or constants, and
 * is never written. */
#ifndef BINUTILS_ELF6809_H
#define BINUTILS_ELF6809_H

/* The machine's and the relocations' numbers are those of the llvm-mc6809 fork. */
enum { EM_MC6809 = 6809, EF_MC6809 = 1 };

/* Overlays share addresses, so in an executable's sections, symbols and DWARF an address has the
 * overlay's number, from 1, above its 16 bits. Only those that a file loads have a segment. A stub,
 * through which a function of an overlay is entered, has its name and this suffix. */
#define STUB_SUFFIX ".stub"
/* A stub is a call, the overlay's number in a byte, and the function's address. */
enum { STUB_NUMBER_AT = 3, STUB_TARGET_AT = 4, STUB_SIZE = 6 };
/* Of the routines that stubs call. */
#define ENTRY_PREFIX "__enter_from_"

static inline int overlay_address(int overlay, int address)
{
    return overlay << 16 | address;
}

/* An executable that needs a disk has an image of it in this section. */
#define DISK_SECTION ".disk"

/* An executable names its machine in a note of this owner and type, in the section
 * ".note.cc6809". The note's description is a row of 16-bit words, to which later versions
 * only add. */
#define MACHINE_NOTE_OWNER "cc6809"
enum { MACHINE_NOTE_TYPE = 6809, MACHINE_NOTE_VERSION = 2 };

typedef enum {
    NOTE_VERSION,
    NOTE_MACHINE,     /* its number in target/machines.c */
    NOTE_RAM,         /* in K */
    NOTE_FLAGS,       /* NOTE_HAS_RUNTIME, NOTE_IS_CARTRIDGE */
    NOTE_STACK_LIMIT, /* with S below this, the stack has run into the program's code or data */
    NOTE_PROCESSOR,   /* from version 2: its number in target/cpu.c */
    NOTE_WORD_COUNT
} NoteWord;

enum {
    NOTE_HAS_RUNTIME = 1, /* without it, the program is absolute and uses memory as it likes */
    NOTE_IS_CARTRIDGE = 2,
};

#endif

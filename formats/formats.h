/* Programs as memory images, and the files that carry them to a machine.
 *
 * An image says which bytes go where and where to start; a format is one way to store that. ELF
 * holds more than an image and belongs to binutils. Everything here reports its own failures. */
#ifndef FORMATS_FORMATS_H
#define FORMATS_FORMATS_H

#include <stdint.h>

#include "formats/disk_image.h"
#include "support/buffer.h"
#include "support/diagnostics.h"
#include "support/vector.h"
#include "target/coco_memory.h"
#include "target/machine.h"

typedef struct {
    unsigned address, size;
    const uint8_t *bytes;
} Segment;

typedef VECTOR(Segment) SegmentVector;

/* A file that goes on the disk or the tape beside a program. */
typedef struct {
    const char *name, *extension; /* in capitals, of up to 8 and 3 characters */
    const Source *source;
} DataFile;

typedef VECTOR(DataFile) DataFileVector;

/* A zeroed image is empty. Segments are not empty and end within the address space. Those of an
 * image that was read are in ascending order and neither overlap nor touch. A writer takes them in
 * any order, and where they overlap the later one counts. */
typedef struct {
    SegmentVector segments;
    SegmentVector far;   /* those from FAR_MEMORY up, in a CoCo 3's other blocks */
    SegmentVector banks; /* a cartridge's from bank 1 on, one each; `segments` are bank 0 */
    unsigned entry;
    bool has_entry;
    const Machine *machine; /* that it was linked for, or that its format suggests; or NULL */
    DataFileVector files;   /* for a writer whose format holds files */
    bool fills_upper_ram;   /* it comes with a loader that reaches the RAM behind the ROMs */
    const Buffer *sequel;   /* for a writer: the program that this is the loader of; or NULL */
    Buffer rest_of_tape;    /* from a reader: the bytes that follow the program there */
} Image;

/* Adds a copy of the bytes, if there are any, as a segment or a far one. */
void image_add(Arena *arena, Image *image, unsigned address, const void *bytes, size_t size);
/* Whether there is room at an address for so many bytes. */
bool image_can_hold(uint64_t address, uint64_t size);
/* Whether it loads any byte from `start` up to, but not including, `end`. */
bool image_overlaps(const Image *image, unsigned start, unsigned end);

/* How many bytes it loads. */
size_t image_size(const Image *image);
/* For a format that BASIC loads: a loader, and the image as what that goes on to read. */
Image image_as_sequel(Arena *arena, const Image *image, const Image *loader, const char *name);

/* The words of the mark, with which our programs open. */
typedef enum { MARK_MACHINE, MARK_CODE_END, MARK_VARIABLES_END, MARK_WORD_COUNT } MarkWord;
enum { MARK_SIZE = 11 };

/* Returns NULL if there is none at the entry. */
const uint8_t *image_mark(const Image *image);
unsigned mark_word(const uint8_t *mark, MarkWord index);
/* Gives any mark to code at `address` that will put the program in place. It then says that the
 * code ends where it starts. */
void copy_mark(const Image *image, uint8_t *code, unsigned address);

/* The name under which BASIC will know a file. */
const char *basic_name(Arena *arena, const char *path);

/* The format that a path's extension names, in any letter case. */
Format format_of_path(const char *path);
/* The same, where machines mean different formats by one extension. It may lack the result. */
Format format_for_machine(const char *path, const Machine *machine);

/* ".s19, .srec, .hex, ..." for messages. */
const char *format_extensions(Arena *arena);

/* Returns the image in a file's bytes, or NULL. It has a segment, but may lack an entry. */
Image *image_decode(Arena *arena, Diagnostics *diagnostics, Format format, const Source *file);
/* The same, in the format that the file's name and its contents tell. */
Image *image_read(Arena *arena, Diagnostics *diagnostics, const Source *file);

/* Takes any disk's image, with the sides that its file system shows it to have. Returns what is
 * wrong with it, or NULL. */
const char *disk_of_file(Arena *arena, const Source *file, Disk *disk);

/* Adds a file's bytes to `out`. Messages name `path`, and so do the formats that store a name. */
bool image_encode(Diagnostics *diagnostics, Format format, const Image *image, const char *path,
                  Buffer *out);

/* Whether a file of this format holds other things beside the program, which a build must keep. */
bool format_is_container(Format format);
/* As image_encode, but the program joins what `container` holds, or replaces its earlier self. */
bool image_encode_into(Diagnostics *diagnostics, Format format, const Image *image,
                       const Source *container, Buffer *out);

bool format_holds_files(Format format);
bool format_is_loaded_by_basic(Format format);
/* That of the machine's disks, or FORMAT_UNKNOWN. */
Format disk_format_of(const Machine *machine);
/* Names a file after its source. Fails if no disk could have that name, or `files` has it. */
bool add_data_file(Arena *arena, Diagnostics *diagnostics, DataFileVector *files,
                   const Source *source);

/* Adds a whole WAV file of one channel. Samples of more than a byte have the low byte first. */
void wav_encode(Buffer *out, unsigned rate, unsigned sample_size, const Buffer *samples);

#endif

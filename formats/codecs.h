/* What the formats share. Each has a reader and a writer, which formats.c puts in one table. */
#ifndef FORMATS_CODECS_H
#define FORMATS_CODECS_H

#include "formats/formats.h"

enum { NAME_LENGTH = 8, EXTENSION_LENGTH = 3 };

/* How BASIC marks a file, on tape and disk alike. */
enum { TYPE_BASIC = 0, TYPE_DATA = 1, TYPE_MACHINE_CODE = 2, FLAG_CLEAR = 0x00, FLAG_SET = 0xFF };

typedef struct {
    const uint8_t *bytes;
    size_t size;
} ByteSpan;

typedef struct {
    uint8_t memory[FAR_SIZE];
    bool is_loaded[FAR_SIZE];
} FarMemory;

/* A reader acts as a loader would, on a memory that remembers which bytes were stored. */
typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    const Source *file;
    uint8_t memory[ADDRESS_SPACE];
    bool is_loaded[ADDRESS_SPACE];
    bool is_switched[SLOT_COUNT]; /* the file has loaded this register of a CoCo 3's MMU */
    uint8_t blocks[SLOT_COUNT];
    FarMemory *far; /* or NULL */
    ByteSpan banks; /* a cartridge's, after its first */
    unsigned entry;
    bool has_entry;
    Buffer rest_of_tape;
} ImageReader;

typedef struct {
    Diagnostics *diagnostics;
    Location where;
    Image image;      /* has a segment, and none starts where the one before it ends */
    const char *name; /* one to NAME_LENGTH capitals and digits */
    Buffer *out;
    ByteSpan container; /* what the file held before, if that is to be kept; else empty */
    DataFileVector files;
} ImageWriter;

/* These fail, at a line of the file or at line 0 for none, outside the address space. */
bool reader_load(ImageReader *reader, int line, uint64_t address, ByteSpan data);
bool reader_set_entry(ImageReader *reader, int line, uint64_t address);
/* Reports an error in the file as a whole; returns false. */
bool reader_fail(ImageReader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
/* For reader_load: one byte, to where the MMU now has its address. */
void reader_store(ImageReader *reader, unsigned address, uint8_t byte);
Image *reader_image(const ImageReader *reader);

/* A file that may be a disk's program, and how surely it is: 0 if it is none. */
typedef struct {
    const char *name, *extension;
    int likelihood;
} Candidate;

typedef VECTOR(Candidate) CandidateVector;

/* Returns the index of the likeliest, or fails with -1. */
int reader_choose(ImageReader *reader, const CandidateVector *candidates);
/* Writes a disk's file, or reports the problem if that is not NULL. */
bool writer_finish_disk(const ImageWriter *writer, const Buffer *file, const char *problem);

/* Each fails if a data file would take the name of another file: of the program's own with this
 * extension, or of any on a tape, which keeps no extensions. */
bool writer_has_disk_name(const ImageWriter *writer, const char *extension);
bool writer_has_tape_names(const ImageWriter *writer);

/* To and from a name as a disk's directory holds it. */
void pad_name(uint8_t *field, size_t size, const char *name, uint8_t padding);
const char *unpadded_name(Arena *arena, const uint8_t *field, size_t size, uint8_t padding);

SegmentVector segments_joined(Arena *arena, const SegmentVector *segments);
/* The same image with the neighbouring segments that touch made one. */
Image image_joined(Arena *arena, const Image *image);
/* BASIC has nothing that it needs while it loads in this eighth of its addresses. */
enum { LOADING_SLOT = 2 };

/* The far segments, joined where they touch and then cut where blocks do. */
SegmentVector far_by_blocks(Arena *arena, const Image *image);
/* The same image with no far segments, for a loader that takes its segments in their order. */
Image image_through_mmu(Arena *arena, const Image *image);
/* The entry or, for the formats that must give one, the first address. */
unsigned image_start(const Image *image);
/* From the lowest address that is loaded to the highest. */
AddressRange image_range(const Image *image);

ByteSpan bytes_of_buffer(const Buffer *buffer);
ByteSpan bytes_of_source(const Source *source);
unsigned byte_sum(ByteSpan data);

bool read_srec(ImageReader *reader, ByteSpan file);
bool read_hex(ImageReader *reader, ByteSpan file);
bool read_bin(ImageReader *reader, ByteSpan file);
bool read_cas(ImageReader *reader, ByteSpan file);
bool read_wav(ImageReader *reader, ByteSpan file);
bool read_dsk(ImageReader *reader, ByteSpan file);
bool read_dragon_bin(ImageReader *reader, ByteSpan file);
bool read_vdk(ImageReader *reader, ByteSpan file);
bool read_cartridge(ImageReader *reader, ByteSpan file);

bool write_srec(const ImageWriter *writer);
bool write_hex(const ImageWriter *writer);
bool write_bin(const ImageWriter *writer);
bool write_cas(const ImageWriter *writer);
bool write_wav(const ImageWriter *writer);
bool write_dsk(const ImageWriter *writer);
bool write_dragon_bin(const ImageWriter *writer);
bool write_vdk(const ImageWriter *writer);
bool write_cartridge(const ImageWriter *writer);
bool write_raw(const ImageWriter *writer);

/* How DragonDOS's files are told from Disk BASIC's. */
bool has_dragon_head(ByteSpan file);
bool is_dragon_machine_code(ByteSpan file);
const char *open_dragon_disk(Arena *arena, ByteSpan file, Disk *disk);
bool is_dragon_disk(Arena *arena, ByteSpan file);

/* The parts of four formats, from which lwasm.c makes its own variants. Each segment of `records`
 * becomes one. */
void bin_add_segment(Buffer *out, unsigned address, ByteSpan data);
void bin_add_entry(Buffer *out, unsigned entry);
void dragon_bin_add_head(Buffer *out, AddressRange loaded, unsigned entry);
void srec_add_all(Buffer *out, ByteSpan title, const Image *records, unsigned entry);
void hex_add_data(Buffer *out, const Image *records);

/* The .bin file of a program, which tapes and disks carry. */
ByteSpan bin_file(const ImageWriter *writer);

/* As read_bin, but with no sequel. Sets `end` to the bytes that it has read. */
bool read_bin_segments(ImageReader *reader, ByteSpan file, size_t *end);

/* Adds the image's sequel, if it has one, to the file that holds its loader. */
void append_sequel(Buffer *file, const Image *image);
/* Whether what has been read is the loader of a sequel. */
bool reader_has_loader(const ImageReader *reader);
/* Each reads the program in place of its loader. The second does nothing if there is no loader. */
bool read_sequel(ImageReader *reader, ByteSpan sequel);
bool read_appended_sequel(ImageReader *reader, ByteSpan file, size_t loader_end);

/* A tape is a row of bursts, each a leader and some blocks, with silence before each. */
typedef VECTOR(Buffer) Tape;
bool tape_of(const ImageWriter *writer, Tape *tape);

#endif

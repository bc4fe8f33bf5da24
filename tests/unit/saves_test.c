/* What a page keeps of its disk, on both file systems. */
#include <string.h>

#include "emu6809/web/saves.h"
#include "tests/unit/unit.h"

static const char *const machine_list[] = {"coco", "dragon"};

static void put(Volume *volume, const char *name, int byte, size_t size)
{
    uint8_t *bytes = memset(arena_allocate(volume->disk.arena, size), byte, size);
    VolumeFile file = {name, "DAT", .bytes = bytes, .size = size};
    CU_ASSERT(!volume_remove(volume, &file) && !volume_add(volume, &file));
}

/* Each file's name, last byte and size. */
static const char *listing(const Volume *volume)
{
    Buffer text = buffer_new(volume->disk.arena);
    VolumeFileVector files = volume_files(volume);
    for (int letter = 'A'; letter <= 'Z'; letter++)
        EACH(i, &files) {
            const VolumeFile *file = &files.items[i];
            if (*file->name == letter)
                buffer_add_item(&text, " ", "%s=%c%zu", file->name,
                                file->size ? file->bytes[file->size - 1] : '-', file->size);
        }
    return text.bytes;
}

static Volume build(Arena *arena, const char *machine, int version)
{
    Volume volume = volume_new(arena, machine_named(machine));
    put(&volume, "CODE", version, 3000 * (size_t)(version - '0'));
    put(&volume, "GONE", version, 10);
    put(&volume, "TABLE", version, 10);
    return volume;
}

static Buffer play(const Volume *fresh, Volume *used)
{
    *used = volume_copy(fresh->disk.arena, fresh);
    volume_remove(used, &(VolumeFile){"GONE", .extension = "DAT"});
    put(used, "TABLE", 't', 256);
    put(used, "SAVE", 's', 5001);
    put(used, "NONE", 0, 0);
    memset(disk_sector(&used->disk, 34, 0, 18), 'r', 256); /* in no file */
    Buffer saves = buffer_new(fresh->disk.arena);
    saves_make(fresh, used, &(FileChangeVector){0}, &saves);
    return saves;
}

static const char *apply(Volume *volume, Buffer saves)
{
    return saves_apply(volume, (const uint8_t *)saves.bytes, saves.size, &(FileChangeVector){0});
}

static void the_same_disk_is_as_it_was_left_and_another_gets_the_files(void)
{
    for (int i = 0; i < COUNT_OF(machine_list); i++) {
        Arena *arena = arena_new();
        Volume same = build(arena, machine_list[i], '1'), used;
        Buffer saves = play(&same, &used);
        CU_ASSERT(!apply(&same, saves));
        CU_ASSERT(memcmp(same.disk.file.bytes, used.disk.file.bytes, used.disk.file.size) == 0);
        for (int j = 0; j < COUNT_OF(machine_list); j++) {
            Volume other = build(arena, machine_list[j], '2');
            CU_ASSERT(!apply(&other, saves));
            CU_ASSERT_STRING_EQUAL(listing(&other), "CODE=26000 NONE=-0 SAVE=s5001 TABLE=t256");
            CU_ASSERT_EQUAL(*disk_sector(&other.disk, 34, 0, 18) == 'r', i == j);
        }
        arena_free(arena);
    }
}

static uint8_t *sector_numbered(const Volume *volume, int number)
{
    return disk_sector(&volume->disk, number / 18, 0, 1 + number % 18);
}

/* Each sector that the first build leaves spare is written, and the second build is larger. */
static void sectors_outside_any_file_outlast_the_build(void)
{
    static const int spare_count[] = {630 - 10 - 5 * 9, 720 - 2 * 18 - 26};
    for (int i = 0; i < COUNT_OF(machine_list); i++) {
        Arena *arena = arena_new();
        Volume fresh = build(arena, machine_list[i], '1'), used = volume_copy(arena, &fresh);
        int count = disk_tracks(&fresh.disk) * 18, kept = 0;
        for (int number = 0; number < count; number++)
            if (volume_is_spare(&fresh, fresh.disk.header_size + (size_t)number * 256))
                memset(sector_numbered(&used, number), 'r', 256);
        Buffer saves = buffer_new(arena);
        saves_make(&fresh, &used, &(FileChangeVector){0}, &saves);
        Volume other = build(arena, machine_list[i], '2');
        CU_ASSERT(!apply(&other, saves));
        CU_ASSERT_STRING_EQUAL(listing(&other), "CODE=26000 GONE=210 TABLE=210");
        for (int number = 0; number < count; number++)
            kept += sector_numbered(&other, number)[255] == 'r';
        CU_ASSERT_EQUAL(kept, spare_count[i]);
        arena_free(arena);
    }
}

static void a_file_that_no_longer_fits_is_named(void)
{
    Arena *arena = arena_new();
    Volume fresh = build(arena, "coco", '1'), used;
    Buffer saves = play(&fresh, &used);
    put(&fresh, "CODE", 'c', (size_t)65 * 2304);
    const char *warning = apply(&fresh, saves);
    CU_ASSERT(warning && strstr(warning, "SAVE.DAT"));
    CU_ASSERT_STRING_EQUAL(listing(&fresh), "CODE=c149760 NONE=-0 TABLE=t256");
    arena_free(arena);
}

/* Opens the saves on a fresh disk, writes a byte to a file, and saves again. */
static Buffer play_on(const Volume *fresh, Buffer saves, const char *name)
{
    Volume used = volume_copy(fresh->disk.arena, fresh);
    FileChangeVector waiting = {0};
    saves_apply(&used, (const uint8_t *)saves.bytes, saves.size, &waiting);
    put(&used, name, 'n', 1);
    Buffer later = buffer_new(fresh->disk.arena);
    saves_make(fresh, &used, &waiting, &later);
    return later;
}

static void such_a_file_waits_for_room_until_it_is_written_again(void)
{
    Arena *arena = arena_new();
    Volume crowded = build(arena, "coco", '1'), used;
    Buffer saves = play(&crowded, &used);
    put(&crowded, "CODE", 'c', (size_t)65 * 2304);
    saves = play_on(&crowded, play_on(&crowded, saves, "TABLE"), "NONE");
    Volume roomy = build(arena, "coco", '2');
    CU_ASSERT(!apply(&roomy, saves));
    CU_ASSERT_STRING_EQUAL(listing(&roomy), "CODE=26000 NONE=n1 SAVE=s5001 TABLE=n1");
    roomy = build(arena, "coco", '2');
    CU_ASSERT(!apply(&roomy, play_on(&crowded, saves, "SAVE")));
    CU_ASSERT_STRING_EQUAL(listing(&roomy), "CODE=26000 NONE=n1 SAVE=n1 TABLE=n1");
    arena_free(arena);
}

static void damaged_saves_change_nothing(void)
{
    Arena *arena = arena_new();
    Volume fresh = build(arena, "coco", '1'), used;
    Buffer saves = play(&fresh, &used), damaged = saves;
    for (damaged.size = 0; damaged.size < saves.size; damaged.size += 1 + damaged.size / 2)
        CU_ASSERT(apply(&fresh, damaged) != NULL);
    saves.bytes[saves.size / 2] ^= 1;
    CU_ASSERT(apply(&fresh, saves) != NULL);
    CU_ASSERT_STRING_EQUAL(listing(&fresh), "CODE=13000 GONE=110 TABLE=110");
    arena_free(arena);
}

/* Browsers hold these, so the bytes are never to be brought up to date. */
static void saves_of_the_first_version_still_open(void)
{
    static const char saves[] = "\x87\xBF\xA8\x80"
                                "\0\0\0\1"
                                "disk"
                                "\0\0\0\0"
                                "\0\0\0\2HI"
                                "\0\0\0\3DAT"
                                "\0\0\0\1"
                                "\0\0\0\0"
                                "\0\0\0\0"
                                "\0\0\0\2ok";
    Arena *arena = arena_new();
    Volume volume = volume_new(arena, machine_named("coco"));
    CU_ASSERT(
        !saves_apply(&volume, (const uint8_t *)saves, sizeof saves - 1, &(FileChangeVector){0}));
    CU_ASSERT_STRING_EQUAL(listing(&volume), "HI=k2");
    arena_free(arena);
}

UNIT_TESTS(TEST(the_same_disk_is_as_it_was_left_and_another_gets_the_files),
           TEST(sectors_outside_any_file_outlast_the_build),
           TEST(a_file_that_no_longer_fits_is_named),
           TEST(such_a_file_waits_for_room_until_it_is_written_again),
           TEST(damaged_saves_change_nothing), TEST(saves_of_the_first_version_still_open));

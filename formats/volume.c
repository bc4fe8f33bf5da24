/* Each call goes to Disk BASIC's file system or to DragonDOS's. */
#include "formats/volume.h"

#include <assert.h>

#include "formats/disk_basic.h"
#include "formats/dragon_dos.h"
#include "support/number.h"

Volume volume_new(Arena *arena, const Machine *machine)
{
    if (machine->formats & FORMAT_BIT(FORMAT_VDK))
        return (Volume){dragon_dos_format(arena), true};
    Volume volume = {disk_new(arena), false};
    disk_extend(&volume.disk, DISK_BASIC_TRACKS, DISK_BASIC_BLANK);
    return volume;
}

Volume volume_copy(Arena *arena, const Volume *volume)
{
    Volume copy = *volume;
    copy.disk.arena = arena;
    copy.disk.file = buffer_new(arena);
    buffer_add(&copy.disk.file, volume->disk.file.bytes, volume->disk.file.size);
    return copy;
}

/* Gives a file the sectors that were read, less what the last has to spare. */
static VolumeFile with_contents(VolumeFile file, const Disk *disk, const Buffer *sectors,
                                size_t last_size)
{
    size_t whole = disk->sector_size;
    file.bytes = (const uint8_t *)sectors->bytes;
    if (sectors->size)
        file.size = sectors->size - whole + smaller_size(last_size, whole);
    return file;
}

static VolumeFileVector files_of_disk_basic(const Disk *disk)
{
    VolumeFileVector files = {0};
    DiskFileVector listed = disk_basic_files(disk);
    EACH(i, &listed) {
        const DiskFile *entry = &listed.items[i];
        VolumeFile file = {entry->name, entry->extension, entry->type, .is_text = entry->is_text};
        Buffer sectors = buffer_new(disk->arena);
        if (!disk_basic_read(disk, entry, &sectors))
            PUSH(disk->arena, &files, with_contents(file, disk, &sectors, entry->last_sector_size));
    }
    return files;
}

static VolumeFileVector files_of_dragon_dos(const Disk *disk)
{
    VolumeFileVector files = {0};
    if (!dragon_dos_can_use(disk))
        return files;
    DragonFileVector listed = dragon_dos_files(disk);
    EACH(i, &listed) {
        const DragonFile *entry = &listed.items[i];
        VolumeFile file = {entry->name, .extension = entry->extension};
        Buffer sectors = buffer_new(disk->arena);
        if (!dragon_dos_read(disk, entry, &sectors))
            PUSH(disk->arena, &files,
                 with_contents(file, disk, &sectors, dragon_dos_last_sector_size(disk, entry)));
    }
    return files;
}

VolumeFileVector volume_files(const Volume *volume)
{
    if (volume->is_dragon_dos)
        return files_of_dragon_dos(&volume->disk);
    return files_of_disk_basic(&volume->disk);
}

bool volume_is_spare(const Volume *volume, size_t offset)
{
    const Disk *disk = &volume->disk;
    assert(disk->sides == 1 && offset >= disk->header_size && offset < disk->file.size);
    int number = (int)(offset - disk->header_size) / disk->sector_size;
    if (volume->is_dragon_dos)
        return dragon_dos_is_spare(disk, number);
    return disk_basic_is_spare(disk, number);
}

const char *volume_remove(Volume *volume, const VolumeFile *file)
{
    if (volume->is_dragon_dos)
        return dragon_dos_remove(&volume->disk, file->name, file->extension);
    const DiskFile *old = disk_basic_find(&volume->disk, file->name, file->extension);
    if (old)
        disk_basic_remove(&volume->disk, old);
    return NULL;
}

const char *volume_add(Volume *volume, const VolumeFile *file)
{
    if (volume->is_dragon_dos)
        return dragon_dos_add(&volume->disk, file->name, file->extension, file->bytes, file->size);
    DiskFile entry = {file->name, file->extension, file->type, .is_text = file->is_text};
    return disk_basic_add(&volume->disk, entry, file->bytes, file->size);
}

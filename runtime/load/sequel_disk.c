/* Finds a sequel in the loader's own file, where it starts a sector. */
#include "coco/hardware.h"
#include "disk/file.h"
#include "dragon/hardware.h"
#include "load/sequel.h"

#ifdef __DRAGON__
#define LAST_NAME ((const char *)DRAGONDOS_NAME)
#else
#define LAST_NAME ((const char *)DISK_BASIC_NAME)
#endif

enum { MOST_LOADER_SECTORS = 16 };

static DiskFile file;
static unsigned next_sector;

static bool read_sector(void)
{
    return __read_file(&file, next_sector++, 1, chunk) == 0;
}

static bool finds_sequel_in(const char *name)
{
    if (__open_file(&file, name, chunk))
        return false;
    for (next_sector = 0; next_sector < MOST_LOADER_SECTORS && read_sector();)
        if (chunk_starts_sequel())
            return true;
    return false;
}

/* A file that has been renamed is the one that the DOS was last asked for. */
unsigned read_first_chunk(void)
{
    if (!finds_sequel_in(own_name) && !finds_sequel_in(LAST_NAME))
        _give_up("CANNOT FIND ITS OWN FILE");
    return CHUNK_SIZE;
}

unsigned read_next_chunk(void)
{
    if (!read_sector())
        _give_up("CANNOT READ THE DISK");
    return CHUNK_SIZE;
}

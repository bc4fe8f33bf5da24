/* A Games Master Cartridge's SN76489A. It has a crystal of its own, and is heard through the
 * cartridge's input of the sound switch. */
#include "emu6809/boards/coco/coco.h"

enum { COUNTS_PER_SECOND = 4000000 / SN76489_DIVIDER, FOURTH_SLOT = 0xFF };

void gmc_start(Coco *coco, int slot)
{
    coco->slot.gmc = (GamesMaster){.is_in = true, .slot = slot, .switches = FOURTH_SLOT};
    sn76489_start(&coco->slot.gmc.chip);
}

bool gmc_is_chosen(const Coco *coco)
{
    const GamesMaster *gmc = &coco->slot.gmc;
    return gmc->is_in && (!gmc->slot || gmc->switches % 4 + 1 == gmc->slot);
}

int gmc_level(const Coco *coco)
{
    return sn76489_output(&coco->slot.gmc.chip) * SWITCHED_LEVEL / SN76489_LOUDEST;
}

/* The CPU cannot tell what the chip is doing, so it stands still if nobody is listening. A count's
 * tick is rounded up, which keeps it after the last catching up. */
void gmc_catch_up(Coco *coco)
{
    GamesMaster *gmc = &coco->slot.gmc;
    SoundOutput *sound = &coco->board.sound;
    if (!gmc->is_in || !sound->is_enabled)
        return;
    uint64_t rate = sound->ticks_per_second, due = coco_now(coco) * COUNTS_PER_SECOND / rate;
    while (gmc->counts < due) {
        gmc->counts += sn76489_run(&gmc->chip, (int)lesser(due - gmc->counts, COUNTS_PER_SECOND));
        if (coco->hears_cartridge) {
            uint64_t tick = (gmc->counts * rate + COUNTS_PER_SECOND - 1) / COUNTS_PER_SECOND;
            coco->switched_level = gmc_level(coco);
            sound_set_level(sound, tick, coco->switched_level + coco->beep_level);
        }
    }
}

void gmc_write(Coco *coco, uint8_t value)
{
    gmc_catch_up(coco);
    sn76489_write(&coco->slot.gmc.chip, value);
    coco_update_sound_and_serial(coco);
}

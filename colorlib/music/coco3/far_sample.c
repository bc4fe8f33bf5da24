/* Samples that lie in blocks of their own. The clock's hook may start one, so the window is left as
 * it was found. */
#include "../../coco3/window.h"
#include "duet.h"

enum { HEAD_SIZE = 2, SECOND_WINDOW_SLOT = WINDOW_SLOT - GIME_MMU + GIME_SECOND_MMU };

void play_far_sample(int block, unsigned offset)
{
    uint8_t flags = _mask_clock();
    unsigned window = window_blocks();
    const volatile uint8_t *head = map_block(block + (offset >> BLOCK_SHIFT));
    head += offset % BLOCK_SIZE;
    uint8_t tag = head[0], period = head[1];
    set_window_blocks(window);
    if (_make_way_for_sample(tag)) {
        offset += HEAD_SIZE;
        PORT(SECOND_WINDOW_SLOT) = block + (offset >> BLOCK_SHIFT);
        _start_far_sample(period, WINDOW_START + offset % BLOCK_SIZE);
    }
    _restore_clock(flags);
}

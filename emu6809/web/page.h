/* The emulator as a web page calls it. This folder's C is compiled to WebAssembly with the core,
 * and these functions are its exports; emulator.js calls them. They ask nothing of the browser.
 *
 * A Page is one run of its program, and is never freed: a new run is a new instance. What a
 * function returns a pointer to is to be used before the next call. */
#ifndef EMU6809_WEB_PAGE_H
#define EMU6809_WEB_PAGE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct Page Page;

#pragma GCC visibility push(default)

/* Memory for the arguments below. */
void *page_allocate(size_t size);

/* Takes a bundle, and what page_make_saves gave in an earlier run, if anything. */
Page *page_open(const uint8_t *bundle, size_t bundle_size, const uint8_t *saves, size_t saves_size);
/* Why the program could not be started, or NULL. If so, nothing below may be called. */
const char *page_problem(const Page *page);
/* What became of the saves, if the player should know; or NULL. */
const char *page_warning(const Page *page);

int page_width(const Page *page);
int page_height(void);
/* How many times as wide as high the screen is to look. */
double page_shape(const Page *page);
double page_fields_per_second(const Page *page);
int page_sample_rate(void);
bool page_is_coco3(const Page *page);
/* A row of the help: its keys, a tab and their meaning. Returns NULL after the last. */
const char *page_help(const Page *page, int row);

int page_artifacts(const Page *page);
void page_set_artifacts(Page *page, int artifacts);
void page_set_side(Page *page, int side);

/* These follow play/hands.h. A key that types a `character` gives that too. */
bool page_press(Page *page, int key, const char *name, int character);
void page_release(Page *page, int key);
/* Each is from 0 to 1 within the screen. */
void page_point(Page *page, double x, double y);
void page_click(Page *page, bool is_down);
/* The axes are from -1 to 1, and `buttons` has a bit for each of a browser's standard pad. */
void page_set_pad(Page *page, int index, double x, double y, unsigned buttons);

void page_run_field(Page *page);
/* A sentence on how the program ended, or NULL while it runs. */
const char *page_ending(const Page *page);
/* What it has sent to the debug port since the last call, or NULL. */
const char *page_take_debug_text(Page *page);

/* Returns four bytes a pixel, as a canvas has them; or NULL if the picture is as it was. */
const uint8_t *page_paint(Page *page);

/* As sound_queue_refill, for the last field. `queued` is below 0 after a pause. */
int page_make_samples(Page *page, int queued);
const int16_t *page_samples(const Page *page);

/* Returns their size; or 0 if there is nothing new, or if the program may still be writing and it
 * is not `urgent`. */
size_t page_make_saves(Page *page, bool is_urgent);
const char *page_saves(const Page *page);

#pragma GCC visibility pop

#endif

/* For editors: `cc6809 --print-clang-flags` has clangd read this before each file. It spells
 * cc6809's own words in a way that clang takes. Nothing is ever compiled with it. */
#ifndef __CLANG_H
#define __CLANG_H

#define __builtin_stdin() ((void *)0)
#define __builtin_stream_of(name) ((const void *)&(name))
#define __builtin_unpacked_size(name) sizeof(name)
#define __stored_packed__ __unused__
#define __convention__(name)
#define interrupt

#endif

/* For objects in a g_atomic_rc_box that threads share. GLib counts their references where
 * ThreadSanitizer cannot see it, so these tell it that each release comes before the freeing. */
#pragma once

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define SHARED_BEFORE_RELEASE(box) __tsan_release(box)
#define SHARED_BEFORE_CLEAR(box) __tsan_acquire(box)
#else
#define SHARED_BEFORE_RELEASE(box) ((void)0)
#define SHARED_BEFORE_CLEAR(box) ((void)0)
#endif

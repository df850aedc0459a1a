/* Arrays that grow, for a layer that has no GLib. */
#pragma once

#include <stdlib.h>

/* Returns `items` with room for one more than `count`, or NULL, which leaves them as they were. */
static inline void *list_make_room(void *items, size_t item_size, size_t count, size_t *capacity)
{
    if (count < *capacity)
        return items;
    size_t larger = 2 * *capacity + 16;
    void *moved = realloc(items, larger * item_size);
    if (moved)
        *capacity = larger;
    return moved;
}

/* The one stretch in which two lists differ. Replacing only that keeps a view where it was
 * scrolled to. */
#pragma once

#include <glib.h>

typedef struct {
    guint position, removed, added;
} DpListChange;

static inline DpListChange dp_list_change_between(const GPtrArray *old, const GPtrArray *new,
                                                  GEqualFunc equal)
{
    guint shorter = MIN(old->len, new->len), head = 0, tail = 0;
    while (head < shorter && equal(old->pdata[head], new->pdata[head]))
        head++;
    while (head + tail < shorter &&
           equal(old->pdata[old->len - 1 - tail], new->pdata[new->len - 1 - tail]))
        tail++;
    return (DpListChange){head, old->len - head - tail, new->len - head - tail};
}

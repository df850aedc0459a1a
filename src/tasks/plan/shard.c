#include "tasks/plan/shard.h"

char *shard_describe(const ShardState *states, guint count, ShardState state)
{
    static const char *const NAMES[] = {"missing", "unfinished", "finished"};
    g_autoptr(GString) list = g_string_new(NULL);
    guint found = 0;
    for (guint first = 1, end; first <= count; first = end + 1) {
        for (end = first; end <= count && states[end] == state;)
            end++;
        guint length = end - first;
        if (length > 0)
            g_string_append_printf(list, "%s%u", found > 0 ? ", " : "", first);
        if (length > 1)
            g_string_append_printf(list, "%s%u", length > 2 ? "-" : ", ", end - 1);
        found += length;
    }
    return found == 0 ? NULL
                      : g_strdup_printf("%s %s of %u %s %s", found > 1 ? "shards" : "shard",
                                        list->str, count, found > 1 ? "are" : "is", NAMES[state]);
}

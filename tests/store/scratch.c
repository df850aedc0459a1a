#include "scratch.h"

#include <ftw.h>
#include <glib/gstdio.h>

/* GLib's own isolated folders would count as leaks. */
static char *folder;

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    return g_remove(path);
}

static void remove_folder(gpointer unused)
{
    g_assert_no_errno(nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS));
    g_clear_pointer(&folder, g_free);
}

char *scratch_path(const char *name)
{
    if (!folder) {
        folder = g_dir_make_tmp("pendulum-test-XXXXXX", NULL);
        g_assert_nonnull(folder);
        g_test_queue_destroy(remove_folder, &folder);
    }
    return g_build_filename(folder, name, NULL);
}

static void mutate_once(GRand *random, GString *text)
{
    static const char TELLING[] = "\"\n\r\t ,;.#([-e09ei\x7F\xFF";
    size_t at = g_rand_int_range(random, 0, text->len);
    size_t length = g_rand_int_range(random, 0, MIN(text->len - at, 24) + 1);
    g_autofree char *piece = g_memdup2(text->str + at, length + 1);
    char telling = TELLING[g_rand_int_range(random, 0, sizeof TELLING)];
    switch (g_rand_int_range(random, 0, 6)) {
    case 0:
        text->str[at] ^= 1 << g_rand_int_range(random, 0, 8);
        break;
    case 1:
        text->str[at] = telling;
        break;
    case 2:
        g_string_insert_c(text, at, telling);
        break;
    case 3:
        g_string_erase(text, at, length);
        break;
    case 4:
        g_string_insert_len(text, g_rand_int_range(random, 0, text->len), piece, length);
        break;
    default:
        g_string_truncate(text, at);
    }
}

GBytes *scratch_mutate(GRand *random, const void *bytes, size_t size)
{
    g_autoptr(GString) text = g_string_new_len(bytes, size);
    for (int left = g_rand_int_range(random, 1, 5); left > 0 && text->len > 0; left--)
        mutate_once(random, text);
    return g_bytes_new(text->str, text->len);
}

#include "store/input.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum {
    MAX_MEGABYTES = 512,
    BLOCK_SIZE = 1 << 16,
    DOS_END_OF_FILE = 0x1A
};

/* Leaves errno set when it fails. */
static gboolean read_all(int descriptor, GByteArray *bytes)
{
    guint8 block[BLOCK_SIZE];
    while (bytes->len <= MAX_MEGABYTES << 20) {
        ssize_t size = read(descriptor, block, sizeof block);
        if (size == 0)
            return TRUE;
        if (size > 0)
            g_byte_array_append(bytes, block, size);
        else if (errno != EINTR)
            return FALSE;
    }
    errno = EFBIG;
    return FALSE;
}

GBytes *input_read(const char *path, GError **error)
{
    g_autoptr(GByteArray) bytes = g_byte_array_sized_new(BLOCK_SIZE);
    int descriptor = g_str_equal(path, "-") ? dup(STDIN_FILENO) : open(path, O_RDONLY | O_CLOEXEC);
    int cause = descriptor >= 0 && read_all(descriptor, bytes) ? 0 : errno;
    if (descriptor >= 0)
        close(descriptor);
    if (cause == 0)
        return g_byte_array_free_to_bytes(g_steal_pointer(&bytes));

    g_autofree char *name = g_filename_display_name(path);
    if (cause == EFBIG)
        fail(error, FAILURE_BAD_INPUT, "%s is larger than %d MB", name, MAX_MEGABYTES);
    else
        fail(error, FAILURE_BAD_INPUT, "cannot read %s: %s", name, g_strerror(cause));
    return NULL;
}

static gboolean begins_with(const char *bytes, size_t size, const char *mark, size_t mark_size)
{
    return size >= mark_size && memcmp(bytes, mark, mark_size) == 0;
}

static const char *guess_encoding(const char *bytes, size_t size)
{
    if (begins_with(bytes, size, "\xFF\xFE\0\0", 4) || begins_with(bytes, size, "\0\0\xFE\xFF", 4))
        return "UTF-32";
    if (begins_with(bytes, size, "\xFF\xFE", 2) || begins_with(bytes, size, "\xFE\xFF", 2))
        return "UTF-16";

    /* Without a mark, UTF-16 shows itself by the zero half of each ASCII character. */
    const char *zero = memchr(bytes, 0, MIN(size, 16));
    if (zero)
        return (zero - bytes) % 2 ? "UTF-16LE" : "UTF-16BE";
    return g_utf8_validate_len(bytes, size, NULL) ? "UTF-8" : "WINDOWS-1252";
}

/* Also drops the byte-order marks, of which joined files have several. */
static void unify_line_ends(char *text)
{
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from == '\xEF' && g_str_has_prefix(from, "\uFEFF"))
            from += strlen("\uFEFF") - 1;
        else if (*from != '\r')
            *to++ = *from;
        else if (from[1] != '\n')
            *to++ = '\n';
    }
    if (to > text && to[-1] == DOS_END_OF_FILE)
        to--;
    *to = '\0';
}

char *input_decode(const char *bytes, size_t size, GError **error)
{
    if (size == 0)
        return g_strdup("");
    const char *encoding = guess_encoding(bytes, size);
    size_t length = size;
    g_autofree char *text = g_str_equal(encoding, "UTF-8")
                                ? g_strndup(bytes, size)
                                : g_convert(bytes, size, "UTF-8", encoding, NULL, &length, NULL);
    if (!text && g_str_equal(encoding, "WINDOWS-1252")) /* which leaves five bytes undefined */
        text = g_convert(bytes, size, "UTF-8", "ISO-8859-1", NULL, &length, NULL);
    if (!text || strlen(text) != length) {
        fail(error, FAILURE_BAD_INPUT,
             "this is not plain text: save a spreadsheet as CSV, and unpack a compressed file");
        return NULL;
    }
    unify_line_ends(text);
    return g_steal_pointer(&text);
}

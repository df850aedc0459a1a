#include "store/input.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unicode/ucnv.h>
#include <unicode/ucsdet.h>
#include <unistd.h>

enum {
    MAX_MEGABYTES = 512,
    BLOCK_SIZE = 1 << 16,
    NO_EVIDENCE = 10, /* the confidence, in percent, that ICU gives UTF-16 on any text */
    MAX_GROWTH = 3,   /* bytes of UTF-8 for one of the file */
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

/* ICU tells the forms of Unicode apart, with or without a byte-order mark. Its choice among the
 * code pages rests on prose, which a table of numbers lacks, so those count as the Western one. */
static const char *detect_encoding(const char *bytes, size_t size, UErrorCode *status)
{
    UCharsetDetector *detector = ucsdet_open(status);
    ucsdet_setText(detector, bytes, (int32_t)size, status);
    int32_t count = 0;
    const UCharsetMatch **matches = ucsdet_detectAll(detector, &count, status);
    const char *encoding = "windows-1252";
    while (count-- > 0) { /* the best comes first */
        const char *name = ucsdet_getName(matches[count], status);
        if (g_str_has_prefix(name, "UTF-") &&
            ucsdet_getConfidence(matches[count], status) > NO_EVIDENCE)
            encoding = g_intern_string(name);
    }
    ucsdet_close(detector);
    return encoding;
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
    g_assert(size <= MAX_MEGABYTES << 20);
    UErrorCode status = U_ZERO_ERROR;
    const char *encoding = detect_encoding(bytes, size, &status);
    int32_t capacity = (int32_t)size * MAX_GROWTH + 1;
    g_autofree char *text = g_malloc(capacity);
    size_t length = ucnv_convert("UTF-8", encoding, text, capacity, bytes, (int32_t)size, &status);
    if (U_FAILURE(status) || strlen(text) != length) {
        fail(error, FAILURE_BAD_INPUT,
             "this is not plain text: save a spreadsheet as CSV, and unpack a compressed file");
        return NULL;
    }
    unify_line_ends(text);
    return g_steal_pointer(&text);
}

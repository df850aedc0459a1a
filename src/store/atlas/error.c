#include "store/atlas/atlas-private.h"

#include <errno.h>

G_DEFINE_QUARK(pendulum_atlas_error, atlas_error)

gboolean atlas_fail(const Atlas *atlas, GError **error, AtlasError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *predicate = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(predicate, -1); /* it may quote a damaged file */
    g_set_error(error, ATLAS_ERROR, (int)code, "%s %s", atlas->name, valid);
    return FALSE;
}

gboolean atlas_fail_damaged(const Atlas *atlas, const char *cause, GError **error)
{
    return atlas_fail(atlas, error, ATLAS_ERROR_DAMAGED, "is damaged or cut short: %s", cause);
}

static gboolean means_full(int number)
{
    return number == ENOSPC || number == EDQUOT || number == EFBIG;
}

gboolean atlas_fail_with_errno(const Atlas *atlas, int number, GError **error)
{
    const char *cause = g_strerror(number);
    if (means_full(number))
        return atlas_fail(atlas, error, ATLAS_ERROR_FULL,
                          "cannot be written, as the disk is full (%s); what was saved is safe",
                          cause);
    if (number == ENOENT || number == ENOTDIR)
        return atlas_fail(atlas, error, ATLAS_ERROR_MISSING, "cannot be opened: %s", cause);
    if (number == EACCES || number == EPERM || number == EROFS)
        return atlas_fail(atlas, error, ATLAS_ERROR_READ_ONLY,
                          "cannot be written, as it or its folder is read-only (%s)", cause);
    return atlas_fail(atlas, error, ATLAS_ERROR_FAILED, "cannot be used: %s", cause);
}

gboolean atlas_fail_with_status(const Atlas *atlas, int status, int number, GError **error)
{
    if (status == SQLITE_READONLY_DBMOVED)
        return atlas_fail(atlas, error, ATLAS_ERROR_MISSING, "was moved or deleted while in use");
    if (status == SQLITE_READONLY_ROLLBACK)
        return atlas_fail(atlas, error, ATLAS_ERROR_READ_ONLY,
                          "was cut off in mid-save, and must be writable to be put right");

    switch (status & 0xFF) {
    case SQLITE_FULL:
        return atlas_fail_with_errno(atlas, ENOSPC, error);
    case SQLITE_READONLY:
        return atlas_fail_with_errno(atlas, EACCES, error);
    case SQLITE_NOMEM:
        return atlas_fail_with_errno(atlas, ENOMEM, error);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return atlas_fail_with_errno(atlas, number != 0 && number != ENOENT ? number : EIO, error);
    case SQLITE_BUSY:
        return atlas_fail(atlas, error, ATLAS_ERROR_BUSY, "is kept locked by another program");
    default: /* the SQL is fixed, so any other fault is the file's */
        return atlas_fail_damaged(atlas, sqlite3_errmsg(atlas->database), error);
    }
}

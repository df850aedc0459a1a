#include "store/output.h"
#include "base/failure.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct Output {
    int descriptor;
    char *name;      /* for messages */
    char *target;    /* with symbolic links followed */
    char *temporary; /* NULL for a stream, and once committed */
};

gboolean output_is_stream(const char *path)
{
    struct stat status;
    return !path || (stat(path, &status) == 0 && !S_ISREG(status.st_mode));
}

gboolean output_has_extension(const char *path, const char *extension)
{
    const char *own = path ? strrchr(path, '.') : NULL;
    return own && g_ascii_strcasecmp(own, extension) == 0;
}

gboolean output_is_same_file(const char *path, const char *other)
{
    struct stat a, b;
    return path && stat(path, &a) == 0 && stat(other, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

static gboolean fail_with_errno(const Output *output, FailureCode code, GError **error)
{
    return fail(error, code, "cannot write %s: %s", output->name, g_strerror(errno));
}

/* Returns a descriptor, or -1 with errno set. */
static int open_temporary(Output *output, const char *path)
{
    struct stat old;
    gboolean exists = stat(path, &old) == 0;
    if (exists ? access(path, W_OK) != 0 : errno != ENOENT)
        return -1;
    output->target = exists ? realpath(path, NULL) : g_strdup(path);
    if (!output->target)
        return -1;

    g_autofree char *folder = g_path_get_dirname(output->target);
    g_autofree char *temporary = g_build_filename(folder, ".pendulum-XXXXXX", NULL);
    int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return -1;
    if (exists)
        fchmod(descriptor, old.st_mode & 0777);
    output->temporary = g_steal_pointer(&temporary);
    return descriptor;
}

Output *output_open(const char *path, GError **error)
{
    g_autoptr(Output) output = g_new0(Output, 1);
    output->name = path ? g_filename_display_name(path) : g_strdup("to standard output");
    if (!path)
        output->descriptor = dup(STDOUT_FILENO);
    else if (output_is_stream(path))
        output->descriptor = open(path, O_WRONLY | O_CLOEXEC);
    else
        output->descriptor = open_temporary(output, path);

    if (output->descriptor < 0) {
        fail_with_errno(output, FAILURE_BAD_INPUT, error);
        return NULL;
    }
    return g_steal_pointer(&output);
}

gboolean output_try(const char *path, GError **error)
{
    /* Closing a pipe would end its reader. */
    if (!path || (output_is_stream(path) && !g_file_test(path, G_FILE_TEST_IS_DIR)))
        return TRUE;
    g_autoptr(Output) output = output_open(path, error);
    return output != NULL;
}

gboolean output_write(Output *output, const void *bytes, size_t size, GError **error)
{
    for (size_t done = 0; done < size;) {
        ssize_t written = write(output->descriptor, (const char *)bytes + done, size - done);
        if (written >= 0)
            done += (size_t)written;
        else if (errno == EAGAIN) /* a pipe that another program has made non-blocking */
            g_poll(&(GPollFD){output->descriptor, G_IO_OUT}, 1, -1);
        else if (errno != EINTR)
            return fail_with_errno(output, FAILURE_FAILED, error);
    }
    return TRUE;
}

gboolean output_rewrite_start(Output *output, const void *bytes, size_t size, GError **error)
{
    if (lseek(output->descriptor, 0, SEEK_SET) != 0)
        return fail_with_errno(output, FAILURE_FAILED, error);
    return output_write(output, bytes, size, error);
}

int output_get_descriptor(const Output *output)
{
    return output->descriptor;
}

gboolean output_commit(Output *output, GError **error)
{
    if (!output->temporary)
        return TRUE;
    if (fsync(output->descriptor) != 0 || rename(output->temporary, output->target) != 0)
        return fail_with_errno(output, FAILURE_FAILED, error);
    g_clear_pointer(&output->temporary, g_free);
    return TRUE;
}

void output_free(Output *output)
{
    if (output->descriptor >= 0)
        close(output->descriptor);
    if (output->temporary)
        unlink(output->temporary);
    g_free(output->temporary);
    g_free(output->target);
    g_free(output->name);
    g_free(output);
}

#include "store/tables/ordered-writer.h"
#include "base/failure.h"

#include <errno.h>
#include <unistd.h>

/* In the temporary file each block of bytes follows one of these. The blocks of a part form a
 * chain, so that no index grows in memory. */
typedef struct {
    off_t next; /* 0 ends the chain */
    size_t size;
} BlockHeader;

/* What is in memory comes before what has spilled. */
typedef struct {
    GQueue memory; /* GBytes */
    gboolean spilled, ended;
    off_t first_block, last_block;
} Part;

struct OrderedWriter {
    Output *output;
    guint current;
    GHashTable *waiting; /* Part by number */
    size_t memory_left;

    int file; /* -1 until it is needed */
    off_t file_end;
    guint spilled_parts;
};

static void part_free(gpointer data)
{
    Part *part = data;
    g_queue_clear_full(&part->memory, (GDestroyNotify)g_bytes_unref);
    g_free(part);
}

OrderedWriter *ordered_writer_new(Output *output, size_t memory_limit)
{
    OrderedWriter *ordered_writer = g_new(OrderedWriter, 1);
    *ordered_writer = (OrderedWriter){.output = output,
                                      .waiting = g_hash_table_new_full(NULL, NULL, NULL, part_free),
                                      .memory_left = memory_limit,
                                      .file = -1};
    return ordered_writer;
}

void ordered_writer_free(OrderedWriter *ordered_writer)
{
    if (ordered_writer->file >= 0)
        close(ordered_writer->file);
    g_hash_table_unref(ordered_writer->waiting);
    g_free(ordered_writer);
}

static gboolean fail_with_errno(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "cannot keep rows in a temporary file in %s: %s (TMPDIR chooses another folder)",
                g_get_tmp_dir(), g_strerror(errno));
}

/* The file loses its name at once, so that nothing is left behind however the program ends. */
static gboolean open_file(OrderedWriter *ordered_writer)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "pendulum-XXXXXX", NULL);
    ordered_writer->file = g_mkstemp(path);
    return ordered_writer->file >= 0 && unlink(path) == 0;
}

static gboolean write_at(const OrderedWriter *ordered_writer, off_t offset, const void *bytes,
                         size_t size)
{
    for (ssize_t done = 0, written; (size_t)done < size; done += written) {
        written =
            pwrite(ordered_writer->file, (const char *)bytes + done, size - done, offset + done);
        if (written < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean read_at(const OrderedWriter *ordered_writer, off_t offset, void *bytes, size_t size)
{
    errno = EIO; /* stands if the read is short */
    return pread(ordered_writer->file, bytes, size, offset) == (ssize_t)size;
}

static gboolean spill(OrderedWriter *ordered_writer, Part *part, const void *bytes, size_t size)
{
    off_t block = ordered_writer->file_end;
    BlockHeader header = {.size = size};
    if ((ordered_writer->file < 0 && !open_file(ordered_writer)) ||
        !write_at(ordered_writer, block, &header, sizeof header) ||
        !write_at(ordered_writer, block + sizeof header, bytes, size))
        return FALSE;

    if (!part->spilled) {
        part->spilled = TRUE;
        part->first_block = block;
        ordered_writer->spilled_parts++;
    } else if (!write_at(ordered_writer, part->last_block + offsetof(BlockHeader, next), &block,
                         sizeof block)) {
        return FALSE;
    }
    part->last_block = block;
    ordered_writer->file_end += sizeof header + size;
    return TRUE;
}

static Part *waiting_part(OrderedWriter *ordered_writer, guint number)
{
    Part *part = g_hash_table_lookup(ordered_writer->waiting, GUINT_TO_POINTER(number));
    if (!part) {
        part = g_new0(Part, 1);
        g_hash_table_insert(ordered_writer->waiting, GUINT_TO_POINTER(number), part);
    }
    return part;
}

gboolean ordered_writer_write(OrderedWriter *ordered_writer, guint part, const void *bytes,
                              size_t size, GError **error)
{
    if (part == ordered_writer->current)
        return output_write(ordered_writer->output, bytes, size, error);

    Part *later = waiting_part(ordered_writer, part);
    if (later->spilled || size > ordered_writer->memory_left)
        return spill(ordered_writer, later, bytes, size) || fail_with_errno(error);
    g_queue_push_tail(&later->memory, g_bytes_new(bytes, size));
    ordered_writer->memory_left -= size;
    return TRUE;
}

static gboolean release_memory(OrderedWriter *ordered_writer, Part *part, GError **error)
{
    while (part->memory.head) {
        g_autoptr(GBytes) block = g_queue_pop_head(&part->memory);
        size_t size;
        const void *bytes = g_bytes_get_data(block, &size);
        ordered_writer->memory_left += size;
        if (!output_write(ordered_writer->output, bytes, size, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean release_spilled(OrderedWriter *ordered_writer, const Part *part, GError **error)
{
    off_t block = part->first_block;
    do {
        BlockHeader header;
        if (!read_at(ordered_writer, block, &header, sizeof header))
            return fail_with_errno(error);
        g_autofree char *bytes = g_malloc(header.size);
        if (!read_at(ordered_writer, block + sizeof header, bytes, header.size))
            return fail_with_errno(error);
        if (!output_write(ordered_writer->output, bytes, header.size, error))
            return FALSE;
        block = header.next;
    } while (block != 0);

    if (--ordered_writer->spilled_parts == 0)
        ordered_writer->file_end = 0;
    return TRUE;
}

gboolean ordered_writer_end_part(OrderedWriter *ordered_writer, guint part, GError **error)
{
    waiting_part(ordered_writer, part)->ended = TRUE;
    for (;; ordered_writer->current++) {
        Part *first =
            g_hash_table_lookup(ordered_writer->waiting, GUINT_TO_POINTER(ordered_writer->current));
        if (!first)
            return TRUE;
        if (!release_memory(ordered_writer, first, error) ||
            (first->spilled && !release_spilled(ordered_writer, first, error)))
            return FALSE;

        gboolean ended = first->ended;
        g_hash_table_remove(ordered_writer->waiting, GUINT_TO_POINTER(ordered_writer->current));
        if (!ended)
            return TRUE;
    }
}

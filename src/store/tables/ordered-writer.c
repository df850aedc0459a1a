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
} PendingPart;

struct OrderedWriter {
    Output *output;
    guint current;
    GHashTable *waiting; /* PendingPart by number */
    size_t memory_left;

    int file; /* -1 until it is needed */
    off_t file_end;
    guint spilled_parts;
};

static void part_free(gpointer data)
{
    PendingPart *part = data;
    g_queue_clear_full(&part->memory, (GDestroyNotify)g_bytes_unref);
    g_free(part);
}

OrderedWriter *ordered_writer_new(Output *output, size_t memory_limit)
{
    OrderedWriter *writer = g_new(OrderedWriter, 1);
    *writer = (OrderedWriter){.output = output,
                              .waiting = g_hash_table_new_full(NULL, NULL, NULL, part_free),
                              .memory_left = memory_limit,
                              .file = -1};
    return writer;
}

void ordered_writer_free(OrderedWriter *writer)
{
    if (writer->file >= 0)
        close(writer->file);
    g_hash_table_unref(writer->waiting);
    g_free(writer);
}

static gboolean fail_with_errno(GError **error)
{
    return fail(error, FAILURE_FAILED,
                "cannot keep rows in a temporary file in %s: %s (TMPDIR chooses another folder)",
                g_get_tmp_dir(), g_strerror(errno));
}

/* The file loses its name at once, so that nothing is left behind however the program ends. */
static gboolean open_file(OrderedWriter *writer)
{
    g_autofree char *path = g_build_filename(g_get_tmp_dir(), "pendulum-XXXXXX", NULL);
    writer->file = g_mkstemp(path);
    return writer->file >= 0 && unlink(path) == 0;
}

static gboolean write_at(const OrderedWriter *writer, off_t offset, const void *bytes, size_t size)
{
    for (ssize_t done = 0, written; (size_t)done < size; done += written) {
        written = pwrite(writer->file, (const char *)bytes + done, size - done, offset + done);
        if (written < 0)
            return FALSE;
    }
    return TRUE;
}

static gboolean read_at(const OrderedWriter *writer, off_t offset, void *bytes, size_t size)
{
    errno = EIO; /* stands if the read is short */
    return pread(writer->file, bytes, size, offset) == (ssize_t)size;
}

static gboolean spill(OrderedWriter *writer, PendingPart *part, const void *bytes, size_t size)
{
    off_t block = writer->file_end;
    BlockHeader header = {.size = size};
    if ((writer->file < 0 && !open_file(writer)) ||
        !write_at(writer, block, &header, sizeof header) ||
        !write_at(writer, block + sizeof header, bytes, size))
        return FALSE;

    if (!part->spilled) {
        part->spilled = TRUE;
        part->first_block = block;
        writer->spilled_parts++;
    } else if (!write_at(writer, part->last_block + offsetof(BlockHeader, next), &block,
                         sizeof block)) {
        return FALSE;
    }
    part->last_block = block;
    writer->file_end += sizeof header + size;
    return TRUE;
}

static PendingPart *waiting_part(OrderedWriter *writer, guint number)
{
    PendingPart *part = g_hash_table_lookup(writer->waiting, GUINT_TO_POINTER(number));
    if (!part) {
        part = g_new0(PendingPart, 1);
        g_hash_table_insert(writer->waiting, GUINT_TO_POINTER(number), part);
    }
    return part;
}

gboolean ordered_writer_write(OrderedWriter *writer, guint part, const void *bytes, size_t size,
                              GError **error)
{
    if (part == writer->current)
        return output_write(writer->output, bytes, size, error);

    PendingPart *later = waiting_part(writer, part);
    if (later->spilled || size > writer->memory_left)
        return spill(writer, later, bytes, size) || fail_with_errno(error);
    g_queue_push_tail(&later->memory, g_bytes_new(bytes, size));
    writer->memory_left -= size;
    return TRUE;
}

static gboolean flush_memory(OrderedWriter *writer, PendingPart *part, GError **error)
{
    while (part->memory.head) {
        g_autoptr(GBytes) block = g_queue_pop_head(&part->memory);
        size_t size;
        const void *bytes = g_bytes_get_data(block, &size);
        writer->memory_left += size;
        if (!output_write(writer->output, bytes, size, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean flush_spilled(OrderedWriter *writer, const PendingPart *part, GError **error)
{
    off_t block = part->first_block;
    do {
        BlockHeader header;
        if (!read_at(writer, block, &header, sizeof header))
            return fail_with_errno(error);
        g_autofree char *bytes = g_malloc(header.size);
        if (!read_at(writer, block + sizeof header, bytes, header.size))
            return fail_with_errno(error);
        if (!output_write(writer->output, bytes, header.size, error))
            return FALSE;
        block = header.next;
    } while (block != 0);

    if (--writer->spilled_parts == 0)
        writer->file_end = 0;
    return TRUE;
}

gboolean ordered_writer_end_part(OrderedWriter *writer, guint part, GError **error)
{
    waiting_part(writer, part)->ended = TRUE;
    for (;; writer->current++) {
        PendingPart *first =
            g_hash_table_lookup(writer->waiting, GUINT_TO_POINTER(writer->current));
        if (!first)
            return TRUE;
        if (!flush_memory(writer, first, error) ||
            (first->spilled && !flush_spilled(writer, first, error)))
            return FALSE;

        gboolean ended = first->ended;
        g_hash_table_remove(writer->waiting, GUINT_TO_POINTER(writer->current));
        if (!ended)
            return TRUE;
    }
}

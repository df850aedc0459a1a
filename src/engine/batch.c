#include "engine/batch.h"

#include <math.h>

enum {
    /* Parts for each worker: enough that waiting for a slow one seldom leaves a worker idle. */
    ORDERED_WIDTH = 4
};

/* From its beginning until it is collected. */
typedef struct {
    Batch *batch;
    guint number;
    EngineJob *job; /* NULL once it has finished */
    gpointer data;  /* NULL while a Work has it */
    double progress;
    GList link;
} Part;

/* What the engine owns, since a worker may be in the middle of a part that has been dropped. */
typedef struct {
    const BatchKind *kind;
    gpointer data;
} Work;

struct _Batch {
    GObject parent_instance;
    Engine *engine;
    const BatchKind *kind;
    gpointer owner;
    EnginePriority priority;
    guint width;
    gboolean ordered;

    guint count, begun; /* of this round */
    guint rounds;       /* before it */
    GQueue parts;       /* by number */
    double done;        /* in parts */
    GError *error;
};

G_DEFINE_FINAL_TYPE(Batch, batch, G_TYPE_OBJECT)

static guint changed_signal, cancelled_signal;

static void part_free(Part *part)
{
    if (part->job)
        engine_job_cancel(part->job);
    if (part->data)
        part->batch->kind->free(part->data);
    g_free(part);
}

static void drop_parts(Batch *batch)
{
    while (batch->parts.head)
        part_free(g_queue_pop_head_link(&batch->parts)->data);
    batch->count = batch->begun = batch->rounds = 0;
    batch->done = 0;
}

/* Takes the error. */
static void stop_with_error(Batch *batch, GError *error)
{
    g_assert(error);
    drop_parts(batch);
    g_clear_error(&batch->error);
    batch->error = error;
}

static void set_part_progress(Part *part, double progress)
{
    part->batch->done += progress - part->progress;
    part->progress = progress;
}

static void begin_parts(Batch *batch);

/* The part leaves the batch first, which the owner is then free to stop or restart. */
static void collect_part(Batch *batch, Part *part)
{
    g_queue_unlink(&batch->parts, &part->link);
    GError *error = NULL;
    if (batch->kind->collect &&
        !batch->kind->collect(batch->owner, part->number, part->data, &error))
        stop_with_error(batch, error);
    part_free(part);
}

static void finish_part(Batch *batch, Part *part)
{
    g_assert(!part->job && part->data);
    set_part_progress(part, 1);
    if (!batch->ordered)
        collect_part(batch, part);
    while (batch->ordered && (part = g_queue_peek_head(&batch->parts)) && !part->job)
        collect_part(batch, part);
}

static gboolean work_slice(gpointer data)
{
    Work *work = data;
    return work->kind->work(work->data);
}

static void work_free(gpointer data)
{
    Work *work = data;
    if (work->data)
        work->kind->free(work->data);
    g_free(work);
}

static void on_report(gpointer data, gboolean finished, gpointer user_data)
{
    Work *work = data;
    Part *part = user_data;
    g_autoptr(Batch) batch = g_object_ref(part->batch);
    if (finished) {
        part->job = NULL;
        part->data = g_steal_pointer(&work->data);
        finish_part(batch, part);
    } else {
        if (batch->kind->progress)
            set_part_progress(part, batch->kind->progress(work->data));
        if (batch->kind->update)
            batch->kind->update(batch->owner, part->number, work->data);
    }
    begin_parts(batch);
}

static void on_delivery(const Delivery *delivery, gpointer user_data)
{
    Part *part = user_data;
    g_autoptr(Batch) batch = g_object_ref(part->batch);
    if (delivery->outcome != PENDULUM_RUNNING)
        part->job = NULL;

    GError *error = NULL;
    if (!batch->kind->receive(batch->owner, part->data, delivery, &error))
        stop_with_error(batch, error);
    else if (!part->job)
        finish_part(batch, part);
    else if (batch->kind->progress)
        set_part_progress(part, batch->kind->progress(part->data));
    begin_parts(batch);
}

static void submit_part(Batch *batch, guint number, gpointer data)
{
    const BatchKind *kind = batch->kind;
    Part *part = g_new(Part, 1);
    *part = (Part){.batch = batch, .number = number, .link.data = part};
    g_queue_push_tail_link(&batch->parts, &part->link);

    if (kind->describe_run) {
        EngineRun run = kind->describe_run(batch->owner, data);
        run.priority = batch->priority;
        run.handler = on_delivery;
        run.user_data = part;
        part->data = data;
        part->job = engine_submit_run(batch->engine, &run);
    } else {
        EngineTask task = {
            .slice = work_slice,
            .report = on_report,
            .data = g_memdup2(&(Work){kind, data}, sizeof(Work)),
            .free_data = work_free,
            .priority = batch->priority,
            .user_data = part,
            .quiet = !kind->progress && !kind->update,
        };
        part->job = engine_submit_task(batch->engine, &task);
    }
}

static gboolean has_part_to_begin(Batch *batch)
{
    if (batch->kind->next_round && batch->count > 0 && !batch_is_busy(batch)) {
        batch->count = batch->kind->next_round(batch->owner);
        batch->begun = 0;
        batch->done = 0;
        batch->rounds++;
    }
    return batch->begun < batch->count;
}

static void begin_parts(Batch *batch)
{
    while (batch->parts.length < batch->width && has_part_to_begin(batch)) {
        guint number = batch->begun++;
        GError *error = NULL;
        gpointer data = batch->kind->begin(batch->owner, number, &error);
        if (data)
            submit_part(batch, number, data);
        else if (error)
            stop_with_error(batch, error);
        else
            batch->done++;
    }
    g_signal_emit(batch, changed_signal, 0);
}

static void finalize(GObject *object)
{
    Batch *batch = ENGINE_BATCH(object);
    drop_parts(batch);
    g_clear_error(&batch->error);
    G_OBJECT_CLASS(batch_parent_class)->finalize(object);
}

static guint add_signal(const char *name)
{
    return g_signal_new(name, TYPE_BATCH, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void batch_class_init(BatchClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = add_signal("changed");
    cancelled_signal = add_signal("cancelled");
}

static void batch_init(Batch *batch)
{
}

Batch *batch_new(Engine *engine, const BatchKind *kind, gpointer owner, EnginePriority priority)
{
    g_assert(kind->begin && kind->free);
    g_assert(kind->work ? !kind->describe_run : kind->describe_run && kind->receive);
    Batch *batch = g_object_new(TYPE_BATCH, NULL);
    batch->engine = engine;
    batch->kind = kind;
    batch->owner = owner;
    batch->priority = priority;
    batch->width = engine_thread_count(engine);
    return batch;
}

void batch_set_width(Batch *batch, guint width)
{
    g_assert(width > 0);
    batch->width = width;
}

void batch_set_ordered(Batch *batch)
{
    g_assert(!batch_is_busy(batch));
    batch->ordered = TRUE;
    batch->width = ORDERED_WIDTH * engine_thread_count(batch->engine);
}

void batch_start(Batch *batch, guint parts)
{
    drop_parts(batch);
    g_clear_error(&batch->error);
    batch->count = parts;
    begin_parts(batch);
}

void batch_stop(Batch *batch)
{
    if (batch_is_busy(batch))
        batch_start(batch, 0);
}

void batch_cancel(Batch *batch)
{
    batch_stop(batch);
    g_signal_emit(batch, cancelled_signal, 0);
}

gboolean batch_is_busy(Batch *batch)
{
    return batch->parts.length > 0 || batch->begun < batch->count;
}

double batch_get_progress(Batch *batch)
{
    if (!batch_is_busy(batch))
        return 1;
    double fraction = CLAMP(batch->done / batch->count, 0, 1);
    /* The number of rounds is not known, so each takes a tenth of what is left. */
    return batch->kind->next_round ? 1 - pow(0.9, batch->rounds + fraction) : fraction;
}

gboolean batch_wait(Batch *batch, const Monitor *monitor, GError **error)
{
    while (batch_is_busy(batch)) {
        if (!monitor_progress(monitor, batch_get_progress(batch), error)) {
            batch_stop(batch);
            return FALSE;
        }
        g_main_context_iteration(g_main_context_get_thread_default(), TRUE);
    }
    if (batch->error)
        g_propagate_error(error, g_error_copy(batch->error));
    return !batch->error;
}

gboolean batch_run(const BatchKind *kind, gpointer owner, guint parts, guint threads,
                   const Monitor *monitor, GError **error)
{
    g_autoptr(Engine) engine = engine_new(threads);
    g_autoptr(Batch) batch = batch_new(engine, kind, owner, ENGINE_NORMAL);
    batch_set_ordered(batch);
    batch_start(batch, parts);
    return batch_wait(batch, monitor, error);
}

#include "app/ui/widgets/split.h"
#include "app/state/signals.h"

#include <math.h>

struct _DpSplit {
    AdwBin parent_instance;
    double share;
    int length; /* pixels, along the paned */
    gboolean allocating;
};

G_DEFINE_FINAL_TYPE(DpSplit, dp_split, ADW_TYPE_BIN)

static GParamSpec *share_property;

static GtkWidget *get_paned(gpointer self)
{
    return adw_bin_get_child(self);
}

/* Only the user's moves count: a small window squeezes the divider, but must not change it. */
static void on_divider_moved(DpSplit *self)
{
    if (self->allocating || self->length == 0)
        return;
    self->share =
        fmin((double)gtk_paned_get_position(GTK_PANED(get_paned(self))) / self->length, 1);
    g_object_notify_by_pspec(G_OBJECT(self), share_property);
}

static void on_child_set(DpSplit *self)
{
    if (!get_paned(self))
        return;
    /* Or the paned would scale the position once more when its size changes. */
    gtk_paned_set_resize_start_child(GTK_PANED(get_paned(self)), FALSE);
    dp_observe(get_paned(self), "notify::position", on_divider_moved, self);
}

static void measure(GtkWidget *widget, GtkOrientation orientation, int for_size, int *minimum,
                    int *natural, int *minimum_baseline, int *natural_baseline)
{
    gtk_widget_measure(get_paned(widget), orientation, -1, minimum, natural, NULL, NULL);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DpSplit *self = DP_SPLIT(widget);
    GtkWidget *paned = get_paned(self);
    GtkOrientation orientation = gtk_orientable_get_orientation(GTK_ORIENTABLE(paned));
    self->length = orientation == GTK_ORIENTATION_HORIZONTAL ? width : height;

    self->allocating = TRUE;
    gtk_paned_set_position(GTK_PANED(paned), (int)lround(self->share * self->length));
    gtk_widget_measure(paned, orientation, -1, NULL, NULL, NULL, NULL); /* GTK insists on it */
    gtk_widget_allocate(paned, width, height, baseline, NULL);
    self->allocating = FALSE;
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_double(value, DP_SPLIT(object)->share);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    DP_SPLIT(object)->share = g_value_get_double(value);
    gtk_widget_queue_allocate(GTK_WIDGET(object));
}

static void dp_split_class_init(DpSplitClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    GTK_WIDGET_CLASS(klass)->measure = measure;
    GTK_WIDGET_CLASS(klass)->size_allocate = size_allocate;

    share_property = g_param_spec_double("share", NULL, NULL, 0, 1, 0.5,
                                         G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS);
    g_object_class_install_property(object_class, 1, share_property);
}

static void dp_split_init(DpSplit *self)
{
    self->share = 0.5;
    gtk_widget_set_layout_manager(GTK_WIDGET(self), NULL);
    g_signal_connect(self, "notify::child", G_CALLBACK(on_child_set), NULL);
}

#include "app/ui/plot/plot-canvas.h"

#include "app/state/signals.h"
#include "app/ui/widgets/image-node.h"
#include "app/ui/widgets/rgba.h"
#include "engine/async-call.h"
#include "plot/axes.h"
#include "plot/pick.h"
#include "plot/rendering.h"

#include <adwaita.h>
#include <math.h>

/* Stretched or shrunk by more than this, an old picture shows nothing of the new view. */
static const double MOST_STRETCH = 32;
/* µs. While points pour in, a costly picture is followed by a pause, which leaves the processors to
 * the computing and the pendulums. */
static const gint64 CHEAP = 12000, LONGEST_PAUSE = 150000;
/* µs. For a short while after the user has acted, a frame waits for a cheap picture that is under
 * way, which would otherwise come a whole frame later. */
static const gint64 RESPONSE_TIME = 100000, LONGEST_WAIT = 10000;
static const gint64 LONGEST_HOLD = 80000; /* µs */
static const double PICK_REACH = 24;      /* logical pixels */

struct _DpPlotCanvas {
    GtkWidget parent_instance;
    PlotStyle style;

    Viewport viewport;
    Rendering *shown;
    GPtrArray *tiles; /* its GskRenderNode. GTK repaints only those that are replaced */
    AsyncCall *rendering, *picking;
    PlotCanvas canvas; /* of the latest picture to be begun */
    gboolean stale;
    gint64 acted_at;
    gboolean unseen; /* no frame has shown the latest picture yet */
    guint start_source;
    gint64 pause_until; /* 0 if the next picture must not wait */
    gint64 held_until;  /* 0 unless a better scene is expected */
    /* Counts the changes of subject: up to now, and up to the next picture and the shown one. */
    guint generation, rendering_generation, shown_generation;
};

G_DEFINE_FINAL_TYPE(DpPlotCanvas, dp_plot_canvas, GTK_TYPE_WIDGET)

static guint make_scene_signal, overlay_signal, picked_signal;

static gboolean is_dark(void)
{
    return adw_style_manager_get_dark(adw_style_manager_get_default());
}

const PlotTheme *dp_plot_get_theme(void)
{
    return plot_theme(is_dark());
}

static PlotCanvas measure_canvas(DpPlotCanvas *self)
{
    GtkWidget *widget = GTK_WIDGET(self);
    return (PlotCanvas){MAX(gtk_widget_get_width(widget), 1), MAX(gtk_widget_get_height(widget), 1),
                        gtk_widget_get_scale_factor(widget), self->style};
}

static void read_units(DpPlotCanvas *self, const char *key, GSettings *settings)
{
    self->style.si = g_settings_get_boolean(settings, key);
    dp_plot_canvas_invalidate_now(self);
}

void dp_plot_canvas_follow_units(DpPlotCanvas *self, GSettings *settings)
{
    dp_observe(settings, "changed::si-units", read_units, self);
    read_units(self, "si-units", settings);
}

PlotArea dp_plot_canvas_get_area(DpPlotCanvas *self)
{
    PlotCanvas canvas = measure_canvas(self);
    return axes_place(&canvas, &self->viewport, TRUE);
}

Scene *dp_plot_canvas_make_scene(DpPlotCanvas *self)
{
    Scene *scene = NULL;
    g_signal_emit(self, make_scene_signal, 0, &scene);
    if (!scene)
        scene = scene_new(&self->viewport, "", "");
    scene->viewport = self->viewport;
    scene->dark = is_dark();
    /* An empty title leaves room for the readout. */
    g_free(scene->title);
    scene->title = g_strdup("");
    return scene;
}

const Scene *dp_plot_canvas_get_drawn_scene(DpPlotCanvas *self)
{
    return self->shown ? self->shown->scene : NULL;
}

typedef struct {
    Scene *scene;
    PlotArea area;
    PlotPosition position;
    const SceneLayer *nearest;
} Pick;

static void free_pick(gpointer data)
{
    Pick *pick = data;
    scene_free(pick->scene);
    g_free(pick);
}

static void find_nearest(gpointer data)
{
    Pick *pick = data;
    pick->nearest = pick_nearest_layer(pick->scene, &pick->area, pick->position, PICK_REACH);
}

static void on_picked(gpointer data, gpointer user_data)
{
    const Pick *pick = data;
    DpPlotCanvas *self = user_data;
    self->picking = NULL;
    g_signal_emit(self, picked_signal, 0, pick->nearest ? pick->nearest->series : NULL);
}

void dp_plot_canvas_pick(DpPlotCanvas *self, PlotPosition position)
{
    g_clear_pointer(&self->picking, async_call_cancel);
    Pick *pick = g_new(Pick, 1);
    *pick = (Pick){dp_plot_canvas_make_scene(self), dp_plot_canvas_get_area(self), position};
    self->picking = async_call_start(&(AsyncWork){find_nearest, on_picked, pick, free_pick, self});
}

static void queue_rendering(DpPlotCanvas *self);

void dp_plot_canvas_invalidate(DpPlotCanvas *self)
{
    self->stale = TRUE;
    queue_rendering(self);
}

void dp_plot_canvas_invalidate_now(DpPlotCanvas *self)
{
    self->acted_at = g_get_monotonic_time();
    self->pause_until = 0;
    g_clear_handle_id(&self->start_source, g_source_remove);
    dp_plot_canvas_invalidate(self);
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

/* A picture that is due is not put off again, or a steady drag would show nothing. */
void dp_plot_canvas_hold(DpPlotCanvas *self)
{
    if (!self->stale)
        self->held_until = g_get_monotonic_time() + LONGEST_HOLD;
}

void dp_plot_canvas_release(DpPlotCanvas *self)
{
    if (self->held_until) {
        self->held_until = 0;
        g_clear_handle_id(&self->start_source, g_source_remove);
    }
    dp_plot_canvas_invalidate(self);
}

void dp_plot_canvas_reset(DpPlotCanvas *self)
{
    self->generation++;
    dp_plot_canvas_invalidate_now(self);
}

void dp_plot_canvas_set_viewport(DpPlotCanvas *self, const Viewport *viewport)
{
    self->viewport = *viewport;
    dp_plot_canvas_invalidate_now(self);
}

static void replace_tiles(DpPlotCanvas *self, Rendering *rendering)
{
    GPtrArray *tiles = g_ptr_array_new_with_free_func((GDestroyNotify)gsk_render_node_unref);
    for (guint i = 0; i < rendering->tiles->len; i++) {
        const RenderingTile *tile = &g_array_index(rendering->tiles, RenderingTile, i);
        g_ptr_array_add(tiles, tile->image ? dp_image_node_new(tile->image, tile->x, tile->y,
                                                               rendering->canvas.scale)
                                           : gsk_render_node_ref(self->tiles->pdata[i]));
    }
    g_ptr_array_unref(self->tiles);
    self->tiles = tiles;
}

static void on_rendered(gpointer data, gpointer user_data)
{
    Rendering *rendering = data;
    DpPlotCanvas *self = user_data;
    replace_tiles(self, rendering);
    g_clear_pointer(&self->shown, rendering_unref);
    self->shown = rendering_ref(rendering);
    self->shown_generation = self->rendering_generation;
    self->rendering = NULL;
    self->unseen = TRUE;
    gint64 pause = CLAMP(4 * (rendering->cost - CHEAP), 0, LONGEST_PAUSE);
    self->pause_until = self->pause_until ? g_get_monotonic_time() + pause : 0;
    gtk_widget_queue_draw(GTK_WIDGET(self));
}

static gboolean start_rendering(gpointer data)
{
    DpPlotCanvas *self = data;
    g_assert(!self->rendering); /* each builds on the tiles of the one before */
    self->start_source = 0;
    self->pause_until = g_get_monotonic_time();
    self->held_until = 0;
    self->stale = FALSE;
    self->rendering_generation = self->generation;
    self->canvas = measure_canvas(self);
    Rendering *rendering =
        rendering_new(dp_plot_canvas_make_scene(self), &self->canvas, self->shown);
    /* If the scene's maker has asked for another picture, that follows this one. */
    g_clear_handle_id(&self->start_source, g_source_remove);
    self->rendering =
        async_call_start(&(AsyncWork){(void (*)(gpointer))rendering_draw, on_rendered, rendering,
                                      (GDestroyNotify)rendering_unref, self});
    return G_SOURCE_REMOVE;
}

/* Once for a burst of changes, and never faster than frames show the pictures. */
static void queue_rendering(DpPlotCanvas *self)
{
    if (!self->stale || self->rendering || self->unseen || self->start_source ||
        !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    gint64 pause = MAX(MAX(self->pause_until, self->held_until) - g_get_monotonic_time(), 0);
    self->start_source = g_timeout_add(pause / G_TIME_SPAN_MILLISECOND, start_rendering, self);
}

static graphene_rect_t bounds_of(const PlotArea *area)
{
    return GRAPHENE_RECT_INIT(area->x, area->y, area->width, area->height);
}

/* Draws the inside of the old picture where it belongs in the new area, if that is of any use. */
static gboolean snapshot_rescaled(GtkSnapshot *snapshot, const Rendering *shown,
                                  const PlotArea *old, const PlotArea *area)
{
    const Viewport *view = &old->viewport;
    PlotPosition from = plot_area_project(area, (PendulumPoint){view->x_min, view->y_max});
    PlotPosition to = plot_area_project(area, (PendulumPoint){view->x_max, view->y_min});
    double x_stretch = (to.x - from.x) / old->width, y_stretch = (to.y - from.y) / old->height;
    graphene_rect_t bounds = bounds_of(area);
    graphene_rect_t moved = GRAPHENE_RECT_INIT(from.x, from.y, to.x - from.x, to.y - from.y);
    if (fmax(fabs(log(x_stretch)), fabs(log(y_stretch))) > log(MOST_STRETCH) ||
        !graphene_rect_intersection(&bounds, &moved, NULL))
        return FALSE;

    g_autoptr(cairo_t) cr = gtk_snapshot_append_cairo(snapshot, &bounds);
    plot_set_color(cr, plot_theme(shown->scene->dark)->paper, 1);
    cairo_paint(cr);
    cairo_rectangle(cr, from.x, from.y, to.x - from.x, to.y - from.y);
    cairo_translate(cr, from.x, from.y);
    cairo_scale(cr, x_stretch / old->scale, y_stretch / old->scale);
    cairo_set_source_surface(cr, shown->image, -old->x * old->scale, -old->y * old->scale);
    /* GTK's own filter would hold up the main loop. */
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_fill(cr);
    return TRUE;
}

/* Returns the area that is on the screen. */
static PlotArea snapshot_picture(DpPlotCanvas *self, GtkSnapshot *snapshot)
{
    const Rendering *shown = self->shown;
    GskRenderNode *picture =
        gsk_container_node_new((GskRenderNode **)self->tiles->pdata, self->tiles->len);
    gtk_snapshot_append_node(snapshot, picture);
    gsk_render_node_unref(picture);

    PlotArea old = picture_place(shown->scene, &shown->canvas), area = old;
    area.viewport = self->viewport;
    if (self->shown_generation != self->generation || viewport_equal(&old.viewport, &area.viewport))
        return old;
    return snapshot_rescaled(snapshot, shown, &old, &area) ? area : old;
}

/* Not for a new size: the scene's maker may then change other widgets, which must not happen while
 * GTK draws them. */
static void await_picture(DpPlotCanvas *self)
{
    PlotCanvas canvas = measure_canvas(self);
    if (g_get_monotonic_time() - self->acted_at > RESPONSE_TIME || !self->shown ||
        self->shown->cost > CHEAP || self->held_until || !plot_canvas_equal(&canvas, &self->canvas))
        return;
    if (self->stale && !self->rendering) {
        g_clear_handle_id(&self->start_source, g_source_remove);
        start_rendering(self);
    }
    if (self->rendering)
        async_call_wait(self->rendering, LONGEST_WAIT);
}

static void snapshot_canvas(GtkWidget *widget, GtkSnapshot *snapshot)
{
    DpPlotCanvas *self = DP_PLOT_CANVAS(widget);
    await_picture(self);
    self->unseen = FALSE;
    queue_rendering(self);

    PlotCanvas canvas = measure_canvas(self);
    GdkRGBA paper = dp_color_to_rgba(dp_plot_get_theme()->paper, 1);
    const Rendering *shown = self->tiles->len > 0 ? self->shown : NULL;
    if (!shown || shown->canvas.width < canvas.width || shown->canvas.height < canvas.height)
        gtk_snapshot_append_color(snapshot, &paper,
                                  &GRAPHENE_RECT_INIT(0, 0, canvas.width, canvas.height));
    if (!shown)
        return;

    PlotArea area = snapshot_picture(self, snapshot);
    if (self->shown_generation != self->generation)
        return;
    graphene_rect_t bounds = bounds_of(&area);
    gtk_snapshot_push_clip(snapshot, &bounds);
    g_signal_emit(self, overlay_signal, 0, snapshot, &area);
    gtk_snapshot_pop(snapshot);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    DpPlotCanvas *self = DP_PLOT_CANVAS(widget);
    PlotCanvas canvas = measure_canvas(self);
    if (!plot_canvas_equal(&canvas, &self->canvas))
        dp_plot_canvas_invalidate_now(self);
}

static void dispose(GObject *object)
{
    DpPlotCanvas *self = DP_PLOT_CANVAS(object);
    g_clear_handle_id(&self->start_source, g_source_remove);
    g_clear_pointer(&self->rendering, async_call_cancel);
    g_clear_pointer(&self->picking, async_call_cancel);
    g_clear_pointer(&self->shown, rendering_unref);
    g_clear_pointer(&self->tiles, g_ptr_array_unref);
    G_OBJECT_CLASS(dp_plot_canvas_parent_class)->dispose(object);
}

static void dp_plot_canvas_class_init(DpPlotCanvasClass *klass)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->dispose = dispose;
    widget->snapshot = snapshot_canvas;
    widget->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget, GTK_ACCESSIBLE_ROLE_IMG);

    make_scene_signal =
        g_signal_new("make-scene", DP_TYPE_PLOT_CANVAS, G_SIGNAL_RUN_LAST, 0,
                     g_signal_accumulator_first_wins, NULL, NULL, G_TYPE_POINTER, 0);
    overlay_signal = g_signal_new("overlay", DP_TYPE_PLOT_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 2, GTK_TYPE_SNAPSHOT, G_TYPE_POINTER);
    picked_signal = g_signal_new("picked", DP_TYPE_PLOT_CANVAS, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                 NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void dp_plot_canvas_init(DpPlotCanvas *self)
{
    self->viewport = (Viewport){-1, 1, -1, 1};
    self->tiles = g_ptr_array_new();
    gtk_widget_set_overflow(GTK_WIDGET(self), GTK_OVERFLOW_HIDDEN);
    dp_observe(adw_style_manager_get_default(), "notify::dark", dp_plot_canvas_invalidate, self);
    g_signal_connect_after(self, "map", G_CALLBACK(queue_rendering), NULL);
    g_signal_connect(self, "notify::scale-factor", G_CALLBACK(dp_plot_canvas_invalidate), NULL);
}

/* A dive from the whole of a map or a field into one view.
 *
 * A key picture is computed at every doubling of the magnification. A frame enlarges the key before
 * it, and fades the next one in over the middle. So the detail moves with the zoom, where a new
 * picture for every frame would seethe. */
#include "base/shared.h"
#include "plot/field-legend.h"
#include "plot/picture.h"
#include "tasks/backdrop.h"
#include "tasks/field/field.h"
#include "tasks/film/frames.h"

#include <glib/gi18n.h>

enum {
    SCALE_CELLS = 48, /* along each side of the fields that a colour scale is fitted to */
    PIXELS_PER_POINT = 4,
};

static const double FEATHER = 0.12;   /* the soft edge of a key, as a share of its side */
static const double FADE_SHARE = 0.6; /* of the way to a key, by which it has faded in */
static const double EASE_SHARE = 0.2; /* of the film, spent gathering speed and again losing it */

/* Reference-counted, and constant once it has its image. */
typedef struct {
    Viewport view;
    cairo_surface_t *image; /* all inside the axes, in device pixels */
} Key;

typedef struct {
    const FilmRun *run;
    Viewport from;
    FramePanel panel;
    FieldScale scale;
    int levels;     /* the number of the last key */
    Key **keys;     /* NULL for those that are not at hand */
    GArray *wanted; /* int: the keys that are being made */
} Dive;

typedef struct {
    FrameHeader header;
    FramePanel panel;
    Scene *scene;
    Key *outer, *inner; /* the second may be NULL */
    double opacity;     /* of the second */
} DiveFrame;

static void key_clear(gpointer key)
{
    SHARED_BEFORE_CLEAR(key);
    cairo_surface_destroy(((Key *)key)->image);
}

static void key_unref(Key *key)
{
    SHARED_BEFORE_RELEASE(key);
    g_atomic_rc_box_release_full(key, key_clear);
}

/* The path */

/* Widths shrink by equal factors, about the one place that both ends show at the same pixel. */
static void interpolate_axis(const double from[2], const double to[2], double share, double *min,
                             double *max)
{
    double first = from[1] - from[0], last = to[1] - to[0];
    double left = first - last > 1e-9 * first
                      ? last * (pow(first / last, 1 - share) - 1) / (first - last)
                      : 1 - share;
    *min = to[0] + left * (from[0] - to[0]);
    *max = to[1] + left * (from[1] - to[1]);
}

static Viewport view_at(const Dive *dive, double level)
{
    const Viewport *a = &dive->from, *b = &dive->run->spec->view;
    Viewport view;
    interpolate_axis((double[]){a->x_min, a->x_max}, (double[]){b->x_min, b->x_max},
                     level / dive->levels, &view.x_min, &view.x_max);
    interpolate_axis((double[]){a->y_min, a->y_max}, (double[]){b->y_min, b->y_max},
                     level / dive->levels, &view.y_min, &view.y_max);
    return view;
}

static double larger_magnification(const Viewport *from, const Viewport *view)
{
    return fmax((from->x_max - from->x_min) / (view->x_max - view->x_min),
                (from->y_max - from->y_min) / (view->y_max - view->y_min));
}

/* The speed rises evenly, holds, and falls evenly. */
static double level_of_frame(const Dive *dive, guint frame)
{
    guint last = film_spec_count_frames(dive->run->spec) - 1;
    double time = last > 0 ? (double)frame / last : 1, near_end = fmin(time, 1 - time);
    double way =
        near_end < EASE_SHARE ? near_end * near_end / (2 * EASE_SHARE) : near_end - EASE_SHARE / 2;
    way /= 1 - EASE_SHARE;
    return dive->levels * (time < 0.5 ? way : 1 - way);
}

static Scene *create_scene(const Dive *dive, const Viewport *view)
{
    const FilmSpec *spec = dive->run->spec;
    Scene *scene = field_plane_create_scene(&spec->plane, view);
    frame_adopt_scene(spec, scene);
    if (spec->kind == FILM_FIELD_DIVE)
        field_legend_add_to_scene(&dive->scale, scene);
    return scene;
}

static PlotArea get_area(const Dive *dive)
{
    g_autoptr(Scene) scene = create_scene(dive, &dive->from);
    return picture_place(scene, &dive->panel.canvas);
}

/* Key pictures */

static int count_pixels(double length, const PlotArea *area)
{
    return (int)lround(length * area->scale);
}

static void add_key(Dive *dive, int level, const Scene *scene)
{
    PlotArea area = picture_place(scene, &dive->panel.canvas);
    Key *key = dive->keys[level] = g_atomic_rc_box_new(Key);
    *key = (Key){scene->viewport,
                 cairo_image_surface_create(CAIRO_FORMAT_RGB24, count_pixels(area.width, &area),
                                            count_pixels(area.height, &area))};
    g_autoptr(cairo_t) cr = cairo_create(key->image);
    cairo_scale(cr, area.scale, area.scale);
    cairo_translate(cr, -area.x, -area.y);
    frame_paint_scene(cr, scene, &dive->panel.canvas);
}

static gpointer begin_backdrop(gpointer owner, guint part, GError **error)
{
    const Dive *dive = owner;
    const FieldPlane *plane = &dive->run->spec->plane;
    Viewport view = view_at(dive, g_array_index(dive->wanted, int, part));
    MapPart map_part = map_part_of_view(&plane->model, plane->energy, &view, TRUE);
    PlotArea area = get_area(dive);
    double points = area.width * area.height * area.scale * area.scale / PIXELS_PER_POINT;
    return backdrop_new(&map_part, (size_t)CLAMP(points, 10000, BACKDROP_PICTURE_POINTS));
}

static gboolean collect_backdrop(gpointer owner, guint part, gpointer backdrop, GError **error)
{
    Dive *dive = owner;
    int level = g_array_index(dive->wanted, int, part);
    Viewport view = view_at(dive, level);
    g_autoptr(Scene) scene = create_scene(dive, &view);
    backdrop_layer_lay_in_figure(backdrop_get_layer(backdrop), scene);
    add_key(dive, level, scene);
    return TRUE;
}

BATCH_DEFINE_SLICED(backdrop)

static gboolean make_map_keys(Dive *dive, GError **error)
{
    static const BatchKind KIND = {begin_backdrop, BATCH_SLICED(backdrop), collect_backdrop};
    g_autoptr(Batch) batch = batch_new(dive->run->engine, &KIND, dive, ENGINE_NORMAL);
    batch_start(batch, dive->wanted->len);
    return batch_wait(batch, dive->run->monitor, error);
}

static void ignore_change(gpointer unused)
{
}

static gboolean compute_field(const Dive *dive, const Viewport *view, int width, int height,
                              FieldImage *image, GError **error)
{
    Field field = {.changed = ignore_change};
    g_autoptr(Batch) batch = batch_new(dive->run->engine, &FIELD_BATCH, &field, ENGINE_NORMAL);
    field_show(&field, batch, &dive->run->spec->plane, view, width, height);
    gboolean done = batch_wait(batch, dive->run->monitor, error);
    if (done)
        *image = field_copy_image(&field);
    field_clear(&field);
    return done;
}

static gboolean make_field_keys(Dive *dive, GError **error)
{
    PlotArea area = get_area(dive);
    for (guint i = 0; i < dive->wanted->len; i++) {
        int level = g_array_index(dive->wanted, int, i);
        Viewport view = view_at(dive, level);
        FieldImage image;
        if (!compute_field(dive, &view, count_pixels(area.width, &area),
                           count_pixels(area.height, &area), &image, error))
            return FALSE;
        image.scale = dive->scale;
        image.beneath_points = FALSE;
        g_autoptr(Scene) scene = create_scene(dive, &view);
        field_image_add_to_scene(&image, scene);
        add_key(dive, level, scene);
    }
    return TRUE;
}

/* One scale spans both ends of the dive, so that a colour keeps its meaning. */
static gboolean fit_scale(Dive *dive, GError **error)
{
    const Viewport *views[] = {&dive->from, &dive->run->spec->view};
    dive->scale = (FieldScale){dive->run->spec->plane.quantity, INFINITY, 0};
    for (size_t i = 0; i < G_N_ELEMENTS(views); i++) {
        FieldImage image;
        if (!compute_field(dive, views[i], SCALE_CELLS, SCALE_CELLS, &image, error))
            return FALSE;
        dive->scale.low = fmin(dive->scale.low, image.scale.low);
        dive->scale.high = fmax(dive->scale.high, image.scale.high);
        image.free_source(image.source);
    }
    return TRUE;
}

/* Frames */

static cairo_rectangle_t place_key(const Key *key, const PlotArea *area)
{
    PlotPosition from = plot_area_project(area, (PendulumPoint){key->view.x_min, key->view.y_max});
    PlotPosition to = plot_area_project(area, (PendulumPoint){key->view.x_max, key->view.y_min});
    return (cairo_rectangle_t){from.x, from.y, to.x - from.x, to.y - from.y};
}

static void set_source(cairo_t *cr, const Key *key, const PlotArea *area)
{
    g_autoptr(cairo_surface_t) image = frame_copy_image(key->image);
    cairo_rectangle_t place = place_key(key, area);
    cairo_matrix_t before;
    cairo_get_matrix(cr, &before);
    cairo_translate(cr, place.x, place.y);
    cairo_scale(cr, place.width / cairo_image_surface_get_width(image),
                place.height / cairo_image_surface_get_height(image));
    cairo_set_source_surface(cr, image, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_BILINEAR);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_set_matrix(cr, &before);
}

/* For each of `count` pixels, how much of a key from `start` to `end` shows. An edge is no softer
 * than it is far from the frame's, so the key is whole when it fills the frame. */
static float *feather(int count, double start, double end)
{
    float *weights = g_new(float, count);
    double most = FEATHER * (end - start);
    for (int i = 0; i < count; i++) {
        double inside = fmin((i + 0.5 - start) / CLAMP(start, 0.1, most),
                             (end - i - 0.5) / CLAMP(count - end, 0.1, most));
        weights[i] = (float)CLAMP(inside, 0, 1);
    }
    return weights;
}

static cairo_surface_t *create_mask(const DiveFrame *frame, const PlotArea *area)
{
    int width = count_pixels(area->width, area), height = count_pixels(area->height, area);
    cairo_rectangle_t place = place_key(frame->inner, area);
    double left = (place.x - area->x) * area->scale, top = (place.y - area->y) * area->scale;
    g_autofree float *across = feather(width, left, left + place.width * area->scale);
    g_autofree float *down = feather(height, top, top + place.height * area->scale);

    cairo_surface_t *mask = cairo_image_surface_create(CAIRO_FORMAT_A8, width, height);
    guint8 *row = cairo_image_surface_get_data(mask);
    for (int y = 0; row && y < height; y++, row += cairo_image_surface_get_stride(mask)) {
        for (int x = 0; x < width; x++)
            row[x] = (guint8)(255 * frame->opacity * down[y] * across[x]);
    }
    cairo_surface_mark_dirty(mask);
    return mask;
}

static void draw_keys(cairo_t *cr, const PlotArea *area, const PlotTheme *theme, gconstpointer data)
{
    const DiveFrame *frame = data;
    set_source(cr, frame->outer, area);
    cairo_paint(cr);
    if (!frame->inner)
        return;
    g_autoptr(cairo_surface_t) mask = create_mask(frame, area);
    set_source(cr, frame->inner, area);
    cairo_translate(cr, area->x, area->y);
    cairo_scale(cr, 1 / area->scale, 1 / area->scale);
    cairo_mask_surface(cr, mask, 0, 0);
}

static void paint(gpointer data, cairo_t *cr, const PlotTheme *theme)
{
    DiveFrame *frame = data;
    frame_paint_panel(cr, frame->scene, &frame->panel);
    frame_header_paint(&frame->header, cr, theme);
}

static char *make_title(const FilmSpec *spec)
{
    const char *subject = spec->kind == FILM_MAP_DIVE               ? _("Poincaré section")
                          : spec->plane.quantity == FIELD_FLIP_TIME ? _("Time to the first flip")
                                                                    : _("Lyapunov exponent");
    return spec->plane.energy > 0
               ? g_strdup_printf(_("%s at E = %.6g"), subject, spec->plane.energy)
               : g_strdup(subject);
}

static gpointer begin_frame(gpointer owner, guint number, GError **error)
{
    const Dive *dive = owner;
    double level = level_of_frame(dive, number), past = level - floor(level);
    Viewport view = view_at(dive, level);
    g_autofree char *title = make_title(dive->run->spec);
    DiveFrame *frame = g_new(DiveFrame, 1);
    *frame = (DiveFrame){
        frame_header_new(dive->run->spec, title),
        dive->panel,
        create_scene(dive, &view),
        g_atomic_rc_box_acquire(dive->keys[(int)level]),
        past > 0 ? g_atomic_rc_box_acquire(dive->keys[(int)level + 1]) : NULL,
        fmin(past / FADE_SHARE, 1),
    };
    double zoom = viewport_magnification(&view, &dive->from);
    g_snprintf(frame->header.reading, sizeof frame->header.reading, "× %.*f", zoom < 10, zoom);
    scene_add_drawing(frame->scene, &(SceneDrawing){draw_keys, frame});
    return frame;
}

static void frame_free(gpointer data)
{
    DiveFrame *frame = data;
    g_free(frame->header.title);
    scene_free(frame->scene);
    key_unref(frame->outer);
    g_clear_pointer(&frame->inner, key_unref);
    g_free(frame);
}

/* The dive */

/* Lists about as many missing keys as there are workers, and returns the first frame that they do
 * not serve. */
static guint plan_keys(Dive *dive, guint frame)
{
    g_array_set_size(dive->wanted, 0);
    int listed = -1;
    for (; frame < dive->run->end; frame++) {
        double level = level_of_frame(dive, frame);
        int inner = (int)ceil(level);
        if (inner > listed && dive->wanted->len >= engine_thread_count(dive->run->engine))
            break;
        for (int key = MAX((int)level, listed + 1); key <= inner; key++) {
            if (!dive->keys[key])
                g_array_append_val(dive->wanted, key);
        }
        listed = inner;
    }
    return frame;
}

static void drop_keys_before(Dive *dive, int level)
{
    for (int i = 0; i < level; i++)
        g_clear_pointer(&dive->keys[i], key_unref);
}

/* Both axes of releases are angles, so their plot takes the shape of the view, and the dive begins
 * with that shape too. */
static void keep_shape(Dive *dive)
{
    const Viewport *view = &dive->run->spec->view;
    Viewport *from = &dive->from;
    PlotArea area = get_area(dive);
    double shape = CLAMP((view->x_max - view->x_min) / (view->y_max - view->y_min), 0.5, 3);
    double spare_x = fmax(area.width - area.height * shape, 0);
    double spare_y = fmax(area.height - area.width / shape, 0);
    const PlotCanvas *canvas = &dive->panel.canvas;
    dive->panel = frame_panel_cut(&dive->panel, spare_x / 2, spare_y / 2, canvas->width - spare_x,
                                  canvas->height - spare_y);

    double width = from->x_max - from->x_min, height = from->y_max - from->y_min;
    double x = fmax(height * shape - width, 0) / 2, y = fmax(width / shape - height, 0) / 2;
    *from = (Viewport){from->x_min - x, from->x_max + x, from->y_min - y, from->y_max + y};
}

gboolean dive_film_render(const FilmRun *run, GError **error)
{
    static const FrameKind KIND = {begin_frame, NULL, paint, frame_free};
    const FilmSpec *spec = run->spec;
    Viewport whole = field_plane_whole(&spec->plane), view = spec->view;
    g_autoptr(GArray) wanted = g_array_new(FALSE, FALSE, sizeof(int));
    Dive dive = {run,
                 {fmin(whole.x_min, view.x_min), fmax(whole.x_max, view.x_max),
                  fmin(whole.y_min, view.y_min), fmax(whole.y_max, view.y_max)},
                 frame_get_panel(spec, TRUE),
                 .wanted = wanted};
    if (spec->plane.energy == 0)
        keep_shape(&dive);
    dive.levels = (int)fmax(ceil(log2(larger_magnification(&dive.from, &view))), 1);
    dive.keys = g_new0(Key *, dive.levels + 1);

    gboolean is_map = spec->kind == FILM_MAP_DIVE, done = is_map || fit_scale(&dive, error);
    for (guint first = run->first, end; done && first < run->end; first = end) {
        drop_keys_before(&dive, (int)level_of_frame(&dive, first));
        end = plan_keys(&dive, first);
        done = (is_map ? make_map_keys : make_field_keys)(&dive, error) &&
               frames_render(run, &KIND, &dive, first, end, error);
    }
    drop_keys_before(&dive, dive.levels + 1);
    g_free(dive.keys);
    return done;
}

#include "app/ui/gl/axes-box.h"

#include "plot/theme.h"
#include "plot/ticks.h"

#include <math.h>

/* Half the box's size along each axis, in units of the scene. */
static const double HALF_SIZE[3] = {1.3, 1, 1};
/* Pixels. */
static const float TICK_LENGTH = 5, LABEL_GAP = 9, NAME_GAP = 46, LABEL_PITCH = 52;
static const float LABEL_SIZE = 11, NAME_SIZE = 15;
/* An axis that looks shorter points at the viewer, and goes without labels. */
static const float SHORTEST_AXIS = 40;

Camera axes_box_home_camera(void)
{
    return (Camera){{0, 0, -0.17F}, camera_distance_to_fit(1.86F), .yaw = 0.55F, .pitch = 0.33F};
}

graphene_point3d_t axes_box_place(const AxesBox *box, const double values[3])
{
    return (graphene_point3d_t){(float)(values[0] / box->extents[0] * HALF_SIZE[0]),
                                (float)(-values[2] / box->extents[2] * HALF_SIZE[2]),
                                (float)(values[1] / box->extents[1] * HALF_SIZE[1])};
}

double axes_box_far_wall(const AxesBox *box, const Painter *painter, int axis)
{
    graphene_point3d_t eye = camera_eye(painter_get_camera(painter));
    const float along[] = {eye.x, eye.z, -eye.y};
    return -copysign(box->extents[axis], along[axis]);
}

/* A line along `axis`, by its values on the next axis and on the one after. */
typedef struct {
    int axis;
    double next, last;
} BoxLine;

static graphene_point3d_t point_on(const AxesBox *box, BoxLine line, double value)
{
    double values[3];
    values[line.axis] = value;
    values[(line.axis + 1) % 3] = line.next;
    values[(line.axis + 2) % 3] = line.last;
    return axes_box_place(box, values);
}

static void add_line(GArray *lines, const AxesBox *box, BoxLine line, Color color)
{
    double extent = box->extents[line.axis];
    const PointVertex ends[] = {{point_on(box, line, -extent), color},
                                {point_on(box, line, extent), color}};
    g_array_append_vals(lines, ends, 2);
}

typedef struct {
    const AxesBox *box;
    Painter *painter;
    double walls[3];
    Color ink;
    GArray *grid, *edges; /* PointVertex, in pairs */
} Drawing;

static gboolean project(const Drawing *self, graphene_point3d_t point, graphene_point_t *pixel)
{
    return camera_project(painter_get_camera(self->painter), painter_get_view(self->painter), point,
                          pixel);
}

/* Of the two edges along an axis where a far wall ends, the one that looks lower or further left.
 */
static BoxLine outer_edge(const Drawing *self, int axis)
{
    double next = self->walls[(axis + 1) % 3];
    double last = self->walls[(axis + 2) % 3];
    const BoxLine edges[] = {{axis, next, -last}, {axis, -next, last}};
    graphene_point_t middles[2] = {0};
    for (int i = 0; i < 2; i++)
        project(self, point_on(self->box, edges[i], 0), &middles[i]);
    gboolean first = axis == 1 ? middles[0].x < middles[1].x : middles[0].y > middles[1].y;
    return edges[first ? 0 : 1];
}

/* How an edge lies in the picture. */
typedef struct {
    float length; /* 0 if it is out of sight */
    graphene_point_t outwards;
} ProjectedEdge;

static ProjectedEdge project_edge(const Drawing *self, BoxLine edge)
{
    double extent = self->box->extents[edge.axis];
    graphene_point_t from, to, centre;
    if (!project(self, point_on(self->box, edge, -extent), &from) ||
        !project(self, point_on(self->box, edge, extent), &to) ||
        !project(self, (graphene_point3d_t){0}, &centre))
        return (ProjectedEdge){0};
    float length = fmaxf(1, graphene_point_distance(&from, &to, NULL, NULL));
    graphene_point_t across = {(from.y - to.y) / length, (to.x - from.x) / length};
    float side = copysignf(1, across.x * (from.x - centre.x) + across.y * (from.y - centre.y));
    return (ProjectedEdge){length, {side * across.x, side * across.y}};
}

static graphene_point_t pushed(graphene_point_t pixel, graphene_point_t direction, float length)
{
    return (graphene_point_t){pixel.x + length * direction.x, pixel.y + length * direction.y};
}

static void add_tick(Drawing *self, graphene_point3d_t foot, graphene_point_t outwards,
                     const char *label)
{
    graphene_point_t pixel = {0};
    project(self, foot, &pixel);
    graphene_point3d_t tip =
        camera_unproject(painter_get_camera(self->painter), painter_get_view(self->painter),
                         pushed(pixel, outwards, TICK_LENGTH), foot);
    const PointVertex ends[] = {{foot, self->ink}, {tip, self->ink}};
    g_array_append_vals(self->edges, ends, 2);
    painter_label(self->painter, label, pushed(pixel, outwards, LABEL_GAP), outwards, LABEL_SIZE);
}

static void add_name(Drawing *self, BoxLine edge, graphene_point_t outwards, const Ticks *ticks)
{
    g_autofree char *caption = ticks_caption(ticks, self->box->names[edge.axis], NULL);
    graphene_point_t middle = {0};
    project(self, point_on(self->box, edge, 0), &middle);
    float gap = NAME_GAP * (0.6F + 0.4F * fabsf(outwards.x));
    painter_label(self->painter, caption, pushed(middle, outwards, gap), outwards, NAME_SIZE);
}

static void add_axis(Drawing *self, int axis)
{
    const AxesBox *box = self->box;
    int next = (axis + 1) % 3;
    int last = (axis + 2) % 3;
    BoxLine edge = outer_edge(self, axis);
    ProjectedEdge projected = project_edge(self, edge);
    gboolean labelled = projected.length >= SHORTEST_AXIS;
    Ticks ticks = ticks_linear(-box->extents[axis], box->extents[axis],
                               (int)CLAMP(projected.length / LABEL_PITCH, 3, 8));

    add_line(self->edges, box, edge, self->ink);
    add_line(self->grid, box, (BoxLine){axis, -edge.next, -edge.last}, self->ink);
    add_line(self->grid, box, (BoxLine){axis, self->walls[next], self->walls[last]}, self->ink);
    for (const Tick *tick = ticks.items; tick < ticks.items + ticks.count; tick++) {
        if (!*tick->label)
            continue;
        add_line(self->grid, box, (BoxLine){next, self->walls[last], tick->value}, self->ink);
        add_line(self->grid, box, (BoxLine){last, tick->value, self->walls[next]}, self->ink);
        if (labelled)
            add_tick(self, point_on(box, edge, tick->value), projected.outwards, tick->label);
    }
    if (labelled)
        add_name(self, edge, projected.outwards, &ticks);
}

void axes_box_paint(const AxesBox *box, Painter *painter)
{
    g_autoptr(GArray) grid = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    Drawing drawing = {box, painter, {0}, plot_theme(painter_is_dark(painter))->frame, grid, edges};
    for (int axis = 0; axis < 3; axis++)
        drawing.walls[axis] = axes_box_far_wall(box, painter, axis);
    for (int axis = 0; axis < 3; axis++)
        add_axis(&drawing, axis);
    painter_hairlines(painter, grid, 0.25F);
    painter_hairlines(painter, edges, 1);
}

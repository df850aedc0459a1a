#include "app/ui/views/shell.h"
#include "app/ui/views/coordinate-box.h"

#include <math.h>

enum {
    RINGS = 49, /* at one angle each */
    TURNS = 49, /* round a ring, whose last point is its first */
    WIRE_SPACING = 6,
    WIRE_COLOR = 0x7F93AD,
};

static const Material GLASS_ON_LIGHT = {0x8FB0DA, .translucency = 0.9F},
                      GLASS_ON_DARK = {0x7F9CC4, .translucency = 0.92F};

typedef struct {
    const Model *model;
    double energy;
    const AxesBox *box;
} Shape;

/* Rings crowd towards the tips, where the surface bends most. */
static graphene_point3d_t place(const Shape *shape, double ring, double turn)
{
    double values[3];
    shell_point(shape->model, shape->energy,
                -shape->box->extents[0] * cos(G_PI * ring / (RINGS - 1)),
                2 * G_PI * turn / (TURNS - 1), values);
    return axes_box_place(shape->box, values);
}

static graphene_vec3_t chord(graphene_point3d_t from, graphene_point3d_t to)
{
    graphene_vec3_t direction;
    graphene_vec3_init(&direction, to.x - from.x, to.y - from.y, to.z - from.z);
    graphene_vec3_scale(&direction, 1000, &direction); /* graphene takes tiny vectors for zero */
    return direction;
}

static MeshVertex vertex_at(const Shape *shape, int ring, int turn)
{
    /* A tip has no tangents of its own. */
    double near = CLAMP(ring, 0.4, RINGS - 1.4);
    graphene_vec3_t round = chord(place(shape, near, turn - 0.3), place(shape, near, turn + 0.3));
    graphene_vec3_t along = chord(place(shape, near - 0.3, turn), place(shape, near + 0.3, turn));
    graphene_vec3_t normal;
    graphene_vec3_cross(&round, &along, &normal);
    graphene_vec3_normalize(&normal, &normal);
    MeshVertex vertex = {place(shape, ring, turn)};
    graphene_point3d_init_from_vec3(&vertex.normal, &normal);
    return vertex;
}

static void add_wire(Shell *self, const MeshVertex *from, const MeshVertex *to)
{
    const PointVertex ends[] = {{from->position, WIRE_COLOR}, {to->position, WIRE_COLOR}};
    g_array_append_vals(self->wires, ends, 2);
}

Shell *shell_new(const Model *model, double energy)
{
    Shell *self = g_new0(Shell, 1);
    self->box = dp_coordinate_box(shell_coordinates(model), model, energy);
    self->wires = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    if (energy == 0)
        return self;

    const Shape shape = {model, energy, &self->box};
    g_autofree MeshVertex *vertices = g_new(MeshVertex, RINGS * TURNS);
    for (int ring = 0; ring < RINGS; ring++)
        for (int turn = 0; turn < TURNS; turn++) {
            MeshVertex *vertex = &vertices[ring * TURNS + turn];
            *vertex = vertex_at(&shape, ring, turn);
            if (turn > 0 && ring % WIRE_SPACING == 0)
                add_wire(self, vertex - 1, vertex);
            /* The outline of the map, where the half that crosses the section ends. */
            if (ring > 0 && (turn == 0 || turn == TURNS / 2))
                add_wire(self, vertex - TURNS, vertex);
        }
    self->surface = mesh_new_grid(vertices, RINGS, TURNS);
    return self;
}

void shell_free(Shell *self)
{
    g_clear_pointer(&self->surface, mesh_unref);
    g_array_unref(self->wires);
    g_free(self);
}

void shell_paint(const Shell *self, Painter *painter)
{
    axes_box_paint(&self->box, painter);
    if (!self->surface)
        return;
    graphene_matrix_t in_place;
    graphene_matrix_init_identity(&in_place);
    painter_solid(painter, self->surface, &in_place,
                  painter_is_dark(painter) ? &GLASS_ON_DARK : &GLASS_ON_LIGHT);
    painter_hairlines(painter, self->wires, 0.35F);
}

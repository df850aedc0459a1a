#include "app/ui/gl/mesh.h"

#include <math.h>

static const float FINE_TOLERANCE = 0.0003F;

/* A place on the outline that a lathe turns, and the angle of its normal above the horizontal. */
typedef struct {
    float radius, z, slope;
} OutlinePoint;

static void add_triangle(Mesh *mesh, guint a, guint b, guint c)
{
    /* Rows that shrink to a pole, and sides of no length, would leave triangles of no area. */
    const guint corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        if (graphene_point3d_near(&mesh->vertices[corners[i]].position,
                                  &mesh->vertices[corners[(i + 1) % 3]].position, 1e-6F))
            return;
    for (int i = 0; i < 3; i++)
        mesh->indices[mesh->index_count++] = corners[i];
}

Mesh *mesh_new_grid(const MeshVertex *vertices, guint rows, guint columns)
{
    Mesh *mesh = g_rc_box_new0(Mesh);
    mesh->vertex_count = rows * columns;
    mesh->vertices = g_memdup2(vertices, mesh->vertex_count * sizeof *vertices);
    mesh->indices = g_new(guint32, (gsize)6 * mesh->vertex_count);
    for (guint row = 0; row + 1 < rows; row++)
        for (guint column = 0; column + 1 < columns; column++) {
            guint below = row * columns + column;
            guint above = below + columns;
            add_triangle(mesh, below, below + 1, above + 1);
            add_triangle(mesh, below, above + 1, above);
        }
    return mesh;
}

/* A chord over the angle α lies r α² / 8 inside its arc. */
static int facets_per_quarter(float radius, float tolerance)
{
    return MAX(1, (int)ceilf((float)G_PI_2 * sqrtf(radius / (8 * tolerance))));
}

/* Turns an outline about z, with the four quarters drawn apart by ±`x` and ±`y`. */
static Mesh *turn(const OutlinePoint *outline, guint count, int facets, float x, float y)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(MeshVertex));
    for (const OutlinePoint *at = outline; at < outline + count; at++)
        for (int column = 0; column <= 4 * (facets + 1); column++) {
            int quarter = column / (facets + 1) % 4;
            int facet = quarter * facets + column % (facets + 1);
            float angle = (float)G_PI_2 * (float)facet / (float)facets;
            float level = cosf(at->slope);
            MeshVertex vertex = {{at->radius * cosf(angle), at->radius * sinf(angle), at->z},
                                 {level * cosf(angle), level * sinf(angle), sinf(at->slope)}};
            /* The stations on the axis stay there, and so close the two faces. */
            if (at->radius > 0) {
                vertex.position.x += quarter == 0 || quarter == 3 ? x : -x;
                vertex.position.y += quarter < 2 ? y : -y;
            }
            g_array_append_val(vertices, vertex);
        }
    return mesh_new_grid(&g_array_index(vertices, MeshVertex, 0), count, vertices->len / count);
}

static Mesh *cut_box(float x, float y, float z, float corner, float bevel, float tolerance)
{
    int facets = facets_per_quarter(bevel, tolerance);
    g_autofree OutlinePoint *outline = g_new(OutlinePoint, 2 * facets + 4);
    guint count = 0;
    outline[count++] = (OutlinePoint){0, -z / 2, -(float)G_PI_2};
    for (int half = 0; half < 2; half++)
        for (int i = 0; i <= facets; i++) {
            float slope = (float)G_PI_2 * ((float)(half - 1) + (float)i / (float)facets);
            float centre = half ? z / 2 - bevel : bevel - z / 2;
            float radius = fmaxf(corner - bevel + bevel * cosf(slope), FLT_MIN);
            outline[count++] = (OutlinePoint){radius, centre + bevel * sinf(slope), slope};
        }
    outline[count++] = (OutlinePoint){0, z / 2, (float)G_PI_2};
    return turn(outline, count, facets_per_quarter(corner, tolerance), x / 2 - corner,
                y / 2 - corner);
}

Mesh *mesh_new_box(float x, float y, float z, float corner, float bevel)
{
    Mesh *mesh = cut_box(x, y, z, corner, bevel, FINE_TOLERANCE);
    mesh->coarse = cut_box(x, y, z, corner, bevel > 2 * MESH_COARSE_TOLERANCE ? bevel : 0,
                           MESH_COARSE_TOLERANCE);
    return mesh;
}

Mesh *mesh_new_cylinder(float radius, float length, float bevel)
{
    return mesh_new_box(2 * radius, 2 * radius, length, radius, bevel);
}

Mesh *mesh_new_sphere(float radius)
{
    return mesh_new_cylinder(radius, 2 * radius, radius);
}

Mesh *mesh_new_disc(float radius)
{
    const OutlinePoint outline[] = {{radius, 0, (float)G_PI_2}, {0, 0, (float)G_PI_2}};
    return turn(outline, G_N_ELEMENTS(outline), facets_per_quarter(radius, FINE_TOLERANCE), 0, 0);
}

Mesh *mesh_ref(Mesh *mesh)
{
    return g_rc_box_acquire(mesh);
}

static void clear(gpointer data)
{
    Mesh *mesh = data;
    g_free(mesh->vertices);
    g_free(mesh->indices);
    g_clear_pointer(&mesh->coarse, mesh_unref);
}

void mesh_unref(Mesh *mesh)
{
    g_rc_box_release_full(mesh, clear);
}

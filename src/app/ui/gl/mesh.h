/* The surface of a solid, as triangles. A mesh never changes and needs no OpenGL context.
 *
 * The ready-made shapes are centred on the origin, about the z axis. They are cut finely enough to
 * look smooth in a scene a few units across, so make them at their real size. */
#pragma once

#include <glib.h>
#include <graphene.h>

typedef struct {
    graphene_point3d_t position, normal;
} MeshVertex;

typedef struct Mesh {
    MeshVertex *vertices;
    guint32 *indices; /* three for each triangle, anticlockwise from outside */
    guint vertex_count, index_count;
    struct Mesh *coarse; /* with fewer triangles, for a small picture; may be NULL */
} Mesh;

/* How far a facet of a coarse mesh may lie from the true surface, in units of the scene. */
#define MESH_COARSE_TOLERANCE 0.003F

/* Joins neighbours in a table of vertices. Seen from outside, each row runs to the right and lies
 * above the row before. */
Mesh *mesh_new_grid(const MeshVertex *vertices, guint rows, guint columns);

/* `corner` is the radius of the four edges along z, and `bevel`, at most as large, of the rest. */
Mesh *mesh_new_box(float x, float y, float z, float corner, float bevel);
Mesh *mesh_new_cylinder(float radius, float length, float bevel);
Mesh *mesh_new_sphere(float radius);
/* Seen from +z only. */
Mesh *mesh_new_disc(float radius);

Mesh *mesh_ref(Mesh *mesh);
void mesh_unref(Mesh *mesh);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Mesh, mesh_unref)

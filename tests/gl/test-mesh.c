#include "app/ui/gl/mesh.h"

/* By the divergence theorem, which a hole or a triangle that faces inwards would upset. The apex
 * lies off every face's plane, so that each one counts. */
static double volume(const Mesh *mesh)
{
    graphene_vec3_t apex;
    graphene_vec3_init(&apex, 0.7F, 0.8F, 0.9F);
    double sum = 0;
    for (guint i = 0; i < mesh->index_count; i += 3) {
        graphene_vec3_t edges[3];
        for (int k = 0; k < 3; k++) {
            graphene_point3d_to_vec3(&mesh->vertices[mesh->indices[i + k]].position, &edges[k]);
            graphene_vec3_subtract(&edges[k], &apex, &edges[k]);
        }
        graphene_vec3_cross(&edges[0], &edges[1], &edges[0]);
        sum += graphene_vec3_dot(&edges[0], &edges[2]) / 6;
    }
    return sum;
}

/* Takes the mesh. Facets cut inside the true surface, by the tolerance at most in each of its two
 * directions. */
static void assert_solid(Mesh *mesh, double true_volume, double area)
{
    double tolerance = 2 * MESH_COARSE_TOLERANCE * area;
    g_assert_cmpfloat_with_epsilon(volume(mesh), true_volume, tolerance);
    g_assert_cmpfloat_with_epsilon(volume(mesh->coarse), true_volume, tolerance);
    g_assert_cmpuint(mesh->coarse->index_count, <=, mesh->index_count);
    mesh_unref(mesh);
}

static void test_volumes(void)
{
    assert_solid(mesh_new_sphere(1), 4 * G_PI / 3, 4 * G_PI);
    assert_solid(mesh_new_cylinder(1, 2, 0), 2 * G_PI, 6 * G_PI);
    assert_solid(mesh_new_box(1, 2, 3, 0, 0), 6, 22);
    assert_solid(mesh_new_box(2, 5, 1, 1, 0), 6 + G_PI, 18 + 4 * G_PI);
    /* Steiner's formula, for a unit cube grown by 1. */
    assert_solid(mesh_new_box(3, 3, 3, 1, 1), 7 + 3 * G_PI + 4 * G_PI / 3, 6 + 10 * G_PI);
}

static void test_sphere_normals(void)
{
    g_autoptr(Mesh) sphere = mesh_new_sphere(1);
    g_assert_cmpuint(sphere->vertex_count, >, 100);
    for (guint i = 0; i < sphere->vertex_count; i++) {
        const MeshVertex *vertex = &sphere->vertices[i];
        g_assert_true(graphene_point3d_near(&vertex->position, &vertex->normal, 1e-5F));
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/mesh/volumes", test_volumes);
    g_test_add_func("/mesh/sphere-normals", test_sphere_normals);
    return g_test_run();
}

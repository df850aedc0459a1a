#include "app/ui/gl/mesh-cache.h"

#include <epoxy/gl.h>

typedef struct {
    Mesh *mesh;
    GLuint array, buffers[2];
    gboolean drawn;
} Upload;

struct MeshCache {
    GHashTable *uploads; /* by mesh */
};

static Upload *upload_new(Mesh *mesh)
{
    Upload *upload = g_new0(Upload, 1);
    upload->mesh = mesh_ref(mesh);
    glGenVertexArrays(1, &upload->array);
    glBindVertexArray(upload->array);
    glGenBuffers(G_N_ELEMENTS(upload->buffers), upload->buffers);
    glBindBuffer(GL_ARRAY_BUFFER, upload->buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof *mesh->vertices),
                 mesh->vertices, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, upload->buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->index_count * sizeof *mesh->indices),
                 mesh->indices, GL_STATIC_DRAW);
    for (GLuint i = 0; i < 2; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, sizeof(MeshVertex),
                              GSIZE_TO_POINTER(i * sizeof(graphene_point3d_t)));
    }
    return upload;
}

static void upload_free(gpointer data)
{
    Upload *upload = data;
    glDeleteVertexArrays(1, &upload->array);
    glDeleteBuffers(G_N_ELEMENTS(upload->buffers), upload->buffers);
    mesh_unref(upload->mesh);
    g_free(upload);
}

MeshCache *mesh_cache_new(void)
{
    MeshCache *self = g_new(MeshCache, 1);
    self->uploads = g_hash_table_new_full(NULL, NULL, NULL, upload_free);
    return self;
}

void mesh_cache_free(MeshCache *self)
{
    g_hash_table_unref(self->uploads);
    g_free(self);
}

void mesh_cache_draw(MeshCache *self, Mesh *mesh)
{
    Upload *upload = g_hash_table_lookup(self->uploads, mesh);
    if (!upload) {
        upload = upload_new(mesh);
        g_hash_table_insert(self->uploads, mesh, upload);
    }
    upload->drawn = TRUE;
    glBindVertexArray(upload->array);
    glDrawElements(GL_TRIANGLES, (GLsizei)mesh->index_count, GL_UNSIGNED_INT, NULL);
}

static gboolean went_unused(gpointer mesh, gpointer value, gpointer data)
{
    Upload *upload = value;
    gboolean unused = !upload->drawn;
    upload->drawn = FALSE;
    return unused;
}

void mesh_cache_sweep(MeshCache *self)
{
    g_hash_table_foreach_remove(self->uploads, went_unused, NULL);
}

/* The copies of meshes that one OpenGL context holds. */
#pragma once

#include "app/ui/gl/mesh.h"

typedef struct MeshCache MeshCache;

MeshCache *mesh_cache_new(void);
void mesh_cache_free(MeshCache *self);

/* Draws with the current program: attribute 0 is the position, and 1 the normal. */
void mesh_cache_draw(MeshCache *self, Mesh *mesh);
/* Forgets the meshes that were not drawn since the last sweep. */
void mesh_cache_sweep(MeshCache *self);

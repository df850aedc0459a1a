/* Draws lit solids, their shadows and lines. Paint whatever is translucent last, far to near. */
#pragma once

#include "camera.h"
#include "color.h"
#include "mesh.h"

typedef struct Painter Painter;

typedef struct {
    Color color;
    float metal;        /* 0 for glossy paint, to 1 for bare metal */
    float translucency; /* 0 for opaque, to 1 */
} Material;

typedef struct {
    Color color;
    float opacity;
    float width;     /* pixels of the view */
    gboolean fading; /* from nothing at the first point */
} Stroke;

/* All that lies within `radius` of a segment: the shape of a part, as far as its shadow tells. */
typedef struct {
    graphene_point3d_t from, to;
    float radius;
} Capsule;

enum {
    PAINTER_MAX_CAPSULES = 6 /* as in shadow.frag */
};

/* Whether the picture has a dark background. */
gboolean painter_is_dark(const Painter *self);

/* `place` takes the mesh into the scene. */
void painter_solid(Painter *self, Mesh *mesh, const graphene_matrix_t *place,
                   const Material *material);
/* Darkens a level surface, whether or not it was painted, under a soft light from above. */
void painter_shadows(Painter *self, Mesh *surface, const graphene_matrix_t *place,
                     const Capsule *capsules, guint count);
/* A pool of light about the z axis, which fades into the background, with shadows on it. */
void painter_floor(Painter *self, float z, float radius, const Capsule *capsules, guint count);
void painter_line(Painter *self, const graphene_point3d_t *points, gsize count,
                  const Stroke *stroke);

/* The rest is for the canvas, with its context current. */

Painter *painter_new(GError **error);
void painter_free(Painter *self);
/* Clears the framebuffer, to transparent unless `opaque`. */
void painter_begin(Painter *self, const Camera *camera, graphene_size_t view, gboolean dark,
                   gboolean opaque);
void painter_end(Painter *self);

/* Draws lit solids, shadows, lines and points. Paint whatever is translucent last, far to near. */
#pragma once

#include "app/ui/gl/camera.h"
#include "app/ui/gl/mesh.h"
#include "base/color.h"

typedef struct Painter Painter;
typedef struct Cloud Cloud;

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

/* A point, or an end of a hairline. */
typedef struct {
    graphene_point3d_t place;
    Color color;
    float size; /* of a point; pixels of the view */
} PointVertex;

/* All that lies within `radius` of a segment: the shape of a part, for its shadow. */
typedef struct {
    graphene_point3d_t from, to;
    float radius;
} Capsule;

enum {
    PAINTER_MAX_CAPSULES = 6 /* as in shadow.frag */
};

/* Whether the picture has a dark background. */
gboolean painter_is_dark(const Painter *self);
/* Whether the picture is a hurried one, which a full one will replace. */
gboolean painter_is_draft(const Painter *self);
const Camera *painter_get_camera(const Painter *self);
graphene_size_t painter_get_view(const Painter *self);

/* `place` takes the mesh into the scene. */
void painter_solid(Painter *self, Mesh *mesh, const graphene_matrix_t *place,
                   const Material *material);
/* Darkens a level surface, whether or not it was painted, under a soft light from above. */
void painter_shadows(Painter *self, Mesh *surface, const graphene_matrix_t *place,
                     const Capsule *capsules, guint count);
/* A lit disc about the z axis, which fades into the background, with shadows on it. */
void painter_floor(Painter *self, float z, float radius, const Capsule *capsules, guint count);
void painter_line(Painter *self, const graphene_point3d_t *points, gsize count,
                  const Stroke *stroke);
/* Hairlines between pairs of PointVertex. They cost far less than lines. */
void painter_hairlines(Painter *self, const GArray *ends, float opacity);
/* Each PointVertex as a small ball. */
void painter_balls(Painter *self, const GArray *balls);
/* At most one in a picture. What a frame has no time for is added in the next ones, and so lies
 * over whatever is translucent. */
void painter_cloud(Painter *self, const Cloud *cloud);
/* Text over everything else, on the side of `anchor` that the unit vector `direction` points to. */
void painter_label(Painter *self, const char *text, graphene_point_t anchor,
                   graphene_point_t direction, float size);

/* The rest is for the owner of the framebuffer, with its context current. */

Painter *painter_new(GError **error);
void painter_free(Painter *self);
/* Clears the framebuffer, to transparent unless `opaque`. An opaque picture leaves all of
 * its cloud to painter_resume(). */
void painter_begin(Painter *self, const Camera *camera, graphene_size_t view, gboolean dark,
                   gboolean opaque);
/* In place of painter_begin(), on the framebuffer as it was left: only the cloud is painted. */
void painter_resume(Painter *self);
void painter_end(Painter *self);
/* Whether some of the cloud is still missing. */
gboolean painter_is_unfinished(const Painter *self);
/* The picture's array of Label. */
const GArray *painter_get_labels(const Painter *self);

#include "app/ui/gl/painter.h"

#include "app/ui/gl/cloud.h"
#include "app/ui/gl/labels.h"
#include "app/ui/gl/mesh-cache.h"
#include "app/ui/gl/program.h"

typedef enum {
    PROGRAM_SOLID,
    PROGRAM_FLOOR,
    PROGRAM_SHADOW,
    PROGRAM_LINE,
    PROGRAM_POINT,
    PROGRAM_BALL,
    PROGRAM_COUNT
} ProgramId;

static const struct {
    const char *vertex, *fragment;
} SOURCES[PROGRAM_COUNT] = {
    [PROGRAM_SOLID] = {"mesh.vert", "solid.frag"}, [PROGRAM_SHADOW] = {"mesh.vert", "shadow.frag"},
    [PROGRAM_LINE] = {"line.vert", "line.frag"},   [PROGRAM_POINT] = {"point.vert", "point.frag"},
    [PROGRAM_BALL] = {"point.vert", "ball.frag"},  [PROGRAM_FLOOR] = {"mesh.vert", "floor.frag"},
};

typedef struct {
    Color background, floor;
    float floor_opacity;
} Theme;

static const Theme LIGHT = {0xFFFFFF, 0x66788F, 0.2F}, DARK = {0x1E1E1E, 0xB8C6DA, 0.24F};

/* The floor's rim is invisible, so a small disc of few facets is stretched to make it. */
static const float FLOOR_MESH_RADIUS = 0.02F;

/* As in shadow.frag, for each unit of height: how far a shadow falls aside, and its blur. */
static const float SHADOW_SLANT_X = 0.1F, SHADOW_SLANT_Y = 0.04F, SHADOW_BLUR = 0.16F;
static const float LEAST_BLUR = 0.02F;

/* Directions to the two lamps, which travel with the camera: right, up and back. */
static const graphene_point3d_t KEY_LAMP = {-0.42F, 0.58F, 0.7F}, FILL_LAMP = {0.9F, 0.1F, 0.42F};

static const float CLOUD_HAZE = 0.62F;

/* What a frame spends on a cloud: so long, in µs, but between so many points. */
enum {
    CLOUD_TIME = 12000,
    FEWEST_POINTS = 12000,
    MOST_POINTS = 4000000,
    RESTING_FACTOR = 3, /* a frame that only adds points may spend so much more */
};

struct Painter {
    GLuint programs[PROGRAM_COUNT], current;
    GLuint line_array, point_array, buffer;
    MeshCache *meshes;
    Mesh *floor, *square;
    const Theme *theme;
    gboolean coarse; /* the picture is too small to show fine meshes */
    Camera camera;
    graphene_size_t view;
    float density; /* samples for each pixel of the view */
    gboolean draft, opaque, resumed, unfinished;
    GArray *labels;
    GArray *cloud_done; /* for cloud_gather() */
    size_t cloud_budget;
};

static GLint uniform(const Painter *self, const char *name)
{
    return glGetUniformLocation(self->current, name);
}

static void set_matrix(const Painter *self, const char *name, const graphene_matrix_t *matrix)
{
    float values[16];
    graphene_matrix_to_float(matrix, values);
    glUniformMatrix4fv(uniform(self, name), 1, GL_FALSE, values);
}

static void set_lamp(const Painter *self, const char *name, const Camera *camera,
                     graphene_point3d_t lamp)
{
    Camera carried = {.yaw = camera->yaw, .pitch = camera->pitch};
    camera_fly(&carried, lamp.x, lamp.y, -lamp.z);
    graphene_point3d_normalize(&carried.target, &lamp);
    glUniform3f(uniform(self, name), lamp.x, lamp.y, lamp.z);
}

static void set_color(const Painter *self, Color color, float opacity)
{
    glUniform4f(uniform(self, "color"), (float)color_red(color), (float)color_green(color),
                (float)color_blue(color), opacity);
}

static void use(Painter *self, ProgramId program)
{
    self->current = self->programs[program];
    glUseProgram(self->current);
}

/* What is blended hides nothing that is painted later. */
static void set_blending(gboolean blending)
{
    glDepthMask(!blending);
    if (blending)
        glEnable(GL_BLEND);
    else
        glDisable(GL_BLEND);
}

static void set_place(const Painter *self, const graphene_matrix_t *place)
{
    /* Normals go by the inverse transpose, which keeps them upright on a stretched mesh. */
    graphene_matrix_t turn;
    if (!graphene_matrix_inverse(place, &turn))
        graphene_matrix_init_identity(&turn);
    graphene_matrix_transpose(&turn, &turn);
    set_matrix(self, "place", place);
    set_matrix(self, "turn", &turn);
}

static void draw(Painter *self, Mesh *mesh)
{
    mesh_cache_draw(self->meshes, self->coarse && mesh->coarse ? mesh->coarse : mesh);
}

gboolean painter_is_dark(const Painter *self)
{
    return self->theme == &DARK;
}

gboolean painter_is_draft(const Painter *self)
{
    return self->draft;
}

const Camera *painter_get_camera(const Painter *self)
{
    return &self->camera;
}

graphene_size_t painter_get_view(const Painter *self)
{
    return self->view;
}

void painter_solid(Painter *self, Mesh *mesh, const graphene_matrix_t *place,
                   const Material *material)
{
    if (self->resumed)
        return;
    use(self, PROGRAM_SOLID);
    set_place(self, place);
    set_color(self, material->color, 1 - material->translucency);
    glUniform1f(uniform(self, "metal"), material->metal);
    glUniform1f(uniform(self, "soft_outline"), (float)self->draft);
    set_blending(material->translucency > 0 || self->draft);
    glDepthMask(material->translucency == 0);
    if (material->translucency > 0) {
        glCullFace(GL_FRONT);
        draw(self, mesh);
        glCullFace(GL_BACK);
    }
    draw(self, mesh);
}

static void shade(Painter *self, Mesh *surface, const graphene_matrix_t *place, float floor_radius,
                  const Capsule *capsules, guint count)
{
    g_return_if_fail(count <= PAINTER_MAX_CAPSULES);
    if (self->resumed)
        return;
    graphene_point3d_t ends[PAINTER_MAX_CAPSULES][2] = {0};
    float radii[PAINTER_MAX_CAPSULES] = {0};
    for (guint i = 0; i < count; i++) {
        ends[i][0] = capsules[i].from;
        ends[i][1] = capsules[i].to;
        radii[i] = capsules[i].radius;
    }
    use(self, PROGRAM_SHADOW);
    set_place(self, place);
    glUniform1f(uniform(self, "floor_radius"), floor_radius);
    glUniform3fv(uniform(self, "ends"), 2 * PAINTER_MAX_CAPSULES, &ends[0][0].x);
    glUniform1fv(uniform(self, "radii"), PAINTER_MAX_CAPSULES, radii);

    set_blending(TRUE);
    draw(self, surface);
}

void painter_shadows(Painter *self, Mesh *surface, const graphene_matrix_t *place,
                     const Capsule *capsules, guint count)
{
    shade(self, surface, place, 0, capsules, count);
}

/* All of a level surface that the shadows can darken. */
static graphene_rect_t bound_shadows(float z, const Capsule *capsules, guint count)
{
    graphene_rect_t all = {0};
    for (guint i = 0; i < 2 * count; i++) {
        const Capsule *capsule = &capsules[i / 2];
        graphene_point3d_t end = i % 2 ? capsule->to : capsule->from;
        float height = end.z - z;
        float reach = capsule->radius + LEAST_BLUR + SHADOW_BLUR * MAX(height, 0);
        graphene_rect_t own =
            GRAPHENE_RECT_INIT(end.x + SHADOW_SLANT_X * height - reach,
                               end.y + SHADOW_SLANT_Y * height - reach, 2 * reach, 2 * reach);
        graphene_rect_union(i == 0 ? &own : &all, &own, &all);
    }
    return all;
}

/* In software the shadows cost several times what the floor does, so they cover the least area. */
void painter_floor(Painter *self, float z, float radius, const Capsule *capsules, guint count)
{
    if (self->resumed)
        return;
    graphene_matrix_t place;
    graphene_matrix_init_scale(&place, radius / FLOOR_MESH_RADIUS, radius / FLOOR_MESH_RADIUS, 1);
    graphene_matrix_translate(&place, &GRAPHENE_POINT3D_INIT(0, 0, z));
    use(self, PROGRAM_FLOOR);
    set_place(self, &place);
    set_color(self, self->theme->floor, self->theme->floor_opacity);
    glUniform1f(uniform(self, "floor_radius"), radius);
    set_blending(TRUE);
    draw(self, self->floor);

    graphene_rect_t bounds = bound_shadows(z, capsules, count);
    graphene_matrix_init_scale(&place, bounds.size.width, bounds.size.height, 1);
    graphene_matrix_translate(&place, &GRAPHENE_POINT3D_INIT(bounds.origin.x, bounds.origin.y, z));
    shade(self, self->square, &place, radius, capsules, count);
}

/* A core context has no wide lines, so a line is a ribbon. The buffer holds each point twice, for
 * the two edges, and the two ends twice more; three attributes read it one point apart. */
void painter_line(Painter *self, const graphene_point3d_t *points, gsize count,
                  const Stroke *stroke)
{
    if (count < 2 || self->resumed)
        return;
    gsize length = 2 * (count + 2);
    g_autofree graphene_point3d_t *ribbon = g_new(graphene_point3d_t, length);
    for (gsize i = 0; i < length; i++)
        ribbon[i] = points[CLAMP(i / 2, 1, count) - 1];
    glBindVertexArray(self->line_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(length * sizeof *ribbon), ribbon, GL_STREAM_DRAW);
    for (GLuint i = 0; i < 3; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 0,
                              GSIZE_TO_POINTER(2 * sizeof *ribbon * i));
    }

    use(self, PROGRAM_LINE);
    set_color(self, stroke->color, stroke->opacity);
    glUniform1f(uniform(self, "width"), stroke->width);
    glUniform1f(uniform(self, "fade_points"), stroke->fading ? (float)count : 1);
    gboolean translucent = stroke->fading || stroke->opacity < 1;
    glUniform1f(uniform(self, "feather"), self->draft ? 1 / self->density : 0);
    set_blending(translucent || self->draft);
    glDepthMask(!translucent);
    glDisable(GL_CULL_FACE);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)(2 * count));
    glEnable(GL_CULL_FACE);
}

static void draw_vertices(Painter *self, GLenum mode, const GArray *vertices, float opacity,
                          float haze)
{
    if (vertices->len == 0)
        return;
    set_color(self, self->theme->background, opacity);
    glUniform1f(uniform(self, "haze"), haze);
    glBindVertexArray(self->point_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(vertices->len * sizeof(PointVertex)), vertices->data,
                 GL_STREAM_DRAW);
    for (GLuint i = 0; i < 3; i++)
        glEnableVertexAttribArray(i);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(PointVertex), NULL);
    glVertexAttribIPointer(1, 1, GL_UNSIGNED_INT, sizeof(PointVertex),
                           GSIZE_TO_POINTER(offsetof(PointVertex, color)));
    glVertexAttribPointer(2, 1, GL_FLOAT, GL_FALSE, sizeof(PointVertex),
                          GSIZE_TO_POINTER(offsetof(PointVertex, size)));
    glDrawArrays(mode, 0, (GLsizei)vertices->len);
}

void painter_hairlines(Painter *self, const GArray *ends, float opacity)
{
    if (self->resumed)
        return;
    use(self, PROGRAM_POINT);
    /* A context without wide lines draws one sample wide, however fine the samples are. */
    set_blending(TRUE);
    draw_vertices(self, GL_LINES, ends, MIN(1, opacity * self->density), 0);
}

void painter_balls(Painter *self, const GArray *balls)
{
    if (self->resumed)
        return;
    use(self, PROGRAM_BALL);
    set_blending(TRUE);
    glDepthMask(GL_TRUE);
    draw_vertices(self, GL_POINTS, balls, 1, 0);
}

/* The points are opaque, so the depth buffer makes the order of the instalments irrelevant. */
void painter_cloud(Painter *self, const Cloud *cloud)
{
    /* Timing the points means waiting for the solids, which are slow in a large picture. */
    if (self->opaque && !self->resumed) {
        self->unfinished = TRUE;
        return;
    }
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(PointVertex));
    use(self, PROGRAM_POINT);
    set_blending(FALSE);
    glFinish();
    gint64 start = g_get_monotonic_time();
    size_t budget = self->cloud_budget * (self->resumed ? RESTING_FACTOR : 1);
    self->unfinished = cloud_gather(cloud, self->cloud_done, budget, vertices);
    draw_vertices(self, GL_POINTS, vertices, 1, CLOUD_HAZE);
    glFinish();
    gint64 affordable = (gint64)vertices->len * CLOUD_TIME / (g_get_monotonic_time() - start + 1);
    if (vertices->len >= self->cloud_budget / 2)
        self->cloud_budget =
            CLAMP((3 * self->cloud_budget + affordable) / 4, FEWEST_POINTS, MOST_POINTS);
}

void painter_label(Painter *self, const char *text, graphene_point_t anchor,
                   graphene_point_t direction, float size)
{
    graphene_rect_t picture = {.size = self->view};
    if (self->resumed || !graphene_rect_contains_point(&picture, &anchor))
        return;
    Label label = {.anchor = anchor, .direction = direction, .size = size};
    g_strlcpy(label.text, text, sizeof label.text);
    g_array_append_val(self->labels, label);
}

static Mesh *new_unit_square(void)
{
    const graphene_point3d_t up = {0, 0, 1};
    const MeshVertex corners[] = {{{0, 0}, up}, {{1, 0}, up}, {{0, 1}, up}, {{1, 1}, up}};
    return mesh_new_grid(corners, 2, 2);
}

Painter *painter_new(GError **error)
{
    Painter *self = g_new0(Painter, 1);
    self->meshes = mesh_cache_new();
    self->floor = mesh_new_disc(FLOOR_MESH_RADIUS);
    self->square = new_unit_square();
    self->labels = g_array_new(FALSE, FALSE, sizeof(Label));
    self->cloud_done = g_array_new(FALSE, TRUE, sizeof(size_t));
    self->cloud_budget = 4 * FEWEST_POINTS;
    glGenVertexArrays(1, &self->line_array);
    glGenVertexArrays(1, &self->point_array);
    glGenBuffers(1, &self->buffer);
    for (int i = 0; i < PROGRAM_COUNT; i++) {
        self->programs[i] = program_new(SOURCES[i].vertex, SOURCES[i].fragment, error);
        if (!self->programs[i]) {
            painter_free(self);
            return NULL;
        }
    }
    return self;
}

void painter_free(Painter *self)
{
    for (int i = 0; i < PROGRAM_COUNT; i++)
        glDeleteProgram(self->programs[i]);
    glDeleteVertexArrays(1, &self->line_array);
    glDeleteVertexArrays(1, &self->point_array);
    glDeleteBuffers(1, &self->buffer);
    mesh_cache_free(self->meshes);
    mesh_unref(self->floor);
    mesh_unref(self->square);
    g_array_unref(self->labels);
    g_array_unref(self->cloud_done);
    g_free(self);
}

static void set_camera(Painter *self, const Camera *camera, graphene_size_t view)
{
    graphene_matrix_t matrix = camera_matrix(camera, view);
    graphene_point3d_t eye = camera_eye(camera);

    for (ProgramId program = 0; program < PROGRAM_COUNT; program++) {
        use(self, program);
        set_matrix(self, "camera", &matrix);
        set_lamp(self, "key", camera, KEY_LAMP);
        set_lamp(self, "fill", camera, FILL_LAMP);
        glUniform3f(uniform(self, "eye"), eye.x, eye.y, eye.z);
        glUniform2f(uniform(self, "view"), view.width, view.height);
        glUniform1f(uniform(self, "density"), self->density);
        glUniform1f(uniform(self, "focus"), camera->distance);
    }
}

void painter_begin(Painter *self, const Camera *camera, graphene_size_t view, gboolean dark,
                   gboolean opaque)
{
    self->theme = dark ? &DARK : &LIGHT;
    self->camera = *camera;
    self->view = view;
    self->opaque = opaque;
    self->resumed = self->unfinished = FALSE;
    g_array_set_size(self->labels, 0);
    g_array_set_size(self->cloud_done, 0);

    float viewport[4];
    GLint samples = 0;
    glGetFloatv(GL_VIEWPORT, viewport);
    glGetIntegerv(GL_SAMPLES, &samples);
    self->draft = samples == 0;
    self->density = viewport[3] / view.height;
    set_camera(self, camera, view);
    float pixel =
        camera_pixel_length((graphene_size_t){viewport[2], viewport[3]}, camera->distance);
    self->coarse = pixel > 3 * MESH_COARSE_TOLERANCE;
    if (epoxy_is_desktop_gl())
        glEnable(GL_PROGRAM_POINT_SIZE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    /* Colours are premultiplied, as GTK takes them. */
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    set_blending(FALSE);
    Color ground = opaque ? self->theme->background : 0;
    glClearColor((float)color_red(ground), (float)color_green(ground), (float)color_blue(ground),
                 opaque ? 1 : 0);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void painter_resume(Painter *self)
{
    self->resumed = TRUE;
    glEnable(GL_DEPTH_TEST); /* which GTK turns off before each frame */
}

void painter_end(Painter *self)
{
    if (!self->resumed)
        mesh_cache_sweep(self->meshes);
}

gboolean painter_is_unfinished(const Painter *self)
{
    return self->unfinished;
}

const GArray *painter_get_labels(const Painter *self)
{
    return self->labels;
}

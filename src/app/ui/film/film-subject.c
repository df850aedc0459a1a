#include "app/ui/film/film-subject.h"
#include "app/state/round-numbers.h"
#include "app/state/views/butterfly.h"
#include "app/ui/export/command-line.h"
#include "app/ui/widgets/widget-search.h"

#include <glib/gi18n.h>
#include <math.h>

/* Seconds. Copies take a while to part. */
static const double USUAL_LENGTH = 10, FAN_LENGTH = 20;
/* A player that goes faster is gathering points, and is not being watched. */
static const double FASTEST_FIRST_SPEED = 16;
/* Copies that stay closer than this look like one pendulum; rad. */
static const double VISIBLE_SEPARATION = 0.1;
static const double LONGEST_TRIAL = 0.05; /* seconds that the dialog may open later */
/* In the sea of the default pendulum. */
static const PendulumState HIGH_RELEASE = {2 * G_PI / 3, 2 * G_PI / 3};

#define AT_REST _("The pendulum hangs at rest. Drag a bob first.")
#define ONE_PERIOD _("One period, which loops without a seam")

typedef struct {
    DpWorkspace *workspace;
    DpPlayer *player;
    GtkWidget *window;
    const char *view; /* of the double pendulum */
    DpFilmSubjects found;
} Search;

static void member_clear(gpointer data)
{
    FilmMember *member = data;
    motion_free((Motion *)member->motion);
    g_free((char *)member->name);
}

static void subject_free(gpointer data)
{
    DpFilmSubject *self = data;
    g_array_unref(self->members);
    if (self->canvas) {
        self->animation.free_data(self->animation.data);
        g_object_unref(self->canvas);
    }
    g_free(self);
}

static DpFilmSubject *add_subject(Search *search, DpFilmSubject like, gboolean fits)
{
    DpFilmSubject *self = g_memdup2(&like, sizeof like);
    self->members = g_array_new(FALSE, FALSE, sizeof(FilmMember));
    g_array_set_clear_func(self->members, member_clear);
    self->spec.seconds = self->spec.kind == FILM_FAN ? FAN_LENGTH : USUAL_LENGTH;
    self->speed = fmin(dp_player_get_speed(search->player), FASTEST_FIRST_SPEED);
    if (fits)
        search->found.fitting = search->found.all->len;
    g_ptr_array_add(search->found.all, self);
    return self;
}

/* The player's, or else the one that Start would begin from the pose. */
static void follow_motion(Search *search, DpFilmSubject *self)
{
    const DpFrame *frame = dp_player_get_held_frame(search->player);
    const PendulumIntegrator *integrator =
        dp_selection_get_integrator(search->workspace->selection);
    FilmMember member = {frame->motion
                             ? motion_copy(frame->motion)
                             : motion_new(&frame->model, integrator, &frame->state, NULL)};
    self->pace = dp_player_get_pace(search->player);
    self->spec.loop = frame->loop;
    if (member.motion)
        g_array_append_val(self->members, member);
    if (!member.motion || motion_energy(member.motion) == 0)
        self->obstacle = AT_REST;
    self->description = dp_film_subject_is_periodic(self)
                            ? ONE_PERIOD
                            : _("The pendulum from its start, with its trail");
}

/* Whether the first copy and the last still look like one at the end. FALSE if that takes long to
 * find out. */
static gboolean stays_together(const DpFilmSubject *self)
{
    Motion *ends[] = {
        motion_copy(g_array_index(self->members, FilmMember, 0).motion),
        motion_copy(g_array_index(self->members, FilmMember, self->members->len - 1).motion)};
    Sampler sampler =
        sampler_default(ends, 2, 0, self->pace, self->spec.seconds * self->speed * self->pace);
    double deadline = sampler_deadline(LONGEST_TRIAL), separation = 0;
    while (separation < VISIBLE_SEPARATION && sampler_next(&sampler, deadline)) {
        const PendulumState *first = &motion_now(ends[0])->state,
                            *last = &motion_now(ends[1])->state;
        separation = fabs(pendulum_wrap_angle(first->theta2 - last->theta2));
    }
    motion_free(ends[0]);
    motion_free(ends[1]);
    return sampler.outcome == PENDULUM_REACHED_TIME;
}

static void follow_fan(Search *search, DpFilmSubject *self)
{
    DpWorkspace *workspace = search->workspace;
    g_autoptr(DpButterfly) butterfly =
        dp_butterfly_new(workspace->selection, workspace->settings, workspace->notifier);
    g_autoptr(GPtrArray) motions = dp_butterfly_make_starts(butterfly);
    size_t count;
    const FanMember *members = dp_butterfly_get_members(butterfly, &count);
    for (size_t i = 0; i < count; i++) {
        FilmMember member = {motion_copy(motions->pdata[i]), members[i].color,
                             g_strdup(members[i].name)};
        g_array_append_val(self->members, member);
    }
    self->pace = dp_player_get_pace(search->player);
    self->copies = dp_butterfly_get_copies(butterfly);
    DpButterflyMode mode = dp_butterfly_get_mode(butterfly);
    self->has_command &= mode == DP_BUTTERFLY_COPIES;
    self->description = mode == DP_BUTTERFLY_COPIES    ? _("Copies of the start, released together")
                        : mode == DP_BUTTERFLY_METHODS ? _("The start under each method")
                                                       : _("The trajectories that the map shows");
    if (count == 0)
        self->obstacle = _("The map shows no trajectory. Right-click on it first.");
    else if (mode != DP_BUTTERFLY_TRAJECTORIES && motion_energy(motions->pdata[0]) == 0 &&
             self->copies.width == 0)
        self->obstacle = AT_REST;
}

static void add_motion(Search *search)
{
    const DpFrame *frame = dp_player_get_held_frame(search->player);
    gboolean is_orbit = frame->loop.crossings > 0;
    DpFilmSubject *self = add_subject(search,
                                      (DpFilmSubject){
                                          .title = is_orbit ? _("Periodic Orbit") : _("Motion"),
                                          .file_name = is_orbit ? _("orbit") : _("motion"),
                                          .spec.kind = FILM_MOTION,
                                          .has_command = TRUE,
                                      },
                                      TRUE);
    follow_motion(search, self);
    self->may_show_map = frame->kind == &MOTION_PLANAR;
    self->spec.with_map = self->may_show_map && g_str_equal(search->view, "map");
}

static void add_simple_period(Search *search)
{
    double period = motion_exact_period(dp_player_get_held_frame(search->player)->motion);
    if (!isfinite(period))
        return;
    DpFilmSubject *self = add_subject(
        search,
        (DpFilmSubject){_("One Period"), .file_name = _("period"), .spec.kind = FILM_MOTION},
        FALSE);
    follow_motion(search, self);
    self->spec.loop.duration = period;
    self->description = ONE_PERIOD;
}

/* The pose of a fresh window is regular, and a film of its copies shows no butterfly effect. */
static void add_high_fan(Search *search, const DpFilmSubject *gentle, gboolean fits)
{
    guint fitting = search->found.fitting;
    DpFilmSubject *self = add_subject(search, *gentle, fits);
    self->title = _("Butterfly from 120°");
    self->description =
        _("Copies of your start would stay together, so these are released from higher up");
    self->obstacle = NULL;
    self->copies = (Copies){HIGH_RELEASE, gentle->copies.count, gentle->copies.difference};
    const Motion *like = g_array_index(gentle->members, FilmMember, 0).motion;
    for (guint i = 0; i < self->copies.count; i++) {
        PendulumState start = copies_start(&self->copies, i);
        FilmMember member = {motion_new(motion_model(like), motion_integrator(like), &start, NULL),
                             copies_color(&self->copies, i)};
        if (member.motion)
            g_array_append_val(self->members, member);
    }
    if (self->members->len < self->copies.count || stays_together(self)) {
        g_ptr_array_remove(search->found.all, self);
        search->found.fitting = fitting;
    }
}

static void add_fan(Search *search)
{
    gboolean fits = g_str_equal(search->view, "butterfly");
    DpFilmSubject *self =
        add_subject(search,
                    (DpFilmSubject){_("Butterfly Effect"), .file_name = _("butterfly"),
                                    .spec.kind = FILM_FAN, .has_command = TRUE},
                    fits);
    follow_fan(search, self);
    if (self->has_command && self->members->len > 0 && self->copies.width == 0 &&
        stays_together(self))
        add_high_fan(search, self, fits);
}

/* From nearly at rest to where both arms can stand upright, or on to the map's energy. */
static void add_sweep(Search *search, DpMap *map)
{
    const Model *model = dp_map_get_model(map);
    double upright = fmax(model_upright_energy(model), model_energy_unit(model));
    FilmSpec spec = {
        .kind = FILM_SWEEP,
        .plane = {*model, .energy = dp_round_to_digits(upright / 30, 2)},
        .last_energy = dp_round_to_digits(fmax(upright, dp_map_get_energy(map)), 3),
    };
    add_subject(search,
                (DpFilmSubject){_("Energy Sweep"), _("The map as its energy changes"), _("sweep"),
                                .spec = spec, .has_command = TRUE},
                FALSE);
}

static void add_map_dive(Search *search, DpMap *map)
{
    FilmSpec spec = {
        .kind = FILM_MAP_DIVE,
        .plane = {*dp_map_get_model(map), .energy = dp_map_get_energy(map)},
        .view = *dp_map_get_viewport(map),
    };
    gboolean zoomed = dp_map_is_zoomed(map);
    gboolean shows_orbit = dp_player_get_held_frame(search->player)->loop.crossings > 0;
    add_subject(search,
                (DpFilmSubject){_("Dive into the Map"), _("From the whole map to the present zoom"),
                                _("map-dive"),
                                zoomed ? NULL : _("Zoom into the map first. The dive ends there."),
                                spec, .has_command = TRUE},
                zoomed && !shows_orbit && g_str_equal(search->view, "map"));
}

static void add_fractal_dive(Search *search, DpFractal *fractal)
{
    FilmSpec spec = {
        .kind = FILM_FIELD_DIVE,
        .plane = dp_fractal_get_plane(fractal),
        .view = *dp_fractal_get_viewport(fractal),
    };
    gboolean zoomed = !viewport_equal(&spec.view, dp_fractal_get_whole_view(fractal));
    add_subject(
        search,
        (DpFilmSubject){_("Dive into the Fractal"), _("From all releases to the present zoom"),
                        _("fractal-dive"),
                        zoomed ? NULL : _("Zoom into the fractal first. The dive ends there."),
                        spec, .has_command = TRUE},
        g_str_equal(search->view, "fractal"));
}

static void add_3d_view(Search *search, DpGlCanvas *canvas)
{
    if (!dp_gl_canvas_has_opengl(canvas)) {
        search->found.lacks_opengl = TRUE;
        return;
    }
    Animation animation;
    g_signal_emit_by_name(canvas, "animate", &animation);
    gboolean enlarged =
        2 * gtk_widget_get_width(GTK_WIDGET(canvas)) > gtk_widget_get_width(search->window);
    DpFilmSubject *self = add_subject(
        search,
        (DpFilmSubject){animation.title, _("A turn from your point of view, which loops"),
                        animation.file_name,
                        .spec.kind = animation.kind == ANIMATION_FAN ? FILM_FAN : FILM_MOTION,
                        .canvas = g_object_ref(canvas), .animation = animation},
        enlarged || animation.kind == ANIMATION_TURN);
    if (animation.kind == ANIMATION_MOTION)
        follow_motion(search, self);
    else if (animation.kind == ANIMATION_FAN)
        follow_fan(search, self);
}

DpFilmSubjects dp_film_subjects_find(const DpExportScope *scope)
{
    DpWorkspace *workspace = scope->workspace;
    DpSystem system = dp_systems_get_current(scope->systems);
    g_autofree char *view = dp_scope_get_view(scope);
    Search search = {workspace,
                     dp_systems_get_player(scope->systems),
                     GTK_WIDGET(scope->window),
                     view,
                     {g_ptr_array_new_with_free_func(subject_free)}};
    if (system != DP_SYSTEM_SPHERICAL)
        add_motion(&search);
    if (system == DP_SYSTEM_SIMPLE)
        add_simple_period(&search);
    if (system == DP_SYSTEM_DOUBLE) {
        add_fan(&search);
        add_sweep(&search, dp_scope_get_map(scope));
        add_map_dive(&search, dp_scope_get_map(scope));
        add_fractal_dive(&search, workspace->fractal);
    }
    g_autoptr(GPtrArray) canvases = dp_widget_find_mapped(search.window, DP_TYPE_GL_CANVAS);
    for (guint i = 0; i < canvases->len; i++)
        add_3d_view(&search, canvases->pdata[i]);
    return search.found;
}

gboolean dp_film_subject_is_periodic(const DpFilmSubject *self)
{
    return self->spec.loop.duration > 0;
}

/* Times are rounded, so that the command is easy to read. */
FilmSpec dp_film_subject_get_spec(const DpFilmSubject *self, const DpFilmStyle *style)
{
    FilmSpec spec = self->spec;
    spec.options = style->options;
    spec.dark = style->dark;
    spec.title = style->has_title ? NULL : "";
    spec.members = (const FilmMember *)(gpointer)self->members->data;
    spec.member_count = self->members->len;
    if (dp_film_subject_is_periodic(self))
        spec.seconds = dp_round_to_digits(spec.loop.duration / (self->speed * self->pace), 3);
    else if (self->pace > 0)
        spec.until = dp_round_to_digits(spec.seconds * self->speed * self->pace, 3);
    return spec;
}

static void spell_motion(GString *command, const DpFilmSubject *self, const FilmSpec *spec,
                         GSettings *preferences)
{
    const Motion *motion = spec->members[0].motion;
    const PendulumState *start = motion_start(motion);
    dp_command_add_model(command, motion_model(motion));
    if (spec->with_map)
        g_string_append(command, " --map");
    PendulumPoint point;
    if (spec->loop.crossings > 0 && motion_start_point(motion, &point)) {
        dp_command_add_number(command, "energy", motion_energy(motion));
        dp_command_add_numbers(command, "near", (double[]){point.angle, point.momentum}, 2);
        dp_command_add_number(command, "period", (double)spec->loop.crossings);
        return;
    }
    dp_command_add_integrator(command, motion);
    if (spec->kind == FILM_FAN) {
        dp_command_add_state(command, &self->copies.start);
        dp_command_add_copies(command, &self->copies, preferences);
    } else if (motion_kind(motion) == &MOTION_SIMPLE) {
        dp_command_add_text(command, "system", MOTION_SIMPLE.name);
        dp_command_add_numbers(command, "state", (double[]){start->theta1, start->omega1}, 2);
    } else {
        dp_command_add_start(command, motion);
    }
    dp_command_add_number(command, "until", spec->until);
}

static void spell_plane(GString *command, const FilmSpec *spec)
{
    const FieldPlane *plane = &spec->plane;
    if (spec->kind == FILM_FIELD_DIVE) {
        dp_command_add_plane(command, plane);
    } else {
        dp_command_add_model(command, &plane->model);
        dp_command_add_numbers(command, "energy", (double[]){plane->energy, spec->last_energy},
                               spec->kind == FILM_SWEEP ? 2 : 1);
    }
    if (spec->kind != FILM_SWEEP)
        dp_command_add_view(command, &spec->view);
}

char *dp_film_subject_get_command(const DpFilmSubject *self, const FilmSpec *spec,
                                  GSettings *preferences, const char *path)
{
    GString *command = g_string_new("pendulum film");
    if (spec->member_count > 0)
        spell_motion(command, self, spec, preferences);
    else
        spell_plane(command, spec);
    dp_command_add_number(command, "seconds", spec->seconds);
    if (spec->title)
        dp_command_add_text(command, "title", spec->title);
    g_string_append_printf(command, " --fps %d --size %dx%d%s -o", spec->options.fps,
                           spec->options.width, spec->options.height, spec->dark ? " --dark" : "");
    dp_command_add_word(command, path);
    return g_string_free(command, FALSE);
}

#include "app/state/atlas/view-state.h"

#include "app/state/zoom-steps.h"

#include <math.h>

/* Model, energy, viewport and solo. */
#define VIEW "((dddddi)d(dddd)x)"
/* The current view, the other views, pose, integrator, selection and its time. */
#define VIEW_STATE "(" VIEW "a" VIEW "(dddd)(idd)xd)"
/* Where a model has extra parameters, those of each view follow. Version 1.0 cannot parse this, and
 * so never takes the model for another. */
#define EXTENDED_VIEW_STATE "(" VIEW_STATE "as)"

static gint64 position_of(DpTrajectory *trajectory)
{
    return trajectory ? dp_trajectory_describe(trajectory).position : 0;
}

static DpTrajectory *find_position(DpMap *map, gint64 position)
{
    for (guint i = 0; i < dp_map_get_size(map); i++) {
        if (position_of(dp_map_get(map, i)) == position)
            return dp_map_get(map, i);
    }
    return NULL;
}

/* Appends the model's extra parameters to `extras`. */
static GVariant *describe_view(DpMap *map, const Model *model, GPtrArray *extras)
{
    GVariant *values[ATLAS_MODEL_COLUMNS + 1];
    for (int i = 0; i < ATLAS_MODEL_COLUMNS; i++)
        values[i] = g_variant_new_double(model_get(model, i));
    values[ATLAS_MODEL_COLUMNS] = g_variant_new_int32(model->section);
    g_ptr_array_add(extras, atlas_format_extra_parameters(model));

    const Viewport *view = dp_map_get_viewport(map);
    return g_variant_new("(rd(dddd)x)", g_variant_new_tuple(values, G_N_ELEMENTS(values)),
                         dp_map_get_energy(map), view->x_min, view->x_max, view->y_min, view->y_max,
                         position_of(dp_map_get_solo(map)));
}

char *dp_view_state_describe(DpSelection *selection)
{
    g_autoptr(GPtrArray) extras = g_ptr_array_new_with_free_func(g_free);
    GVariant *current =
        describe_view(dp_selection_get_map(selection), dp_selection_get_model(selection), extras);
    GVariantBuilder others = G_VARIANT_BUILDER_INIT(G_VARIANT_TYPE("a" VIEW));
    GListModel *maps = dp_document_get_maps(dp_selection_get_document(selection));
    for (guint i = 0; i < g_list_model_get_n_items(maps); i++) {
        g_autoptr(DpMap) map = g_list_model_get_item(maps, i);
        if (map != dp_selection_get_map(selection) &&
            (dp_map_is_zoomed(map) || dp_map_get_solo(map)))
            g_variant_builder_add_value(&others, describe_view(map, dp_map_get_model(map), extras));
    }

    PendulumState pose = dp_selection_get_starting_pose(selection);
    const PendulumIntegrator *integrator = dp_selection_get_integrator(selection);
    g_autoptr(GVariant) view_state = g_variant_ref_sink(g_variant_new(
        "(@" VIEW "@a" VIEW "(dddd)(idd)xd)", current, g_variant_builder_end(&others), pose.theta1,
        pose.theta2, pose.omega1, pose.omega2, integrator->method, integrator->step,
        integrator->tolerance, position_of(dp_selection_get_trajectory(selection)),
        dp_player_get_position(dp_selection_get_player(selection))));
    for (guint i = 0; i < extras->len; i++) {
        if (*(const char *)extras->pdata[i]) {
            g_autoptr(GVariant) extended = g_variant_ref_sink(g_variant_new(
                "(r@as)", view_state, g_variant_new_strv((gpointer)extras->pdata, extras->len)));
            return g_variant_print(extended, FALSE);
        }
    }
    return g_variant_print(view_state, FALSE);
}

static void restore_zoom(DpMap *map, const Viewport *view)
{
    if (!dp_map_is_zoomed(map) && !viewport_equal(view, dp_map_get_viewport(map)) &&
        dp_zoom_step_is_valid(view)) {
        Viewport confined = viewport_confine(view, dp_map_get_viewport(map));
        dp_map_zoom_to(map, &confined, TRUE);
    }
}

/* Returns a reference to the map, or NULL if there can be none. `model` may get friction. */
static DpMap *restore_view(DpSelection *selection, GVariant *described, const char *extra,
                           Model *model)
{
    g_autoptr(GVariant) values = NULL;
    double energy;
    Viewport view;
    gint64 solo;
    g_variant_get(described, "(rd(dddd)x)", &values, &energy, &view.x_min, &view.x_max, &view.y_min,
                  &view.y_max, &solo);
    *model = model_default();
    for (int i = 0; i < ATLAS_MODEL_COLUMNS; i++) {
        double value;
        g_variant_get_child(values, i, "d", &value);
        model_set(model, i, value);
    }
    g_variant_get_child(values, ATLAS_MODEL_COLUMNS, "i", &model->section);
    if (!atlas_parse_extra_parameters(extra, model) || !model_check(model, NULL) ||
        !model_check_energy(model, energy, NULL))
        return NULL;

    *model = model_infer_shape(model);
    Model conservative = model_without_friction(model);
    DpMap *map =
        dp_document_ensure_map(dp_selection_get_document(selection), &conservative, energy);
    restore_zoom(map, &view);
    dp_map_set_solo(map, find_position(map, solo));
    return map;
}

static void select_first_map(DpSelection *selection)
{
    Model model = model_default();
    g_autoptr(DpMap) first =
        g_list_model_get_item(dp_document_get_maps(dp_selection_get_document(selection)), 0);
    if (!first)
        first = dp_document_ensure_map(dp_selection_get_document(selection), &model, 1);
    dp_selection_set_model(selection, dp_map_get_model(first), NULL); /* no friction stays on */
    dp_selection_set_map(selection, first);
}

static void select_with_pose(DpSelection *selection, DpMap *map, const Model *model,
                             const PendulumState *pose)
{
    double energy = dp_map_get_energy(map);
    dp_selection_set_model(selection, model, NULL);
    if (model_check_state(model, pose, NULL) &&
        fabs(model_energy(model, pose) - energy) <= 1e-9 * energy)
        dp_selection_set_map_and_pose(selection, map, pose);
    /* A damped motion has left the map of its start. */
    else if (!model_has_friction(model) || !dp_selection_set_pose(selection, pose, NULL))
        dp_selection_set_map(selection, map);
}

/* A VIEW_STATE, or NULL. `extras` stays NULL unless the text has them. */
static GVariant *parse(const char *text, GStrv *extras)
{
    GVariant *view_state = g_variant_parse(G_VARIANT_TYPE(VIEW_STATE), text, NULL, NULL, NULL);
    g_autoptr(GVariant) extended =
        g_variant_parse(G_VARIANT_TYPE(EXTENDED_VIEW_STATE), text, NULL, NULL, NULL);
    if (extended)
        g_variant_get(extended, "(r^as)", &view_state, extras);
    return view_state;
}

static void restore_other_views(DpSelection *selection, GVariant *view_state, GStrv extras)
{
    guint extra_count = extras ? g_strv_length(extras) : 0;
    g_autoptr(GVariant) others = g_variant_get_child_value(view_state, 1);
    for (gsize i = 0; i < g_variant_n_children(others); i++) {
        g_autoptr(GVariant) view = g_variant_get_child_value(others, i);
        Model model;
        DpMap *map =
            restore_view(selection, view, i + 1 < extra_count ? extras[i + 1] : "", &model);
        g_clear_object(&map);
    }
}

void dp_view_state_restore_maps(DpSelection *selection, const char *text)
{
    g_auto(GStrv) extras = NULL;
    g_autoptr(GVariant) view_state = text ? parse(text, &extras) : NULL;
    if (view_state)
        restore_other_views(selection, view_state, extras);
}

void dp_view_state_restore(DpSelection *selection, const char *text)
{
    g_auto(GStrv) extras = NULL;
    g_autoptr(GVariant) view_state = text ? parse(text, &extras) : NULL;
    guint extra_count = extras ? g_strv_length(extras) : 0;
    if (!view_state) {
        select_first_map(selection);
        return;
    }

    g_autoptr(GVariant) current = NULL;
    PendulumState pose;
    PendulumIntegrator integrator = {0};
    Model model;
    gint64 selected;
    double time;
    g_variant_get(view_state, "(@" VIEW "@a" VIEW "(dddd)(idd)xd)", &current, NULL, &pose.theta1,
                  &pose.theta2, &pose.omega1, &pose.omega2, &integrator.method, &integrator.step,
                  &integrator.tolerance, &selected, &time);
    restore_other_views(selection, view_state, extras);

    g_autoptr(DpMap) map =
        restore_view(selection, current, extra_count > 0 ? extras[0] : "", &model);
    if (map)
        select_with_pose(selection, map, &model, &pose);
    else
        select_first_map(selection);
    dp_selection_set_integrator(selection, &integrator, NULL);
    dp_selection_set_trajectory(selection,
                                find_position(dp_selection_get_map(selection), selected));
    dp_player_seek(dp_selection_get_player(selection), time);
}

#include "app/ui/pendulum/setup-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/field-grid.h"

#include <glib/gi18n.h>
#include <math.h>

G_DECLARE_FINAL_TYPE(DpSetupForm, dp_setup_form, DP, SETUP_FORM, GtkBox)

struct _DpSetupForm {
    GtkBox parent_instance;
    DpSelection *selection;
    GSettings *settings;
    DpNotifier *notifier;
    GtkGrid *pose, *model;
    DpChoice *method, *section;
    DpNumberEntry *step;
};

G_DEFINE_FINAL_TYPE(DpSetupForm, dp_setup_form, GTK_TYPE_BOX)

static const DpFrame *get_frame(DpSelection *selection)
{
    return dp_playback_get_frame(dp_selection_get_playback(selection));
}

static double get_pose(gpointer selection, const DpField *field)
{
    return DP_FIELD_MEMBER(&get_frame(selection)->state, field);
}

static gboolean set_pose(gpointer selection, const DpField *field, double value, GError **error)
{
    PendulumState pose = get_frame(selection)->state;
    DP_FIELD_MEMBER(&pose, field) = value;
    return dp_selection_set_pose(selection, &pose, error);
}

static double get_model(gpointer selection, const DpField *field)
{
    return DP_FIELD_MEMBER(&get_frame(selection)->model, field);
}

static gboolean set_model(gpointer selection, const DpField *field, double value, GError **error)
{
    Model model = get_frame(selection)->model;
    DP_FIELD_MEMBER(&model, field) = value;
    return dp_selection_set_model(selection, &model, error);
}

static double get_step(gpointer selection, const DpField *field)
{
    double step = dp_selection_get_integrator(selection)->step;
    return step > 0 ? step : NAN;
}

static gboolean set_step(gpointer selection, const DpField *field, double value, GError **error)
{
    PendulumIntegrator integrator = *dp_selection_get_integrator(selection);
    integrator.step = value;
    return dp_selection_set_integrator(selection, &integrator, error);
}

#define POSE(member) get_pose, set_pose, offsetof(PendulumState, member), .angular = TRUE

static const DpField POSE_FIELDS[] = {
    {"θ1", N_("Angle of the upper rod, from straight down"), POSE(theta1)},
    {"θ2", N_("Angle of the lower rod, from straight down"), POSE(theta2)},
    {"ω1", N_("Angular velocity of the upper rod"), POSE(omega1)},
    {"ω2", N_("Angular velocity of the lower rod"), POSE(omega2)},
};

static const DpField MODEL_FIELDS[] = {DP_MODEL_FIELDS(get_model, set_model)};

static const DpField STEP_FIELD = {
    "dT", N_("Time step of lpa and heun; empty chooses it from the energy"), get_step, set_step,
    .optional = TRUE};

static void refresh(DpSetupForm *self)
{
    const PendulumIntegrator *integrator = dp_selection_get_integrator(self->selection);
    dp_field_grid_refresh(self->pose);
    dp_field_grid_refresh(self->model);
    dp_number_entry_refresh(self->step);
    dp_choice_set_selected(self->method, integrator->method);
    dp_choice_set_selected(self->section, get_frame(self->selection)->model.section);
    gtk_widget_set_sensitive(GTK_WIDGET(self->step), integrator->method != PENDULUM_TAYLOR);
}

/* A pose that moved under the user's fingers could not be typed over. */
static void on_moved(DpSetupForm *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) &&
        !dp_playback_get_playing(dp_selection_get_playback(self->selection)))
        refresh(self);
}

static void on_method_chosen(DpSetupForm *self)
{
    PendulumIntegrator integrator = {.method = dp_choice_get_selected(self->method)};
    if (integrator.method != dp_selection_get_integrator(self->selection)->method)
        dp_selection_set_integrator(self->selection, &integrator, NULL);
}

static void on_section_chosen(DpSetupForm *self)
{
    Model model = get_frame(self->selection)->model;
    model.section = dp_choice_get_selected(self->section);
    dp_selection_set_model(self->selection, &model, NULL);
}

static void dp_setup_form_class_init(DpSetupFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/setup-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, pose);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, model);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, method);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, section);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, step);
}

static void dp_setup_form_init(DpSetupForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

GtkWidget *dp_setup_form_new(DpSelection *selection, GSettings *settings, DpNotifier *notifier)
{
    DpSetupForm *self = g_object_new(dp_setup_form_get_type(), NULL);
    self->selection = selection;
    self->settings = settings;
    self->notifier = notifier;
    dp_field_grid_fill(self->pose, settings, notifier, POSE_FIELDS, G_N_ELEMENTS(POSE_FIELDS),
                       selection);
    dp_field_grid_fill(self->model, settings, notifier, MODEL_FIELDS, G_N_ELEMENTS(MODEL_FIELDS),
                       selection);
    dp_number_entry_bind(self->step, settings, notifier, &STEP_FIELD, selection);

    g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
    dp_observe(dp_selection_get_playback(selection), "moved", on_moved, self);
    dp_observe(selection, "notify::integrator", refresh, self);
    dp_observe(self->method, "notify::selected", on_method_chosen, self);
    dp_observe(self->section, "notify::selected", on_section_chosen, self);
    return GTK_WIDGET(self);
}

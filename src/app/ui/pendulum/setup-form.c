#include "app/ui/pendulum/setup-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/choice.h"
#include "app/ui/widgets/number-entry.h"

#include <glib/gi18n.h>
#include <math.h>

/* The number of a record that a field's offset stands for. */
#define FIELD_MEMBER(record, field) G_STRUCT_MEMBER(double, record, (field)->offset)

G_DECLARE_FINAL_TYPE(DpSetupForm, dp_setup_form, DP, SETUP_FORM, GtkBox)

struct _DpSetupForm {
    GtkBox parent_instance;
    DpPlayer *player;
    DpSelection *selection; /* for the double pendulum only */
    GSettings *settings;
    DpNotifier *notifier;
    GtkGrid *pose, *model;
    DpField model_fields[MODEL_PARAMETER_COUNT];
    GPtrArray *entries; /* DpNumberEntry, borrowed */
    GtkWidget *computation;
    DpChoice *method, *section;
    DpNumberEntry *step;
};

G_DEFINE_FINAL_TYPE(DpSetupForm, dp_setup_form, GTK_TYPE_BOX)

static const DpFrame *get_frame(DpSelection *selection)
{
    return dp_player_get_frame(dp_selection_get_player(selection));
}

static double get_pose(gpointer selection, const DpField *field)
{
    return FIELD_MEMBER(&get_frame(selection)->state, field);
}

static gboolean set_pose(gpointer selection, const DpField *field, double value, GError **error)
{
    PendulumState pose = get_frame(selection)->state;
    FIELD_MEMBER(&pose, field) = value;
    return dp_selection_set_pose(selection, &pose, error);
}

static double get_model(gpointer selection, const DpField *field)
{
    return FIELD_MEMBER(&get_frame(selection)->model, field);
}

static gboolean set_model(gpointer selection, const DpField *field, double value, GError **error)
{
    Model model = get_frame(selection)->model;
    FIELD_MEMBER(&model, field) = value;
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

static const DpField STEP_FIELD = {
    "dT", N_("Time step of lpa and heun; empty chooses it from the energy"), get_step, set_step,
    .optional = TRUE};

static double get_simple(gpointer simple, const DpField *field)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    return FIELD_MEMBER(&setup, field);
}

static gboolean set_simple(gpointer simple, const DpField *field, double value, GError **error)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    FIELD_MEMBER(&setup, field) = value;
    return dp_simple_set_setup(simple, &setup, TRUE, error);
}

static double get_rod(gpointer spherical, const DpField *field)
{
    SphericalPose pose = dp_spherical_get_pose(spherical);
    return FIELD_MEMBER(&pose, field);
}

static gboolean set_rod(gpointer spherical, const DpField *field, double value, GError **error)
{
    SphericalPose pose = dp_spherical_get_pose(spherical);
    FIELD_MEMBER(&pose, field) = value;
    return dp_spherical_set_pose(spherical, &pose, TRUE, error);
}

static double get_spherical_model(gpointer spherical, const DpField *field)
{
    return FIELD_MEMBER(dp_spherical_get_model(spherical), field);
}

static gboolean set_spherical_model(gpointer spherical, const DpField *field, double value,
                                    GError **error)
{
    Model model = *dp_spherical_get_model(spherical);
    FIELD_MEMBER(&model, field) = value;
    return dp_spherical_set_model(spherical, &model, error);
}

#define SIMPLE(member) get_simple, set_simple, offsetof(DpSimpleSetup, member)
#define ROD(member) get_rod, set_rod, offsetof(SphericalPose, member), .angular = TRUE

static const DpField SIMPLE_POSE[] = {
    {"θ", N_("Angle of the rod, from straight down"), SIMPLE(state.theta), .angular = TRUE},
    {"ω", N_("Angular velocity of the rod"), SIMPLE(state.omega), .angular = TRUE},
};

static const DpField SIMPLE_MODEL[] = {
    {N_("Length"), N_("Length of the rod"), SIMPLE(length)},
    {N_("Gravity"), N_("Acceleration of gravity; it may be 0"), SIMPLE(gravity)},
};

static const DpField SPHERICAL_POSE[] = {
    {N_("Tilt 1"), N_("Angle of the upper rod, from straight down"), ROD(rods[0].tilt)},
    {N_("Tilt 2"), N_("Angle of the lower rod, from straight down"), ROD(rods[1].tilt)},
    {N_("Bearing 1"), N_("Direction of the upper rod, seen from above"), ROD(rods[0].bearing)},
    {N_("Bearing 2"), N_("Direction of the lower rod, seen from above"), ROD(rods[1].bearing)},
    {N_("Swing 1"), N_("Angular velocity that adds to the upper rod’s tilt"), ROD(rods[0].swing)},
    {N_("Swing 2"), N_("Angular velocity that adds to the lower rod’s tilt"), ROD(rods[1].swing)},
    {N_("Sweep 1"), N_("Angular velocity of the upper rod, sideways"), ROD(rods[0].sweep)},
    {N_("Sweep 2"), N_("Angular velocity of the lower rod, sideways"), ROD(rods[1].sweep)},
};

static void refresh(DpSetupForm *self)
{
    for (guint i = 0; i < self->entries->len; i++)
        dp_number_entry_refresh(self->entries->pdata[i]);
    if (!self->selection)
        return;
    const PendulumIntegrator *integrator = dp_selection_get_integrator(self->selection);
    dp_choice_set_selected(self->method, integrator->method);
    dp_choice_set_selected(self->section, get_frame(self->selection)->model.section);
    gtk_widget_set_sensitive(GTK_WIDGET(self->step), integrator->method != PENDULUM_TAYLOR);
}

/* A pose that moved under the user's fingers could not be typed over. */
static void on_moved(DpSetupForm *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self)) && !dp_player_get_playing(self->player))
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

/* Two to a row: the upper rod's, then the lower one's. */
static void add_fields(DpSetupForm *self, GtkGrid *grid, const DpField *fields, int count,
                       gpointer owner)
{
    for (int i = 0; i < count; i++) {
        GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", _(fields[i].name), "xalign", 1.0,
                                        "width-chars", 8, NULL);
        DpNumberEntry *entry = g_object_new(DP_TYPE_NUMBER_ENTRY, "hexpand", TRUE, NULL);
        dp_number_entry_bind(entry, self->settings, self->notifier, &fields[i], owner);
        g_ptr_array_add(self->entries, entry);
        gtk_grid_attach(grid, label, i % 2 * 2, i / 2, 1, 1);
        gtk_grid_attach(grid, GTK_WIDGET(entry), i % 2 * 2 + 1, i / 2, 1, 1);
    }
}

/* The first `count` of MODEL_PARAMETERS, with the getter and setter of `accessors`. */
static void add_model_fields(DpSetupForm *self, DpField accessors, int count, gpointer owner)
{
    for (int i = 0; i < count; i++) {
        const ModelParameter *parameter = &MODEL_PARAMETERS[i];
        self->model_fields[i] = (DpField){parameter->label, parameter->description, accessors.get,
                                          accessors.set, parameter->offset};
    }
    add_fields(self, self->model, self->model_fields, count, owner);
}

static void fill_for_double(DpSetupForm *self, DpSelection *selection)
{
    self->selection = selection;
    add_fields(self, self->pose, POSE_FIELDS, G_N_ELEMENTS(POSE_FIELDS), selection);
    add_model_fields(self, (DpField){.get = get_model, set_model}, MODEL_BASIC_PARAMETER_COUNT,
                     selection);
    dp_number_entry_bind(self->step, self->settings, self->notifier, &STEP_FIELD, selection);
    g_ptr_array_add(self->entries, self->step);
    dp_observe(selection, "notify::integrator", refresh, self);
    dp_observe(self->method, "notify::selected", on_method_chosen, self);
    dp_observe(self->section, "notify::selected", on_section_chosen, self);
}

static void fill_for_simple(DpSetupForm *self, DpSimple *simple)
{
    add_fields(self, self->pose, SIMPLE_POSE, G_N_ELEMENTS(SIMPLE_POSE), simple);
    add_fields(self, self->model, SIMPLE_MODEL, G_N_ELEMENTS(SIMPLE_MODEL), simple);
}

static void fill_for_spherical(DpSetupForm *self, DpSpherical *spherical)
{
    add_fields(self, self->pose, SPHERICAL_POSE, G_N_ELEMENTS(SPHERICAL_POSE), spherical);
    add_model_fields(self, (DpField){.get = get_spherical_model, set_spherical_model},
                     MODEL_BASIC_PARAMETER_COUNT, spherical);
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(DP_SETUP_FORM(object)->entries);
    G_OBJECT_CLASS(dp_setup_form_parent_class)->finalize(object);
}

static void dp_setup_form_class_init(DpSetupFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    G_OBJECT_CLASS(klass)->finalize = finalize;
    g_type_ensure(DP_TYPE_CHOICE);
    g_type_ensure(DP_TYPE_NUMBER_ENTRY);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/setup-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, pose);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, model);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, computation);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, method);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, section);
    gtk_widget_class_bind_template_child(widget_class, DpSetupForm, step);
}

static void dp_setup_form_init(DpSetupForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->entries = g_ptr_array_new();
}

GtkWidget *dp_setup_form_new(DpSystems *systems, DpSelection *selection, GSettings *settings,
                             DpNotifier *notifier)
{
    DpSetupForm *self = g_object_new(dp_setup_form_get_type(), NULL);
    self->player = dp_systems_get_player(systems);
    self->settings = settings;
    self->notifier = notifier;
    if (dp_systems_get_current(systems) == DP_SYSTEM_SIMPLE)
        fill_for_simple(self, dp_systems_get_simple(systems));
    else if (dp_systems_get_current(systems) == DP_SYSTEM_SPHERICAL)
        fill_for_spherical(self, dp_systems_get_spherical(systems));
    else
        fill_for_double(self, selection);
    if (!self->selection)
        gtk_box_remove(GTK_BOX(self), self->computation);

    g_signal_connect(self, "map", G_CALLBACK(refresh), NULL);
    dp_observe(self->player, "moved", on_moved, self);
    return GTK_WIDGET(self);
}

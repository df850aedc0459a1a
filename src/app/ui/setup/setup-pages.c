#include "app/ui/setup/setup-pages.h"
#include "app/state/signals.h"
#include "app/ui/setup/model-files.h"
#include "app/ui/setup/model-menu.h"
#include "app/ui/setup/setup-arms.h"
#include "app/ui/widgets/choice.h"

#include <glib/gi18n.h>
#include <math.h>

enum {
    CHOICE_WIDTH = 190 /* pixels */
};

/* The number of a record that a field's offset stands for. A field of a Model has the index of its
 * parameter instead. */
#define FIELD_MEMBER(record, field) G_STRUCT_MEMBER(double, record, (field)->offset)

static const DpFrame *get_frame(DpSelection *selection)
{
    return dp_player_get_frame(dp_selection_get_player(selection));
}

static double get_pose(gpointer selection, const DpNumberField *field)
{
    return FIELD_MEMBER(&get_frame(selection)->state, field);
}

static gboolean set_pose(gpointer selection, const DpNumberField *field, double value,
                         GError **error)
{
    PendulumState pose = get_frame(selection)->state;
    FIELD_MEMBER(&pose, field) = value;
    return dp_selection_set_pose(selection, &pose, error);
}

static double get_model(gpointer selection, const DpNumberField *field)
{
    return model_get(dp_selection_get_model(selection), (int)field->offset);
}

static gboolean set_model(gpointer selection, const DpNumberField *field, double value,
                          GError **error)
{
    Model model = *dp_selection_get_model(selection);
    model_set(&model, (int)field->offset, value);
    return dp_selection_adjust_model(selection, &model, error);
}

static double get_step(gpointer selection, const DpNumberField *field)
{
    double step = dp_selection_get_integrator(selection)->step;
    return step > 0 ? step : NAN;
}

static gboolean set_step(gpointer selection, const DpNumberField *field, double value,
                         GError **error)
{
    PendulumIntegrator integrator = *dp_selection_get_integrator(selection);
    integrator.step = value;
    return dp_selection_set_integrator(selection, &integrator, error);
}

#define POSE(member) get_pose, set_pose, offsetof(PendulumState, member), .angular = TRUE

static const DpNumberField POSE_FIELDS[] = {
    {"θ1", N_("Angle of the upper rod, from straight down"), POSE(theta1)},
    {"θ2", N_("Angle of the lower rod, from straight down"), POSE(theta2)},
    {"ω1", N_("Angular velocity of the upper rod"), POSE(omega1), .per_time = TRUE},
    {"ω2", N_("Angular velocity of the lower rod"), POSE(omega2), .per_time = TRUE},
};

static const DpNumberField STEP_FIELD = {
    "dT", N_("Time step of lpa and heun; empty chooses it from the energy and the model"), get_step,
    set_step, .optional = TRUE};

static double get_simple(gpointer simple, const DpNumberField *field)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    return FIELD_MEMBER(&setup, field);
}

static gboolean set_simple(gpointer simple, const DpNumberField *field, double value,
                           GError **error)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    FIELD_MEMBER(&setup, field) = value;
    return dp_simple_set_setup(simple, &setup, TRUE, error);
}

static double get_rod(gpointer spherical, const DpNumberField *field)
{
    SphericalPose pose = dp_spherical_get_pose(spherical);
    return FIELD_MEMBER(&pose, field);
}

static gboolean set_rod(gpointer spherical, const DpNumberField *field, double value,
                        GError **error)
{
    SphericalPose pose = dp_spherical_get_pose(spherical);
    FIELD_MEMBER(&pose, field) = value;
    return dp_spherical_set_pose(spherical, &pose, TRUE, error);
}

static double get_spherical_model(gpointer spherical, const DpNumberField *field)
{
    return model_get(dp_spherical_get_model(spherical), (int)field->offset);
}

static gboolean set_spherical_model(gpointer spherical, const DpNumberField *field, double value,
                                    GError **error)
{
    Model model = *dp_spherical_get_model(spherical);
    model_set(&model, (int)field->offset, value);
    return dp_spherical_set_model(spherical, &model, error);
}

#define SIMPLE(member) \
    get_simple, set_simple, offsetof(DpSimpleSetup, member), .merge_steps = dp_setup_merge_steps
#define ROD(member) get_rod, set_rod, offsetof(SphericalPose, member), .angular = TRUE

static const DpNumberField SIMPLE_POSE[] = {
    {"θ", N_("Angle of the rod, from straight down"), SIMPLE(state.theta), .angular = TRUE},
    {"ω", N_("Angular velocity of the rod"), SIMPLE(state.omega), .angular = TRUE,
     .per_time = TRUE},
};

static const DpNumberField SPHERICAL_POSE[] = {
    {N_("Tilt 1"), N_("Angle of the upper rod, from straight down"), ROD(rods[0].tilt)},
    {N_("Tilt 2"), N_("Angle of the lower rod, from straight down"), ROD(rods[1].tilt)},
    {N_("Bearing 1"), N_("Direction of the upper rod, seen from above"), ROD(rods[0].bearing)},
    {N_("Bearing 2"), N_("Direction of the lower rod, seen from above"), ROD(rods[1].bearing)},
    {N_("Swing 1"), N_("Angular velocity that adds to the upper rod’s tilt"), ROD(rods[0].swing),
     .per_time = TRUE},
    {N_("Swing 2"), N_("Angular velocity that adds to the lower rod’s tilt"), ROD(rods[1].swing),
     .per_time = TRUE},
    {N_("Sweep 1"), N_("Angular velocity of the upper rod, sideways"), ROD(rods[0].sweep),
     .per_time = TRUE},
    {N_("Sweep 2"), N_("Angular velocity of the lower rod, sideways"), ROD(rods[1].sweep),
     .per_time = TRUE},
};

/* `rod_count` fields to a row, and the last `rate_rows` rows are angular velocities. */
static void add_pose(DpSetupForm *form, const DpNumberField *fields, int count, int rod_count,
                     int rate_rows)
{
    GtkWidget *degrees =
        g_object_new(GTK_TYPE_CHECK_BUTTON, "label", _("In degrees"), "action-name", "win.degrees",
                     "tooltip-text", _("Degrees or radians; 30deg and 0.5rad work either way"),
                     "focus-on-click", FALSE, NULL);
    dp_setup_form_add_section(form, _("Pose"), degrees);
    for (int i = 0; i < count; i += rod_count)
        dp_setup_form_add_fields(form, &fields[i], rod_count,
                                 i >= count - rate_rows * rod_count ? "/s" : "");
}

static void add_basic_parameters(DpSetupForm *form, DpNumberField accessors)
{
    for (int i = 0; i < MODEL_BASIC_PARAMETER_COUNT; i++) {
        accessors.offset = i;
        dp_setup_form_add_parameter(form, i, accessors);
    }
}

static void add_units(DpSetupForm *form)
{
    dp_setup_form_add_setting(
        form, "si-units", _("SI units and real time"),
        _("Read the numbers as kilograms, metres and seconds, and play in real time at 1×"));
}

static void show_method(DpChoice *choice, DpSetupForm *form)
{
    dp_choice_set_selected(choice,
                           dp_selection_get_integrator(dp_setup_form_get_owner(form))->method);
}

/* taylor chooses its own steps. */
static void show_step(GtkWidget *row, DpSetupForm *form)
{
    DpSelection *selection = dp_setup_form_get_owner(form);
    gtk_widget_set_visible(row, dp_selection_get_integrator(selection)->method != PENDULUM_TAYLOR);
}

static void on_method_chosen(DpSetupForm *form, GParamSpec *property, DpChoice *choice)
{
    DpSelection *selection = dp_setup_form_get_owner(form);
    PendulumIntegrator integrator = {.method = dp_choice_get_selected(choice)};
    g_autoptr(GError) error = NULL;
    if (integrator.method != dp_selection_get_integrator(selection)->method &&
        !dp_selection_set_integrator(selection, &integrator, &error))
        dp_setup_form_refuse(form, error);
}

static void show_section(DpChoice *choice, DpSetupForm *form)
{
    dp_choice_set_selected(choice, dp_selection_get_model(dp_setup_form_get_owner(form))->section);
}

static void on_section_chosen(DpSelection *selection, GParamSpec *property, DpChoice *choice)
{
    Model model = *dp_selection_get_model(selection);
    model.section = dp_choice_get_selected(choice);
    dp_selection_set_model(selection, &model, NULL); /* every model has both sections */
}

static void add_choice(DpSetupForm *form, const char *title, GtkWidget *choice)
{
    gtk_widget_set_size_request(choice, CHOICE_WIDTH, -1);
    gtk_widget_set_hexpand(choice, FALSE);
    dp_setup_form_add_section(form, title, choice);
}

static void add_computation(DpSetupForm *form, DpSelection *selection)
{
    GtkWidget *section = g_object_new(DP_TYPE_CHOICE, "labels",
                                      (const char *[]){"θ2 = 0", "θ1 = 0", NULL}, "tooltip-text",
                                      _("Which rod’s passage puts a point on the map: θ2 = 0 plots "
                                        "(θ1, L1), and θ1 = 0 plots (θ2, L2)"),
                                      NULL);
    add_choice(form, _("Section"), section);
    dp_observe(form, "refresh", show_section, section);
    dp_observe(section, "notify::selected", on_section_chosen, selection);

    GtkWidget *method = g_object_new(
        DP_TYPE_CHOICE, "labels", (const char *[]){"taylor", "lpa", "heun", NULL}, "tooltip-text",
        _("taylor is exact to the last digits; lpa and heun show what simpler methods do"), NULL);
    add_choice(form, _("Method"), method);
    dp_observe(form, "refresh", show_method, method);
    dp_observe(method, "notify::selected", on_method_chosen, form);
    dp_observe(form, "refresh", show_step, dp_setup_form_add_fields(form, &STEP_FIELD, 1, "s"));
    dp_observe(selection, "notify::integrator", dp_setup_form_refresh, form);
}

GtkWidget *dp_double_setup_new(DpWorkspace *workspace)
{
    DpSelection *selection = workspace->selection;
    DpSetupForm *form = dp_setup_form_new(selection, dp_selection_get_player(selection),
                                          workspace->settings, workspace->notifier);
    GtkWidget *models = dp_model_file_buttons_new(workspace);
    gtk_box_prepend(GTK_BOX(models), dp_model_menu_new(workspace));
    dp_setup_form_add_section(form, _("Model"), models);
    add_basic_parameters(form, (DpNumberField){.get = get_model, set_model});
    dp_setup_form_add_arms(form, (DpNumberField){.get = get_model, set_model});
    dp_setup_form_add_setting(
        form, "keep-energy-ratio", _("Scale the energy with the model"),
        _("The energy keeps its ratio to the largest potential energy, so that only the shape of "
          "the map changes. Otherwise the pose is kept"));
    add_units(form);
    add_pose(form, POSE_FIELDS, G_N_ELEMENTS(POSE_FIELDS), 2, 1);
    add_computation(form, selection);
    dp_observe(selection, "notify::model", dp_setup_form_refresh, form);
    return GTK_WIDGET(form);
}

GtkWidget *dp_simple_setup_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier)
{
    DpSetupForm *form = dp_setup_form_new(simple, dp_setup_get_player(simple), settings, notifier);
    dp_setup_form_add_section(form, _("Model"), NULL);
    dp_setup_form_add_parameter(
        form, PARAMETER_length1,
        (DpNumberField){N_("Length"), N_("Length of the rod"), SIMPLE(length)});
    dp_setup_form_add_parameter(form, PARAMETER_gravity,
                                (DpNumberField){NULL, NULL, SIMPLE(gravity)});
    add_units(form);
    add_pose(form, SIMPLE_POSE, G_N_ELEMENTS(SIMPLE_POSE), 1, 1);
    return GTK_WIDGET(form);
}

GtkWidget *dp_spherical_setup_new(DpSpherical *spherical, GSettings *settings, DpNotifier *notifier)
{
    DpSetupForm *form =
        dp_setup_form_new(spherical, dp_setup_get_player(spherical), settings, notifier);
    dp_setup_form_add_section(form, _("Model"), NULL);
    add_basic_parameters(form, (DpNumberField){.get = get_spherical_model,
                                               set_spherical_model,
                                               .merge_steps = dp_setup_merge_steps});
    add_units(form);
    add_pose(form, SPHERICAL_POSE, G_N_ELEMENTS(SPHERICAL_POSE), 1, 4);
    return GTK_WIDGET(form);
}

#include "app/ui/systems/chain-form.h"
#include "app/state/signals.h"
#include "app/ui/widgets/field-grid.h"

#include <glib/gi18n.h>

G_DECLARE_FINAL_TYPE(DpChainForm, dp_chain_form, DP, CHAIN_FORM, GtkBox)

struct _DpChainForm {
    GtkBox parent_instance;
    DpChainPlayer *player;
    GtkGrid *pose, *model;
};

G_DEFINE_FINAL_TYPE(DpChainForm, dp_chain_form, GTK_TYPE_BOX)

static double get_simple(gpointer simple, const DpField *field)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    return DP_FIELD_MEMBER(&setup, field);
}

static gboolean set_simple(gpointer simple, const DpField *field, double value, GError **error)
{
    DpSimpleSetup setup = dp_simple_get_setup(simple);
    DP_FIELD_MEMBER(&setup, field) = value;
    return dp_simple_set_setup(simple, &setup, TRUE, error);
}

static double get_pose(gpointer spherical, const DpField *field)
{
    DpSphericalPose pose = dp_spherical_get_pose(spherical);
    return DP_FIELD_MEMBER(&pose, field);
}

static gboolean set_pose(gpointer spherical, const DpField *field, double value, GError **error)
{
    DpSphericalPose pose = dp_spherical_get_pose(spherical);
    DP_FIELD_MEMBER(&pose, field) = value;
    return dp_spherical_set_pose(spherical, &pose, TRUE, error);
}

static double get_model(gpointer spherical, const DpField *field)
{
    return DP_FIELD_MEMBER(dp_spherical_get_model(spherical), field);
}

static gboolean set_model(gpointer spherical, const DpField *field, double value, GError **error)
{
    Model model = *dp_spherical_get_model(spherical);
    DP_FIELD_MEMBER(&model, field) = value;
    return dp_spherical_set_model(spherical, &model, error);
}

#define SIMPLE(member) get_simple, set_simple, offsetof(DpSimpleSetup, member)
#define ROD(member) get_pose, set_pose, offsetof(DpSphericalPose, member), .angular = TRUE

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

static const DpField SPHERICAL_MODEL[] = {DP_MODEL_FIELDS(get_model, set_model)};

/* A pose that moved under the user's fingers could not be typed over. */
static void on_moved(DpChainForm *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || dp_player_get_playing(DP_PLAYER(self->player)))
        return;
    dp_field_grid_refresh(self->pose);
    dp_field_grid_refresh(self->model);
}

static void dp_chain_form_class_init(DpChainFormClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);
    gtk_widget_class_set_template_from_resource(widget_class, RESOURCE_PATH "/ui/chain-form.ui");
    gtk_widget_class_bind_template_child(widget_class, DpChainForm, pose);
    gtk_widget_class_bind_template_child(widget_class, DpChainForm, model);
}

static void dp_chain_form_init(DpChainForm *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

static GtkWidget *make_form(gpointer player, const DpField *pose, int pose_count,
                            const DpField *model, int model_count)
{
    DpChainForm *self = g_object_new(dp_chain_form_get_type(), NULL);
    GSettings *settings = dp_chain_player_get_preferences(player);
    DpNotifier *notifier = dp_chain_player_get_notifier(player);
    self->player = player;
    dp_field_grid_fill(self->pose, settings, notifier, pose, pose_count, player);
    dp_field_grid_fill(self->model, settings, notifier, model, model_count, player);
    dp_observe(player, "moved", on_moved, self);
    return GTK_WIDGET(self);
}

GtkWidget *dp_chain_form_new_simple(DpSimple *simple)
{
    return make_form(simple, SIMPLE_POSE, G_N_ELEMENTS(SIMPLE_POSE), SIMPLE_MODEL,
                     G_N_ELEMENTS(SIMPLE_MODEL));
}

GtkWidget *dp_chain_form_new_spherical(DpSpherical *spherical)
{
    return make_form(spherical, SPHERICAL_POSE, G_N_ELEMENTS(SPHERICAL_POSE), SPHERICAL_MODEL,
                     G_N_ELEMENTS(SPHERICAL_MODEL));
}

#include "app/ui/setup/setup-arms.h"
#include "app/state/signals.h"
#include "app/ui/widgets/choice.h"

#include <glib/gi18n.h>

/* The choice after the ModelShapes: centres and inertias are the user's. */
enum {
    FREE_ARMS = SHAPE_BARS + 1
};

static const Model *get_model(DpSetupForm *form)
{
    return dp_selection_get_model(dp_setup_form_get_owner(form));
}

static guint arms_of(const Model *model)
{
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].of_shape && model_is_set(model, i))
            return FREE_ARMS;
    }
    return model->shape;
}

static void show_arms(DpChoice *choice, DpSetupForm *form)
{
    dp_choice_set_selected(choice, arms_of(get_model(form)));
}

static void show_if_free(GtkWidget *row, DpSetupForm *form)
{
    gtk_widget_set_visible(row, arms_of(get_model(form)) == FREE_ARMS);
}

/* Free arms begin as the shape left them. */
static void on_arms_chosen(DpSetupForm *form, GParamSpec *property, DpChoice *choice)
{
    Model model = *get_model(form);
    guint arms = dp_choice_get_selected(choice);
    if (arms == arms_of(&model))
        return;
    if (arms != FREE_ARMS)
        model = model_with_shape(&model, arms);
    for (int i = 0; i < MODEL_PARAMETER_COUNT && arms == FREE_ARMS; i++) {
        if (MODEL_PARAMETERS[i].of_shape)
            model_set(&model, i, model_get(&model, i));
    }
    g_autoptr(GError) error = NULL;
    if (!dp_selection_adjust_model(dp_setup_form_get_owner(form), &model, &error))
        dp_setup_form_refuse(form, error);
}

static void add_parameters(DpSetupForm *form, DpNumberField accessors, bool dissipating)
{
    for (int i = MODEL_BASIC_PARAMETER_COUNT; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].dissipates != dissipating)
            continue;
        accessors.offset = i;
        GtkWidget *row = dp_setup_form_add_parameter(form, i, accessors);
        if (MODEL_PARAMETERS[i].of_shape)
            dp_observe(form, "refresh", show_if_free, row);
    }
}

void dp_setup_form_add_arms(DpSetupForm *form, DpNumberField accessors)
{
    GtkWidget *arms = g_object_new(
        DP_TYPE_CHOICE, "labels", (const char *[]){_("Bobs"), _("Bars"), _("Free"), NULL},
        "tooltip-text",
        _("Point masses on light rods, uniform bars, or any centres of mass and inertias"), NULL);
    gtk_widget_add_css_class(dp_setup_form_add_row(form, _("Arms"), arms), "between-sliders");
    dp_observe(form, "refresh", show_arms, arms);
    dp_observe(arms, "notify::selected", on_arms_chosen, form);
    add_parameters(form, accessors, false);
    add_parameters(form, accessors, true);
}

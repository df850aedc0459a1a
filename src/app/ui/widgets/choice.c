#include "app/ui/widgets/choice.h"
#include "app/state/signals.h"

struct _DpChoice {
    GtkBox parent_instance;
    GPtrArray *buttons;
    guint selected;
};

G_DEFINE_FINAL_TYPE(DpChoice, dp_choice, GTK_TYPE_BOX)

enum {
    PROP_LABELS = 1,
    PROP_SELECTED,
    PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];

guint dp_choice_get_selected(DpChoice *self)
{
    return self->selected;
}

void dp_choice_set_selected(DpChoice *self, guint index)
{
    if (index < self->buttons->len)
        gtk_toggle_button_set_active(g_ptr_array_index(self->buttons, index), TRUE);
}

void dp_choice_hide(DpChoice *self, guint index)
{
    gtk_widget_set_visible(g_ptr_array_index(self->buttons, index), FALSE);
}

static void on_toggled(DpChoice *self, GtkToggleButton *button)
{
    if (gtk_toggle_button_get_active(button) &&
        g_ptr_array_find(self->buttons, button, &self->selected))
        g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SELECTED]);
}

static void add_buttons(DpChoice *self, char **labels)
{
    for (guint i = 0; labels && labels[i]; i++) {
        GtkWidget *button =
            g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", labels[i], "active", i == 0, "group",
                         i > 0 ? g_ptr_array_index(self->buttons, 0) : NULL, "focus-on-click",
                         FALSE, "hexpand", TRUE, NULL);
        g_object_bind_property(self, "tooltip-text", button, "tooltip-text", G_BINDING_SYNC_CREATE);
        dp_observe(button, "toggled", on_toggled, self);
        g_ptr_array_add(self->buttons, button);
        gtk_box_append(GTK_BOX(self), button);
    }
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    g_value_set_uint(value, DP_CHOICE(object)->selected);
}

static void set_property(GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
    if (id == PROP_LABELS)
        add_buttons(DP_CHOICE(object), g_value_get_boxed(value));
    else
        dp_choice_set_selected(DP_CHOICE(object), g_value_get_uint(value));
}

static void finalize(GObject *object)
{
    g_ptr_array_unref(DP_CHOICE(object)->buttons);
    G_OBJECT_CLASS(dp_choice_parent_class)->finalize(object);
}

static void dp_choice_class_init(DpChoiceClass *klass)
{
    GObjectClass *object_class = G_OBJECT_CLASS(klass);
    object_class->get_property = get_property;
    object_class->set_property = set_property;
    object_class->finalize = finalize;

    properties[PROP_LABELS] =
        g_param_spec_boxed("labels", NULL, NULL, G_TYPE_STRV,
                           G_PARAM_WRITABLE | G_PARAM_CONSTRUCT_ONLY | G_PARAM_STATIC_STRINGS);
    properties[PROP_SELECTED] =
        g_param_spec_uint("selected", NULL, NULL, 0, G_MAXUINT, 0,
                          G_PARAM_READWRITE | G_PARAM_EXPLICIT_NOTIFY | G_PARAM_STATIC_STRINGS);
    g_object_class_install_properties(object_class, PROP_COUNT, properties);
}

static void dp_choice_init(DpChoice *self)
{
    self->buttons = g_ptr_array_new();
    gtk_widget_set_hexpand(GTK_WIDGET(self), FALSE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "linked");
}

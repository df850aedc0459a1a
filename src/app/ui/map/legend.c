#include "app/ui/map/legend.h"
#include "app/state/signals.h"
#include "app/ui/plot/plot-marks.h"
#include "tasks/fit/crossing-overlay.h"

#include <adwaita.h>
#include <glib/gi18n.h>
#include <math.h>

/* The first three are in the order of a theme's backdrop. */
typedef enum {
    SIGN_SEA,
    SIGN_UNDECIDED,
    SIGN_REGULAR,
    SIGN_FILLED_SEA,
    SIGN_START,
    SIGN_RING,
    SIGN_MIRROR,
    SIGN_MEASURED,
} Sign;

static const struct {
    Sign sign;
    const char *name, *meaning; /* untranslated */
} ENTRIES[] = {
    {SIGN_REGULAR, N_("Blue curves"), N_("Regular motion, which stays on its curve")},
    {SIGN_SEA, N_("Sand"), N_("Chaos, which wanders all over this sea")},
    {SIGN_UNDECIDED, N_("Grey curves"), N_("Not yet known to be one or the other")},
    {SIGN_FILLED_SEA, N_("Grey points"), N_("Chaotic trajectories that Fill has added")},
    {SIGN_START, N_("Diamond"), N_("Where a trajectory starts")},
    {SIGN_RING, N_("Ring"), N_("The crossing that the pendulum has reached")},
    {SIGN_MIRROR, N_("Mirrored points"),
     N_("With Mirror, each point is also drawn at the opposite angle, where the mirrored motion "
        "crosses backwards in time. They are never stored or counted")},
    {SIGN_MEASURED, N_("Magenta marks"),
     N_("Crossings of a fitted measurement. Friction gives each its own energy: dots are near this "
        "map’s, and rings belong to other maps")},
};

/* Evenly spread, by the golden angle. */
static void draw_cloud(cairo_t *cr, double radius)
{
    int count = (int)(radius * radius / 2);
    for (int i = 0; i < count; i++) {
        double distance = radius * sqrt((i + 0.5) / count), angle = 2.39996 * i;
        cairo_new_sub_path(cr);
        cairo_arc(cr, distance * cos(angle), distance * sin(angle), 1, 0, 2 * G_PI);
    }
    cairo_fill(cr);
}

static void draw_circle(cairo_t *cr, double x, double radius)
{
    cairo_arc(cr, x, 0, radius, 0, 2 * G_PI);
    cairo_stroke(cr);
}

static void draw_sign(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    Sign sign = *(const Sign *)data;
    const PlotTheme *theme = dp_plot_get_theme();
    double radius = height / 2.0 - 1;
    cairo_translate(cr, width / 2.0, height / 2.0);
    cairo_set_line_width(cr, 1.5);
    plot_set_color(cr,
                   sign <= SIGN_REGULAR      ? theme->backdrop_alone[sign]
                   : sign == SIGN_FILLED_SEA ? COLOR_SEA
                   : sign == SIGN_RING       ? theme->ink
                                             : color_from_palette(0),
                   1);
    switch (sign) {
    case SIGN_SEA:
    case SIGN_FILLED_SEA:
        draw_cloud(cr, radius);
        break;
    case SIGN_UNDECIDED:
    case SIGN_REGULAR:
        draw_circle(cr, 0, radius);
        draw_circle(cr, 0, radius / 2);
        break;
    case SIGN_START:
        cairo_rotate(cr, G_PI / 4);
        cairo_rectangle(cr, -4, -4, 8, 8);
        cairo_stroke(cr);
        break;
    case SIGN_RING:
        cairo_set_line_width(cr, 2);
        draw_circle(cr, 0, 7);
        break;
    case SIGN_MEASURED:
        plot_set_color(cr, COLOR_MEASURED, 1);
        draw_circle(cr, 6, 2.5);
        cairo_arc(cr, -5, 0, 4, 0, 2 * G_PI);
        cairo_fill(cr);
        break;
    case SIGN_MIRROR:
        draw_circle(cr, -7, 3.5);
        draw_circle(cr, 7, 3.5);
        plot_set_color(cr, theme->frame, 1);
        cairo_rectangle(cr, -0.5, -radius, 1, 2 * radius);
        cairo_fill(cr);
        break;
    }
}

static GtkWidget *make_sign(const Sign *sign, int size)
{
    GtkWidget *area =
        g_object_new(GTK_TYPE_DRAWING_AREA, "content-width", size, "content-height", size, "valign",
                     GTK_ALIGN_CENTER, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(area), draw_sign, (gpointer)sign, NULL);
    dp_observe(adw_style_manager_get_default(), "notify::dark", gtk_widget_queue_draw, area);
    return area;
}

static void make_key(GtkMenuButton *button, gpointer data)
{
    if (gtk_menu_button_get_popover(button))
        return;
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "column-spacing", 12, NULL);
    gtk_widget_add_css_class(GTK_WIDGET(grid), "legend-key");
    for (int i = 0; i < (int)G_N_ELEMENTS(ENTRIES); i++) {
        GtkWidget *name = g_object_new(GTK_TYPE_LABEL, "label", _(ENTRIES[i].name), "xalign", 0.0,
                                       "margin-top", i > 0 ? 8 : 0, NULL);
        GtkWidget *meaning =
            g_object_new(GTK_TYPE_LABEL, "label", _(ENTRIES[i].meaning), "xalign", 0.0, "wrap",
                         TRUE, "width-chars", 40, "max-width-chars", 40, NULL);
        gtk_widget_add_css_class(meaning, "caption");
        gtk_widget_add_css_class(meaning, "dim-label");
        gtk_grid_attach(grid, make_sign(&ENTRIES[i].sign, 24), 0, 2 * i, 1, 2);
        gtk_grid_attach(grid, name, 1, 2 * i, 1, 1);
        gtk_grid_attach(grid, meaning, 1, 2 * i + 1, 1, 1);
    }
    gtk_menu_button_set_popover(button, g_object_new(GTK_TYPE_POPOVER, "child", grid, "has-arrow",
                                                     FALSE, "halign", GTK_ALIGN_START, NULL));
}

GtkWidget *dp_legend_new(GSettings *settings)
{
    GtkBox *colors = GTK_BOX(gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 4));
    gtk_box_append(colors, make_sign(&ENTRIES[0].sign, 14));
    gtk_box_append(colors,
                   g_object_new(GTK_TYPE_LABEL, "label", _("Regular"), "margin-end", 4, NULL));
    gtk_box_append(colors, make_sign(&ENTRIES[1].sign, 14));
    gtk_box_append(colors, gtk_label_new(_("Chaotic")));
    GtkWidget *plain = gtk_label_new(_("Legend"));
    g_settings_bind(settings, "backdrop", colors, "visible", G_SETTINGS_BIND_GET);
    g_settings_bind(settings, "backdrop", plain, "visible",
                    G_SETTINGS_BIND_GET | G_SETTINGS_BIND_INVERT_BOOLEAN);
    GtkWidget *face = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 0);
    gtk_box_append(GTK_BOX(face), GTK_WIDGET(colors));
    gtk_box_append(GTK_BOX(face), plain);

    GtkWidget *button = g_object_new(
        GTK_TYPE_MENU_BUTTON, "child", face, "direction", GTK_ARROW_UP, "always-show-arrow", TRUE,
        "has-frame", FALSE, "focus-on-click", FALSE, "halign", GTK_ALIGN_START, "valign",
        GTK_ALIGN_END, "tooltip-text", _("Legend: What the Colours and Marks Mean"), NULL);
    gtk_accessible_update_property(GTK_ACCESSIBLE(button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                   _("Legend"), -1);
    gtk_widget_add_css_class(button, "legend");
    gtk_menu_button_set_create_popup_func(GTK_MENU_BUTTON(button), make_key, NULL, NULL);
    return button;
}

#include "app/state/view-text.h"
#include "app/state/round-numbers.h"
#include "base/failure.h"
#include "base/number.h"
#include "tasks/fill/map-part.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean dp_view_parse(const char *text, Viewport *viewport, GError **error)
{
    static const char *const SIDES[] = {N_("Left"), N_("Right"), N_("Bottom"), N_("Top")};
    g_auto(GStrv) words = g_strsplit(text, strchr(text, ';') ? ";" : ",", -1);
    if (g_strv_length(words) != 4)
        return fail(error, FAILURE_BAD_INPUT,
                    _("A view is four numbers: left, right, bottom, top. With decimal commas, "
                      "put semicolons between them"));
    double sides[4];
    for (int i = 0; i < 4; i++) {
        if (i < 2 ? !number_parse_angle(words[i], _(SIDES[i]), FALSE, &sides[i], error)
                  : !number_parse(words[i], _(SIDES[i]), &sides[i], error))
            return FALSE;
    }
    *viewport = (Viewport){sides[0], sides[1], sides[2], sides[3]};
    return TRUE;
}

/* To a ten-thousandth of the range. */
static void append_range(GString *text, double min, double max)
{
    int digits = 5 + (int)ceil(log10(fmax(fabs(min), fabs(max)) / (max - min)));
    g_autofree char *format = g_strdup_printf("%%.%dg", MIN(digits, 17));
    char number[G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < 2; i++)
        g_string_append_printf(text, "%s%s", text->len ? "," : "",
                               g_ascii_formatd(number, sizeof number, format, i ? max : min));
}

char *dp_view_format(const Viewport *viewport)
{
    GString *text = g_string_new(NULL);
    append_range(text, viewport->x_min, viewport->x_max);
    append_range(text, viewport->y_min, viewport->y_max);
    return g_string_free(text, FALSE);
}

char *dp_view_format_factor(double factor)
{
    factor = dp_round_to_digits(fmax(factor, 1), 2);
    if (factor >= 1e9)
        return g_strdup_printf(_("×%g billion"), factor / 1e9);
    return factor >= 1e6 ? g_strdup_printf(_("×%g million"), factor / 1e6)
                         : g_strdup_printf("×%'g", factor);
}

char *dp_view_format_map_zoom(const Model *model, double energy, const Viewport *viewport)
{
    MapPart part = map_part_of_view(model, energy, viewport, FALSE);
    return dp_view_format_factor(map_part_zoom(&part));
}

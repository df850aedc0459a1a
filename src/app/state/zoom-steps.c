#include "app/state/zoom-steps.h"

#include <math.h>

GArray *dp_zoom_steps_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Viewport));
}

Viewport dp_zoom_steps_get_view(const GArray *steps, const Viewport *whole)
{
    return steps->len > 0 ? g_array_index(steps, Viewport, steps->len - 1) : *whole;
}

void dp_zoom_steps_add(GArray *steps, Viewport view, gboolean new_step)
{
    if (!new_step)
        dp_zoom_steps_go_back(steps);
    g_array_append_val(steps, view);
}

void dp_zoom_steps_go_back(GArray *steps)
{
    g_array_set_size(steps, MAX(steps->len, 1) - 1);
}

gboolean dp_zoom_step_is_valid(const Viewport *view)
{
    double width = view->x_max - view->x_min, height = view->y_max - view->y_min;
    return width > 0 && height > 0 && isfinite(width * height);
}

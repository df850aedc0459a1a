#include "app/ui/widgets/throttle.h"

enum {
    PERIOD_MS = 150
};

static gboolean on_timer(gpointer data)
{
    DpThrottle *throttle = data;
    throttle->timer = 0;
    if (throttle->stale)
        dp_throttle_request(throttle);
    return G_SOURCE_REMOVE;
}

void dp_throttle_request(DpThrottle *throttle)
{
    throttle->stale = throttle->timer != 0;
    if (throttle->stale || !throttle->widget)
        return;
    throttle->timer = g_timeout_add(PERIOD_MS, on_timer, throttle);
    throttle->refresh(throttle->widget);
}

void dp_throttle_postpone(DpThrottle *throttle)
{
    throttle->stale = TRUE;
    if (!throttle->timer && throttle->widget)
        throttle->timer = g_timeout_add(PERIOD_MS, on_timer, throttle);
}

void dp_throttle_stop(DpThrottle *throttle)
{
    g_clear_handle_id(&throttle->timer, g_source_remove);
    throttle->widget = NULL;
}

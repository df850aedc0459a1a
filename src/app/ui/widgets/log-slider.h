/* A logarithmic slider for a number. It stops at two-digit values, and at marks that it shows. */
#pragma once

#include "app/ui/widgets/number-entry.h"

#define DP_TYPE_LOG_SLIDER (dp_log_slider_get_type())
G_DECLARE_FINAL_TYPE(DpLogSlider, dp_log_slider, DP, LOG_SLIDER, GtkScale)

typedef struct {
    double lowest, highest;
    gboolean from_zero; /* the lower end stands for 0 */
} DpSliderRange;

/* `field` and `owner` outlive the slider. */
GtkWidget *dp_log_slider_new(const DpNumberField *field, gpointer owner, DpNotifier *notifier);
/* Of doubles, for the owner to fill before a refresh. */
GArray *dp_log_slider_get_marks(DpLogSlider *self);
/* Shows the current number. The knob moves in no other way. */
void dp_log_slider_refresh(DpLogSlider *self, DpSliderRange range);

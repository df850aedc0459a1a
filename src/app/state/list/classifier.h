/* Says in a few words what kind of motion a trajectory of the current map is, by the rule of
 * verdict.h. It judges only those that it is asked about, when the workers have nothing else to do.
 *
 * The signal "changed" follows new verdicts. */
#pragma once

#include "app/state/selection/selection.h"

#define DP_TYPE_CLASSIFIER (dp_classifier_get_type())
G_DECLARE_FINAL_TYPE(DpClassifier, dp_classifier, DP, CLASSIFIER, GObject)

DpClassifier *dp_classifier_new(DpSelection *selection);
/* Such as "regular, island of 5". NULL until it is known, and for good where the points are those
 * of another method or program, which need not behave as the pendulum does. */
char *dp_classifier_describe(DpClassifier *self, DpTrajectory *trajectory);

/* Shared by selection.c, which keeps what is current, and launch.c, which starts motions. */
#pragma once

#include "app/state/selection/selection.h"

struct _DpSelection {
    GObject parent_instance;
    DpDocument *document;
    GSettings *settings;
    DpNotifier *notifier;
    DpPlayer *player; /* holds the selected trajectory, or the pose */

    DpMap *map;
    Model model; /* the map's, but with friction, and with its shape as it was chosen */
    PendulumIntegrator integrator;
    gboolean active;
    /* That dp_selection_adjust_model() keeps, or 0 if the map was chosen otherwise. Taking it anew
     * from each rounded energy would not lead back to the same map. */
    double energy_ratio;
    EngineJob *lookahead;     /* looks for the selected trajectory's first crossing */
    DpTrajectory *prefetched; /* of the latest preview; on no map */
};

/* Answers the requests and halts of its player. */
void dp_selection_serve_player(DpSelection *self);

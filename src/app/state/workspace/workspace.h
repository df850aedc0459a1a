/* The objects behind one window. Only a window and its pages see them all: these give each of
 * their widgets the ones that it needs. */
#pragma once

#include "app/state/analysis/chaotic-share.h"
#include "app/state/analysis/exponents.h"
#include "app/state/analysis/followed-orbit.h"
#include "app/state/analysis/orbit-finder.h"
#include "app/state/analysis/orbit-manifolds.h"
#include "app/state/atlas/autosave.h"
#include "app/state/live/backdrop.h"
#include "app/state/live/filler.h"
#include "app/state/live/named-views.h"
#include "app/state/measurement/measurement.h"
#include "app/state/models/model-library.h"
#include "app/state/views/fractal.h"

#define DP_TYPE_WORKSPACE (dp_workspace_get_type())
G_DECLARE_FINAL_TYPE(DpWorkspace, dp_workspace, DP, WORKSPACE, GObject)

struct _DpWorkspace {
    GObject parent_instance;
    GSettings *settings;
    DpNotifier *notifier;
    DpDocument *document;
    DpSelection *selection;
    DpBackdrop *backdrop;
    DpFiller *filler;
    DpNamedViews *named_views;
    DpFractal *fractal;
    DpModelLibrary *models;
    GObject *zoom_history;
    DpAutosave *autosave; /* NULL until its owner wants the work saved */

    DpOrbitFinder *orbit_finder;
    DpFollowedOrbit *followed_orbit;
    DpChaoticShare *chaotic_share;
    DpMeasurement *measurement;
    DpHeatMap *heat_map;
    GPtrArray *analyses; /* DpAnalysis: all of them. The first is drawn on top */

    GActionMap *actions, *window; /* private */
};

DpWorkspace *dp_workspace_new(GSettings *settings);
/* Those of the map, the preferences, Fill and the analyses. A workspace has one window. */
void dp_workspace_add_actions(DpWorkspace *self, GActionMap *window);

/* The current map, with its mirror image and what the analyses draw on it. */
Scene *dp_workspace_make_scene(DpWorkspace *self);

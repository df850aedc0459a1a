/* What can be exported. Each subject makes a figure, writes the numbers behind it, and spells the
 * command that draws it. A new one needs a DpSubject, and a place in one of the lists below. */
#pragma once

#include "app/ui/export/backdrop-cache.h"
#include "app/ui/export/scope.h"
#include "plot/figure.h"

typedef enum {
    DP_SUBJECT_BACKDROP = 1 << 0,  /* it may have one */
    DP_SUBJECT_CROSSINGS = 1 << 1, /* which may be mirrored, or be vectors */
    DP_SUBJECT_PANELS = 1 << 2,    /* of the map's energies or views */
    DP_SUBJECT_MOVES = 1 << 3,     /* with the pendulum, which is stopped for the dialog */
    DP_SUBJECT_ANGLES = 1 << 4,    /* its graph on the screen follows the preference for degrees */
    DP_SUBJECT_FRACTAL_ZOOMS = 1 << 5, /* as its panels */
} DpSubjectTraits;

typedef struct {
    Viewport viewport;
    char *name; /* may be NULL */
} DpPanelView;

typedef struct DpSubject DpSubject;
typedef struct DpExport DpExport;

/* One request for a figure, a table or a command. */
struct DpExport {
    const DpSubject *subject;
    DpExportScope scope;
    FigureOptions options;
    gboolean backdrop, mirror;
    GArray *energies, *views;   /* double and DpPanelView; one has entries if there are panels */
    gboolean is_draft;          /* then what the window has computed is fine enough */
    DpBackdropCache *backdrops; /* may be NULL */
    char *path;

    /* For the subject to fill in. It leaves what is slow to `finish`, which runs on a worker. */
    Figure *figure;
    gboolean (*finish)(DpExport *self, const Monitor *monitor, GError **error);
    gpointer data;
    GDestroyNotify free_data;
};

/* The last three are called only while there is something to export. */
struct DpSubject {
    const char *id;   /* in the names of files, and for a DpGraphView's "subject" */
    const char *name; /* untranslated */
    DpSubjectTraits traits;
    int variant; /* tells apart the subjects that share their functions */
    /* What to do to get something to export, or NULL if there is. It may be left out. */
    const char *(*explain_absence)(const DpExportScope *scope);
    gboolean (*make_figure)(DpExport *export, GError **error);
    gboolean (*write_numbers)(DpExport *export, GError **error);
    /* Appends all but the figure's options and its file. `caveat` says how the command's picture
     * differs, if it does. */
    gboolean (*spell_command)(DpExport *export, GString *command, const char **caveat,
                              GError **error);
    const char *of; /* the command's --of, or NULL */
};

/* Each list ends with an entry that has no id. */
extern const DpSubject DP_MAP_SUBJECTS[], DP_FIELD_SUBJECTS[], DP_ANALYSIS_SUBJECTS[],
    DP_MOTION_SUBJECTS[], DP_FIT_SUBJECTS[];

const DpSubject *dp_subject_find(const char *id);
/* That of the enlarged graph, or else of the current view. NULL for the spherical pendulum. */
const DpSubject *dp_subject_get_current(const DpExportScope *scope);
/* Those of the current pendulum that have something to export, and `also`. */
GPtrArray *dp_subject_list(const DpExportScope *scope, const DpSubject *also);

/* The rest is for subjects. */

/* Whether the window draws on the map what the atlas does not hold as such. */
gboolean dp_subject_map_has_marks(const DpExportScope *scope);
/* The values to which the user has zoomed the subject's graph, or all NaN. */
Viewport dp_subject_get_zoom(const DpExport *export);
/* Takes the graph, as a panel beneath any others. Where a limit is NaN, the graph's own counts. */
void dp_subject_add_graph(DpExport *export, Graph *graph, const Viewport *limits);
/* Saves the atlas, and spells `export` of these maps, which must not be empty. */
gboolean dp_subject_spell_export(const DpExport *export, DpMap *const *maps, guint count,
                                 GString *command, GError **error);

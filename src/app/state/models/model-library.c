#include "app/state/models/model-library.h"
#include "app/state/signals.h"
#include "base/failure.h"
#include "store/model-file.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

#define SUFFIX ".ini"

enum {
    MAX_NAME_LENGTH = 60 /* characters; in UTF-8 they fit a file's name */
};

static const struct {
    const char *name; /* untranslated */
    Model model;
    gboolean in_si_units;
} EXAMPLES[] = {
    {N_("Standard"), {1, 1, 1, 1, 1}},
    {N_("Light Lower Bob"), {1, 0.1, 1, 1, 1}},
    {N_("Heavy Lower Bob"), {1, 10, 1, 1, 1}},
    {N_("Metre Rods on Earth"), {1, 1, 1, 1, EARTH_GRAVITY}, TRUE},
    {N_("25 cm Bars on Earth"), {0.1, 0.1, 0.25, 0.25, EARTH_GRAVITY, .shape = SHAPE_BARS}, TRUE},
};

struct _DpModelLibrary {
    GObject parent_instance;
    char *folder;
    DpNotifier *notifier;
    GArray *models; /* empty until the folder has been read */
};

G_DEFINE_FINAL_TYPE(DpModelLibrary, dp_model_library, G_TYPE_OBJECT)

static guint changed_signal;

static void clear_named(gpointer named)
{
    g_free(((DpNamedModel *)named)->name);
    g_free(((DpNamedModel *)named)->path);
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return g_utf8_collate(((const DpNamedModel *)a)->name, ((const DpNamedModel *)b)->name);
}

static void read_saved(DpModelLibrary *self, const char *file)
{
    g_autofree char *path = g_build_filename(self->folder, file, NULL);
    g_autofree char *stem = g_strndup(file, strlen(file) - strlen(SUFFIX));
    g_autofree char *unescaped = g_uri_unescape_string(stem, NULL);
    g_autofree char *name = g_utf8_make_valid(unescaped ? unescaped : stem, -1);

    Model model;
    PendulumError reason;
    g_autoptr(GError) error = NULL;
    if (model_file_read(path, &model, &error) &&
        (model_check(&model, &reason) || fail_with_reason(&error, &reason)))
        g_array_append_vals(self->models,
                            &(DpNamedModel){g_steal_pointer(&name), model, g_steal_pointer(&path)},
                            1);
    else
        dp_notify(self->notifier, _("The model “%s” cannot be read: %s"), name, error->message);
}

const GArray *dp_model_library_list(DpModelLibrary *self)
{
    if (self->models->len > 0)
        return self->models;

    g_autoptr(GDir) folder = g_dir_open(self->folder, 0, NULL);
    for (const char *file; folder && (file = g_dir_read_name(folder));) {
        if (g_str_has_suffix(file, SUFFIX))
            read_saved(self, file);
    }
    g_array_sort(self->models, compare_names);
    for (size_t i = 0; i < G_N_ELEMENTS(EXAMPLES); i++) {
        DpNamedModel example = {g_strdup(_(EXAMPLES[i].name)), EXAMPLES[i].model, NULL,
                                EXAMPLES[i].in_si_units};
        g_array_append_val(self->models, example);
    }
    return self->models;
}

static const DpNamedModel *find_equal(DpModelLibrary *self, const Model *model,
                                      gboolean ignores_friction)
{
    const GArray *models = dp_model_library_list(self);
    Model sought = *model;
    sought.section = model_default().section;
    for (guint i = 0; i < models->len; i++) {
        const DpNamedModel *named = &g_array_index(models, DpNamedModel, i);
        Model other = ignores_friction ? model_without_friction(&named->model) : named->model;
        if (model_equal(&other, &sought))
            return named;
    }
    return NULL;
}

const DpNamedModel *dp_model_library_find(DpModelLibrary *self, const Model *model)
{
    return find_equal(self, model, FALSE);
}

const DpNamedModel *dp_model_library_find_saved(DpModelLibrary *self, const char *name)
{
    const GArray *models = dp_model_library_list(self);
    for (guint i = 0; i < models->len; i++) {
        const DpNamedModel *named = &g_array_index(models, DpNamedModel, i);
        if (named->path && g_str_equal(named->name, name))
            return named;
    }
    return NULL;
}

/* A line may break between two of these, but not inside one. */
static void append_parameter(GString *text, const char *label, double value)
{
    g_autoptr(GString) item = g_string_new(NULL);
    g_string_printf(item, "%s = %.6g", label, value);
    g_string_replace(item, " ", "\u00a0", 0);
    g_string_append_printf(text, "%s%s", text->len > 0 ? ", " : "", item->str);
}

char *dp_model_library_describe(DpModelLibrary *self, const Model *model)
{
    const DpNamedModel *named = dp_model_library_find(self, model);
    if (!named) /* the maps of a model with friction have none */
        named = find_equal(self, model, TRUE);
    if (named)
        return g_strdup(named->name);

    Model usual = model_default(), plain = model_infer_shape(model);
    GString *text = g_string_new(plain.shape == SHAPE_BARS ? _("Uniform bars") : "");
    for (int i = 0; i < MODEL_PARAMETER_COUNT; i++) {
        if (MODEL_PARAMETERS[i].of_shape ? model_is_set(&plain, i)
                                         : model_get(&plain, i) != model_get(&usual, i))
            append_parameter(text, _(MODEL_PARAMETERS[i].label), model_get(&plain, i));
    }
    return g_string_free(text, FALSE);
}

static void reread(DpModelLibrary *self)
{
    g_array_set_size(self->models, 0);
    g_signal_emit(self, changed_signal, 0);
}

gboolean dp_model_library_save(DpModelLibrary *self, const char *name, const Model *model,
                               GError **error)
{
    if (!*name || g_utf8_strlen(name, -1) > MAX_NAME_LENGTH)
        return fail(error, FAILURE_BAD_INPUT, _("a model's name must have from 1 to %d characters"),
                    MAX_NAME_LENGTH);

    /* A name may hold anything, such as a slash. */
    const DpNamedModel *old = dp_model_library_find_saved(self, name);
    g_autofree char *stem = g_uri_escape_string(name, " ,()+='", TRUE);
    g_autofree char *path = old ? g_strdup(old->path)
                                : g_strconcat(self->folder, G_DIR_SEPARATOR_S, stem, SUFFIX, NULL);
    g_mkdir_with_parents(self->folder, 0700); /* the write reports a failure */
    if (!model_file_write(path, model, NULL, error))
        return FALSE;
    reread(self);
    return TRUE;
}

gboolean dp_model_library_delete(DpModelLibrary *self, const DpNamedModel *saved, GError **error)
{
    g_autoptr(GFile) file = g_file_new_for_path(saved->path);
    gboolean deleted = g_file_delete(file, NULL, error);
    reread(self);
    return deleted;
}

static void finalize(GObject *object)
{
    g_free(DP_MODEL_LIBRARY(object)->folder);
    g_array_unref(DP_MODEL_LIBRARY(object)->models);
    G_OBJECT_CLASS(dp_model_library_parent_class)->finalize(object);
}

static void dp_model_library_class_init(DpModelLibraryClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = finalize;
    changed_signal = dp_signal_new(klass, "changed");
}

static void dp_model_library_init(DpModelLibrary *self)
{
    self->models = g_array_new(FALSE, FALSE, sizeof(DpNamedModel));
    g_array_set_clear_func(self->models, clear_named);
}

DpModelLibrary *dp_model_library_new(const char *folder, DpNotifier *notifier)
{
    DpModelLibrary *self = g_object_new(DP_TYPE_MODEL_LIBRARY, NULL);
    self->folder = g_strdup(folder);
    self->notifier = notifier;
    return self;
}

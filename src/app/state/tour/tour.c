#include "app/state/tour/tour.h"
#include "base/failure.h"

static const char *const GOALS[] = {"none", "pose", "crossings", "seeds", "zoom", NULL};
static const char *const KINDS[] = {"stable", "unstable", "regular", "chaotic", NULL};

static void example_clear(gpointer example)
{
    g_free(((DpTourExample *)example)->label);
}

static void step_free(gpointer data)
{
    DpTourStep *step = data;
    g_free(step->title);
    g_free(step->text);
    g_free(step->task);
    g_array_unref(step->examples);
    g_free(step);
}

/* −1 if the value is missing or is none of the words. */
static int read_word(GKeyFile *keys, const char *group, const char *key, const char *const *words)
{
    g_autofree char *word = g_key_file_get_string(keys, group, key, NULL);
    for (int i = 0; word && words[i]; i++) {
        if (g_str_equal(word, words[i]))
            return i;
    }
    return -1;
}

static gboolean read_step(GKeyFile *keys, const char *group, GPtrArray *steps)
{
    int goal = read_word(keys, group, "Goal", GOALS);
    DpTourStep *step = g_new(DpTourStep, 1);
    *step = (DpTourStep){
        .title = g_key_file_get_string(keys, group, "Title", NULL),
        .text = g_key_file_get_string(keys, group, "Text", NULL),
        .task = g_key_file_get_string(keys, group, "Task", NULL),
        .energy = g_key_file_get_double(keys, group, "Energy", NULL),
        .fill = g_key_file_get_boolean(keys, group, "Fill", NULL),
        .backdrop = g_key_file_get_boolean(keys, group, "Backdrop", NULL),
        .fractal = g_key_file_get_boolean(keys, group, "Fractal", NULL),
        .tree_end = g_key_file_get_double(keys, group, "Tree", NULL),
        .goal = MAX(goal, DP_GOAL_NONE),
        .examples = g_array_new(FALSE, FALSE, sizeof(DpTourExample)),
    };
    g_array_set_clear_func(step->examples, example_clear);
    g_ptr_array_add(steps, step);
    return step->title && step->text && step->energy > 0 && (!step->task || goal > 0);
}

static gboolean read_example(GKeyFile *keys, const char *group, DpTourStep *step)
{
    int kind = read_word(keys, group, "Kind", KINDS);
    gsize coordinates = 0;
    gsize rods = 0, sides = 0;
    g_autofree double *point = g_key_file_get_double_list(keys, group, "Point", &coordinates, NULL);
    g_autofree int *turns = g_key_file_get_integer_list(keys, group, "Turns", &rods, NULL);
    g_autofree double *view = g_key_file_get_double_list(keys, group, "View", &sides, NULL);
    if (kind < 0 || coordinates != 2)
        return FALSE;

    double energy = g_key_file_get_double(keys, group, "Energy", NULL);
    DpTourExample example = {
        .label = g_key_file_get_string(keys, group, "Button", NULL),
        .kind = kind,
        .energy = energy > 0 ? energy : step->energy,
        .point = {point[0], point[1]},
        .period = g_key_file_get_integer(keys, group, "Period", NULL),
        .turns1 = rods == 2 ? turns[0] : 0,
        .turns2 = rods == 2 ? turns[1] : 0,
    };
    example.has_view = sides == 4;
    if (example.has_view)
        example.view = (Viewport){view[0], view[1], view[2], view[3]};
    g_array_append_val(step->examples, example);
    return (example.period > 0) == (kind == DP_EXAMPLE_STABLE || kind == DP_EXAMPLE_UNSTABLE);
}

GPtrArray *dp_tour_parse(GBytes *file, GError **error)
{
    g_autoptr(GKeyFile) keys = g_key_file_new();
    if (!g_key_file_load_from_bytes(keys, file, G_KEY_FILE_NONE, error))
        return NULL;

    g_autoptr(GPtrArray) steps = g_ptr_array_new_with_free_func(step_free);
    g_auto(GStrv) groups = g_key_file_get_groups(keys, NULL);
    for (char **group = groups; *group; group++) {
        gboolean valid = steps->len > 0 && g_key_file_has_key(keys, *group, "Button", NULL)
                             ? read_example(keys, *group, g_ptr_array_index(steps, steps->len - 1))
                             : read_step(keys, *group, steps);
        if (!valid) {
            fail(error, FAILURE_BAD_INPUT, "the tour's [%s] lacks a key or has a wrong one",
                 *group);
            return NULL;
        }
    }
    return g_steal_pointer(&steps);
}

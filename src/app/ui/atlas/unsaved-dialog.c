#include "app/ui/atlas/unsaved-dialog.h"

#include <adwaita.h>
#include <glib/gi18n.h>

static const char DEPARTURE_KEY[] = "dp-departure";

typedef struct {
    DpAutosave *autosave;
    DpFileChosen *go_on;
    char *path;
    gboolean asking, discarding;
} Departure;

static void departure_free(gpointer data)
{
    Departure *departure = data;
    g_free(departure->path);
    g_free(departure);
}

static gboolean depart_now(gpointer window)
{
    Departure *departure = g_object_steal_data(window, DEPARTURE_KEY);
    if (departure) {
        if (departure->discarding)
            dp_autosave_give_up_unsaved(departure->autosave);
        departure->go_on(window, departure->path);
        departure_free(departure);
    }
    return G_SOURCE_REMOVE;
}

/* Not at once: the dialog that is answering must not outlive its window. */
static void depart(GObject *window)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, depart_now, g_object_ref(window), g_object_unref);
}

static void save_and_depart(gpointer window, const char *path)
{
    Departure *departure = g_object_get_data(window, DEPARTURE_KEY);
    if (!departure)
        return;
    dp_autosave_save_copy(departure->autosave, path);
    if (dp_autosave_flush(departure->autosave))
        depart(window);
}

static void on_response(GObject *window, const char *response, GtkWindow *dialog)
{
    gtk_window_set_transient_for(dialog, NULL);
    Departure *departure = g_object_get_data(window, DEPARTURE_KEY);
    departure->asking = FALSE;
    if (g_str_equal(response, "discard")) {
        departure->discarding = TRUE;
        depart(window);
    } else if (g_str_equal(response, "save")) {
        DpFileRequest request = {DP_FILE_SAVE, _("Save Elsewhere"), _("Rescued.atlas"),
                                 _("Atlases"), "atlas"};
        dp_file_dialog_show(window, &request, save_and_depart);
    }
}

static void ask(GtkWindow *window, DpAutosave *autosave)
{
    AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG(adw_message_dialog_new(
        window, _("Some Work Is Not Saved"), dp_autosave_get_trouble(autosave)));
    adw_message_dialog_add_responses(dialog, "cancel", _("_Cancel"), "discard", _("_Discard"),
                                     "save", _("_Save Elsewhere…"), NULL);
    adw_message_dialog_set_response_appearance(dialog, "discard", ADW_RESPONSE_DESTRUCTIVE);
    adw_message_dialog_set_response_appearance(dialog, "save", ADW_RESPONSE_SUGGESTED);
    adw_message_dialog_set_default_response(dialog, "save");
    adw_message_dialog_set_close_response(dialog, "cancel");
    g_signal_connect_object(dialog, "response", G_CALLBACK(on_response), window, G_CONNECT_SWAPPED);
    gtk_window_present(GTK_WINDOW(dialog));
}

gboolean dp_unsaved_dialog_confirm(GtkWindow *window, DpAutosave *autosave, DpFileChosen *go_on,
                                   const char *path)
{
    if (dp_autosave_may_leave(autosave))
        return TRUE;

    const Departure *earlier = g_object_get_data(G_OBJECT(window), DEPARTURE_KEY);
    if (!earlier || !earlier->asking)
        ask(window, autosave);
    Departure *departure = g_new(Departure, 1);
    *departure = (Departure){autosave, go_on, g_strdup(path), TRUE};
    g_object_set_data_full(G_OBJECT(window), DEPARTURE_KEY, departure, departure_free);
    return FALSE;
}

#include "toast.h"

#include <adwaita.h>
#include <glib/gi18n.h>

/* libadwaita 1.2 crashes if a toast is dismissed while it slides in. So a new message rewords the
 * toast on show, and a withdrawal waits for the slide to end. */
static const gint64 SLIDE_MS = 500;
static const char SLOT_KEY[] = "dp-toast-slot";

typedef struct {
    AdwToastOverlay *overlay;
    AdwToast *toast; /* NULL if none is on show */
    gint64 shown_at;
    guint withdrawal;
} Slot;

static void forget_toast(Slot *slot)
{
    g_clear_handle_id(&slot->withdrawal, g_source_remove);
    if (slot->toast)
        g_signal_handlers_disconnect_by_data(slot->toast, slot);
    g_clear_object(&slot->toast);
}

static void free_slot(gpointer slot)
{
    forget_toast(slot);
    g_free(slot);
}

static Slot *find_slot(GtkWidget *widget)
{
    GObject *overlay = G_OBJECT(gtk_widget_get_ancestor(widget, ADW_TYPE_TOAST_OVERLAY));
    if (!overlay)
        return NULL;
    Slot *slot = g_object_get_data(overlay, SLOT_KEY);
    if (!slot) {
        slot = g_new0(Slot, 1);
        slot->overlay = ADW_TOAST_OVERLAY(overlay);
        g_object_set_data_full(overlay, SLOT_KEY, slot, free_slot);
    }
    return slot;
}

static void make_toast(Slot *slot)
{
    slot->toast = adw_toast_new("");
    slot->shown_at = g_get_monotonic_time();
    /* The toast's own title is markup, and is cut short. */
    adw_toast_set_custom_title(slot->toast, g_object_new(GTK_TYPE_LABEL, "wrap", TRUE, "wrap-mode",
                                                         PANGO_WRAP_WORD_CHAR, NULL));
    g_signal_connect_swapped(slot->toast, "dismissed", G_CALLBACK(forget_toast), slot);
    g_signal_connect_swapped(slot->toast, "button-clicked", G_CALLBACK(forget_toast), slot);
}

static void offer_undo(AdwToast *toast, gboolean undoable)
{
    adw_toast_set_button_label(toast, undoable ? _("Undo") : NULL);
    adw_toast_set_action_name(toast, undoable ? "win.undo" : NULL);
}

void dp_toast_show(GtkWidget *widget, const char *message, gboolean undoable)
{
    Slot *slot = find_slot(widget);
    if (!slot)
        return;
    g_clear_handle_id(&slot->withdrawal, g_source_remove);
    if (!slot->toast)
        make_toast(slot);

    g_autofree char *text = g_utf8_make_valid(message, -1);
    g_object_set(adw_toast_get_custom_title(slot->toast), "label", text, "width-chars",
                 (int)MIN(g_utf8_strlen(text, -1), 50), NULL);
    offer_undo(slot->toast, undoable);
    /* Adding it again gives it its full time. */
    adw_toast_overlay_add_toast(slot->overlay, g_object_ref(slot->toast));
}

static gboolean dismiss(gpointer data)
{
    Slot *slot = data;
    slot->withdrawal = 0;
    adw_toast_dismiss(slot->toast);
    return G_SOURCE_REMOVE;
}

void dp_toast_withdraw(GtkWidget *widget)
{
    Slot *slot = find_slot(widget);
    if (!slot || !slot->toast || slot->withdrawal)
        return;
    offer_undo(slot->toast, FALSE);
    gint64 age = (g_get_monotonic_time() - slot->shown_at) / G_TIME_SPAN_MILLISECOND;
    slot->withdrawal = g_timeout_add(MAX(SLIDE_MS - age, 0), dismiss, slot);
}

gboolean dp_toast_offers_undo(GtkWidget *widget)
{
    Slot *slot = find_slot(widget);
    return slot && slot->toast && adw_toast_get_action_name(slot->toast);
}

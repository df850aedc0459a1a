#include "app/ui/tour/tour-action.h"
#include "app/state/signals.h"
#include "app/ui/tour/tour-window.h"

static const char TOUR_KEY[] = "dp-tour";

static void forget_tour(GtkWindow *window)
{
    g_object_set_data(G_OBJECT(window), TOUR_KEY, NULL);
}

static void open_tour(GSimpleAction *action, GVariant *parameter, gpointer window)
{
    GtkWindow *tour = g_object_get_data(window, TOUR_KEY);
    if (!tour) {
        tour = dp_tour_window_new(window);
        g_object_set_data(window, TOUR_KEY, tour);
        dp_observe(tour, "destroy", forget_tour, window);
    }
    gtk_window_present(tour);
}

void dp_tour_action_add(GtkWindow *window)
{
    g_action_map_add_action_entries(G_ACTION_MAP(gtk_window_get_application(window)),
                                    &(GActionEntry){"tour", open_tour}, 1, window);
}

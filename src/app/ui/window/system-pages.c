#include "app/ui/window/system-pages.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/pendulum/readout.h"
#include "app/ui/pendulum/transport.h"
#include "app/ui/setup/setup-pages.h"
#include "app/ui/systems/portrait-view.h"
#include "app/ui/systems/spherical-view.h"
#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/side-panel.h"
#include "app/ui/widgets/split.h"
#include "app/ui/widgets/ticker.h"

#include <glib/gi18n.h>

static void put(GtkBuilder *builder, const char *bin, GtkWidget *child)
{
    adw_bin_set_child(ADW_BIN(gtk_builder_get_object(builder, bin)), child);
}

static GtkWidget *finish_page(GtkBuilder *builder, DpPlayer *player, GSettings *settings,
                              GtkWidget *setup)
{
    static const DpPageInfo info = DP_SETUP_PAGE_INFO;
    GtkWidget *panel =
        dp_side_panel_new(settings, GTK_BOX(gtk_builder_get_object(builder, "page_buttons")));
    dp_side_panel_add(DP_SIDE_PANEL(panel), &info, setup);
    put(builder, "panel", panel);
    put(builder, "transport", dp_transport_new(player));

    GtkWidget *page =
        g_object_new(ADW_TYPE_BIN, "child", gtk_builder_get_object(builder, "page"), NULL);
    put(builder, "readout", dp_readout_new(player, settings));
    dp_ticker_attach(page, player);
    return page;
}

GtkWidget *dp_simple_page_new(DpSimple *simple, GSettings *settings, DpNotifier *notifier)
{
    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
    g_type_ensure(DP_TYPE_SPLIT);
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/ui/simple-page.ui");
    put(builder, "portrait", dp_portrait_view_new(simple, settings, notifier));
    put(builder, "pendulum", dp_pendulum_view_new(dp_setup_get_player(simple), settings));
    return finish_page(builder, dp_setup_get_player(simple), settings,
                       dp_simple_setup_new(simple, settings, notifier));
}

GtkWidget *dp_spherical_page_new(DpSpherical *spherical, GSettings *settings, DpNotifier *notifier)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/ui/spherical-page.ui");
    put(builder, "pendulum", dp_spherical_view_new(spherical, settings));
    return finish_page(builder, dp_setup_get_player(spherical), settings,
                       dp_spherical_setup_new(spherical, settings, notifier));
}

#include "app/ui/systems/chain-pages.h"
#include "app/ui/pendulum/pendulum-view.h"
#include "app/ui/systems/chain-readout.h"
#include "app/ui/systems/portrait-view.h"
#include "app/ui/systems/spherical-view.h"
#include "app/ui/widgets/enlarge-button.h"
#include "app/ui/widgets/split.h"
#include "app/ui/widgets/ticker.h"

static void put(GtkBuilder *builder, const char *bin, GtkWidget *child)
{
    adw_bin_set_child(ADW_BIN(gtk_builder_get_object(builder, bin)), child);
}

static GtkWidget *finish_page(GtkBuilder *builder, DpChainPlayer *player)
{
    GtkWidget *page =
        g_object_new(ADW_TYPE_BIN, "child", gtk_builder_get_object(builder, "page"), NULL);
    put(builder, "readout", dp_chain_readout_new(player));
    dp_ticker_attach(page, DP_PLAYER(player));
    return page;
}

GtkWidget *dp_simple_page_new(DpSimple *simple)
{
    g_type_ensure(DP_TYPE_ENLARGE_BUTTON);
    g_type_ensure(DP_TYPE_SPLIT);
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/ui/simple-page.ui");
    put(builder, "portrait", dp_portrait_view_new(simple));
    put(builder, "pendulum", dp_pendulum_view_new_simple(simple));
    return finish_page(builder, DP_CHAIN_PLAYER(simple));
}

GtkWidget *dp_spherical_page_new(DpSpherical *spherical)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(RESOURCE_PATH "/ui/spherical-page.ui");
    put(builder, "pendulum", dp_spherical_view_new(spherical));
    return finish_page(builder, DP_CHAIN_PLAYER(spherical));
}

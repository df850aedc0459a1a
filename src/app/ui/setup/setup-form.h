/* A form of sections and rows, which follows a player. setup-pages.c says what each pendulum's
 * holds. */
#pragma once

#include "app/state/playback/player.h"
#include "app/ui/widgets/number-entry.h"

#include <adwaita.h>

#define DP_TYPE_SETUP_FORM (dp_setup_form_get_type())
G_DECLARE_FINAL_TYPE(DpSetupForm, dp_setup_form, DP, SETUP_FORM, AdwBin)

/* `owner` is that of all its fields. The signal "refresh" asks other controls to show their values.
 */
DpSetupForm *dp_setup_form_new(gpointer owner, DpPlayer *player, GSettings *settings,
                               DpNotifier *notifier);
gpointer dp_setup_form_get_owner(DpSetupForm *self);
void dp_setup_form_refresh(DpSetupForm *self);
/* Says why a control's change was rejected, and puts the control back. */
void dp_setup_form_refuse(DpSetupForm *self, const GError *error);

/* The rows that follow go into it. `suffix` stands beside its title, and may be NULL. */
void dp_setup_form_add_section(DpSetupForm *self, const char *title, GtkWidget *suffix);

/* Each of these returns its row. Texts are translated already, but those of fields are not. */

GtkWidget *dp_setup_form_add_row(DpSetupForm *self, const char *name, GtkWidget *control);
/* A check button for a boolean setting. */
GtkWidget *dp_setup_form_add_setting(DpSetupForm *self, const char *key, const char *name,
                                     const char *tooltip);
/* One or two entries side by side. `unit` is shown with SI units; for an angular field it follows
 * the unit of angle. */
GtkWidget *dp_setup_form_add_fields(DpSetupForm *self, const DpNumberField *fields, int count,
                                    const char *unit);
/* A slider and an entry for one of MODEL_PARAMETERS. It gives `field` the name and tooltip
 * that it lacks. */
GtkWidget *dp_setup_form_add_parameter(DpSetupForm *self, int parameter, DpNumberField field);

/* A picture as a sheet in the middle of its room, or the reason why there is none. */
#pragma once

#include <adwaita.h>

#define DP_TYPE_PREVIEW (dp_preview_get_type())
G_DECLARE_FINAL_TYPE(DpPreview, dp_preview, DP, PREVIEW, AdwBin)

/* Each takes the place of the other. */
void dp_preview_set_texture(DpPreview *self, GdkTexture *texture);
void dp_preview_set_message(DpPreview *self, const char *message);
/* Says that a newer picture is on its way. */
void dp_preview_set_busy(DpPreview *self, gboolean busy);

/* Text over a 3D picture. Cairo sets it, so that it stays sharp over a draft. */
#pragma once

#include <gtk/gtk.h>

typedef struct {
    char text[64];
    graphene_point_t anchor, direction; /* the text lies that way from the anchor */
    float size;
} Label;

/* Each takes an array of Label. */
void labels_draw(const GArray *labels, cairo_t *cr, gboolean dark);
void labels_snapshot(const GArray *labels, GtkSnapshot *snapshot, gboolean dark);

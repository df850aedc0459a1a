#include "plot/fan-figure.h"
#include "plot/text.h"

typedef struct {
    Model model;
    double time;
    size_t count;
    FanMember members[];
} Fan;

static void free_fan(gpointer data)
{
    Fan *fan = data;
    for (size_t i = 0; i < fan->count; i++)
        g_free(fan->members[i].name);
    g_free(fan);
}

static void draw_fan(cairo_t *cr, const PlotCanvas *canvas, const PlotTheme *theme,
                     gconstpointer data)
{
    const Fan *fan = data;
    g_autofree FanMember *members = g_memdup2(fan->members, fan->count * sizeof *members);
    for (size_t i = 0; theme->mono && i < fan->count; i++)
        members[i].color = theme->ink;

    PangoContext *text = text_create_context(cr, &(TextStyle){TEXT_SIZE});
    Stage stage = stage_fit(canvas->width, canvas->height, linkage_reach(&fan->model));
    StagePainter painter = stage_painter_new(cr, text, stage, theme->ink, theme->paper);
    fan_paint(&painter, &fan->model, members, fan->count);
    g_object_unref(text);

    char time[G_ASCII_DTOSTR_BUF_SIZE];
    g_autofree char *caption =
        g_strconcat("t = ", g_ascii_formatd(time, sizeof time, "%.4g", fan->time), NULL);
    plot_set_color(cr, theme->ink, 1);
    text_draw(cr, caption, (PlotPosition){canvas->width, 0},
              &(TextStyle){TEXT_SIZE, 1, 0, .formula = TRUE});
}

void figure_add_fan(Figure *figure, const Model *model, const FanMember *members, size_t count,
                    double time)
{
    Fan *fan = g_malloc(sizeof(Fan) + count * sizeof(FanMember));
    *fan = (Fan){*model, time, count};
    for (size_t i = 0; i < count; i++) {
        fan->members[i] = members[i];
        fan->members[i].name = g_strdup(members[i].name);
        fan->members[i].trail = NULL;
    }
    figure_add_drawing(figure, &(FigureDrawing){draw_fan, fan, free_fan});
}

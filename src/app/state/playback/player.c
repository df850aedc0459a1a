#include "app/state/playback/player.h"
#include "app/state/playback/pace.h"
#include "app/state/signals.h"

#include <math.h>

/* Seconds. What a slow machine misses is not made up for. */
static const double MAX_LAG = 0.1;

typedef struct {
    gboolean playing;
    int notch;
    double due;
    gint64 last_tick;
} DpPlayerPrivate;

G_DEFINE_ABSTRACT_TYPE_WITH_PRIVATE(DpPlayer, dp_player, G_TYPE_OBJECT)

enum {
    PROP_PLAYING = 1,
    PROP_SPEED,
    PROP_COUNT
};

static GParamSpec *properties[PROP_COUNT];
static guint moved_signal;

static DpPlayerPrivate *get_clock(DpPlayer *self)
{
    return dp_player_get_instance_private(self);
}

static void get_property(GObject *object, guint id, GValue *value, GParamSpec *spec)
{
    if (id == PROP_PLAYING)
        g_value_set_boolean(value, dp_player_get_playing(DP_PLAYER(object)));
    else
        g_value_set_double(value, dp_player_get_speed(DP_PLAYER(object)));
}

static void dp_player_class_init(DpPlayerClass *klass)
{
    G_OBJECT_CLASS(klass)->get_property = get_property;
    properties[PROP_PLAYING] = g_param_spec_boolean("playing", NULL, NULL, FALSE, DP_PARAM_READ);
    properties[PROP_SPEED] =
        g_param_spec_double("speed", NULL, NULL, 0, INFINITY, 1, DP_PARAM_READ);
    g_object_class_install_properties(G_OBJECT_CLASS(klass), PROP_COUNT, properties);
    moved_signal = dp_signal_new(klass, "moved");
}

static void dp_player_init(DpPlayer *self)
{
}

gboolean dp_player_get_playing(DpPlayer *self)
{
    return get_clock(self)->playing;
}

void dp_player_stop(DpPlayer *self)
{
    DP_PLAYER_GET_CLASS(self)->stop(self);
}

void dp_player_rewind(DpPlayer *self)
{
    DP_PLAYER_GET_CLASS(self)->rewind(self);
}

void dp_player_tick(DpPlayer *self, gint64 frame_time)
{
    DP_PLAYER_GET_CLASS(self)->tick(self, frame_time);
}

double dp_player_get_speed(DpPlayer *self)
{
    return dp_pace_speed(get_clock(self)->notch);
}

gboolean dp_player_can_shift_speed(DpPlayer *self, int notches)
{
    return dp_pace_speed(get_clock(self)->notch + notches) > 0;
}

void dp_player_shift_speed(DpPlayer *self, int notches)
{
    if (!dp_player_can_shift_speed(self, notches))
        return;
    get_clock(self)->notch += notches;
    get_clock(self)->due = 0;
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_SPEED]);
}

void dp_player_set_playing(DpPlayer *self, gboolean playing)
{
    *get_clock(self) = (DpPlayerPrivate){playing, get_clock(self)->notch};
    g_object_notify_by_pspec(G_OBJECT(self), properties[PROP_PLAYING]);
}

void dp_player_announce(DpPlayer *self)
{
    g_signal_emit(self, moved_signal, 0);
}

void dp_player_run_clock(DpPlayer *self, gint64 frame_time, double shown, double pace)
{
    DpPlayerPrivate *clock = get_clock(self);
    gint64 elapsed = clock->last_tick ? frame_time - clock->last_tick : 0;
    clock->last_tick = frame_time;

    double rate = pace * dp_player_get_speed(self);
    if (isfinite(rate))
        clock->due = fmin(fmax(clock->due, shown) + rate * (double)elapsed / G_USEC_PER_SEC,
                          shown + MAX_LAG * rate);
}

double dp_player_get_due(DpPlayer *self)
{
    return isinf(dp_player_get_speed(self)) ? INFINITY : get_clock(self)->due;
}

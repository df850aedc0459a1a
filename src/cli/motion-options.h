/* The options that release pendulums from states: one, several, or copies of one. */
#pragma once

#include "cli/options.h"
#include "tasks/motion/ensemble.h"

/* Rows of a table that also has --system and a repeatable --state. */
#define COPIES_OPTIONS                                                                       \
    {"--copies", "N", "Release N copies of the start"},                                      \
        {"--difference", "D", "In θ1, between the first copy and the last (1e-6)"},          \
    {                                                                                        \
        "--within", "RANGE", "Or release them all over LEFT,RIGHT,BOTTOM,TOP of θ1 and θ2" \
    }

/* Pendulums of one model. */
typedef struct {
    GPtrArray *motions;
    GArray *colors;
    GPtrArray *names; /* borrowed texts; NULL for each copy */
    Copies copies;    /* their count is 0 if these are not copies */
} Members;

Members members_new(void);
void members_clear(Members *members);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Members, members_clear)
/* Takes the motion, which is NULL if it was rejected for this reason. */
gboolean members_add(Members *members, Motion *motion, const PendulumError *reason, Color color,
                     const char *name, GError **error);
/* If --dt is too long for any of them. */
void members_warn_of_step(const Members *members);

/* --system; the spherical pendulum only if it is allowed. */
const MotionKind *motion_options_read_kind(const Options *options, gboolean spherical,
                                           GError **error);
/* The copies, or else a member for each --state, named by its text. They must be cleared even after
 * a failure. */
gboolean motion_options_read(const Options *options, const MotionKind *kind, Members *members,
                             GError **error);
/* Replaces a lone member by its start under each method. */
gboolean members_vary_method(Members *members, GError **error);

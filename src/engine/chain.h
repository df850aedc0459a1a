/* Recognises the islands that a regular pilot visits in turn. */
#pragma once

#include "pilots.h"

enum {
    CHAIN_LONGEST = 24
};

typedef struct {
    PendulumPoint middle, reach;
} ChainBox;

typedef struct {
    guint period; /* 1 for a single curve; 0 for a chaotic pilot */
    ChainBox islands[CHAIN_LONGEST];
} Chain;

Chain chain_of_pilot(const Pilot *pilot);
/* Whether the two go round the same centres. */
gboolean chain_is_nested(const Chain *a, const Chain *b, gboolean mirror);

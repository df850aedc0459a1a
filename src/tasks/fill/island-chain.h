/* Recognises the islands that a regular probe visits in turn. */
#pragma once

#include "tasks/fill/probes.h"

enum {
    ISLAND_CHAIN_LONGEST = 24
};

typedef struct {
    PendulumPoint middle, reach;
} IslandBox;

typedef struct {
    guint period; /* 1 for a single curve; 0 for a chaotic probe */
    IslandBox islands[ISLAND_CHAIN_LONGEST];
} IslandChain;

/* The number of islands that the crossings of a regular motion visit in turn; 1 if none are found.
 */
guint island_chain_period(const PendulumPoint *points, size_t count);
IslandChain island_chain_of_probe(const Probe *probe);
/* Whether the two go round the same centres. */
gboolean island_chain_is_nested(const IslandChain *a, const IslandChain *b, gboolean mirror);

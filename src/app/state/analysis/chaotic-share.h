/* The chaotic share of the section against energy, sampled more finely pass by pass. */
#pragma once

#include "app/state/analysis/analysis.h"
#include "tasks/chaos-export.h"

#define DP_TYPE_CHAOTIC_SHARE (dp_chaotic_share_get_type())
G_DECLARE_FINAL_TYPE(DpChaoticShare, dp_chaotic_share, DP, CHAOTIC_SHARE, DpAnalysis)

/* Carries on from what is known of the current model. */
void dp_chaotic_share_measure(DpChaoticShare *self);
/* Share, by energy; those without samples are yet to come. */
GArray *dp_chaotic_share_get(DpChaoticShare *self);
/* As share_describe_doubt(), for the energy with the largest part of undecided samples. */
char *dp_chaotic_share_describe_doubt(DpChaoticShare *self);

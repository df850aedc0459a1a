#include "base/color.h"

/* After Okabe and Ito's hues, with the yellow darkened for paper and a few in between. */
static const Color PALETTE[COLOR_PALETTE_SIZE] = {
    0x1F7FC4, 0xE69F00, 0x009E73, 0xCC6FA7, 0xD55E00, 0x4FAEE3,
    0xB3A400, 0x8A6FDF, 0x35B0A5, 0xE2607A, 0x6E9B2F, 0xA8763E,
};

Color color_from_palette(guint n)
{
    return PALETTE[n % COLOR_PALETTE_SIZE];
}

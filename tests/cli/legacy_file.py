"""Writes a file in the format of Foerster's DoublePendulum, version 105."""

import math
import struct


def write_legacy_file(path, energy, angles, color=(0x12, 0x34, 0x56), hidden=False):
    """The start, and then each point, lies at one of the angles with ω1 = 0."""
    points = [(angle, 0, math.sqrt(2 * (energy - 2 * (1 - math.cos(angle))))) for angle in angles]
    angle, _, omega2 = points[0]
    values = [angle, 0, 0, omega2, omega2 * math.cos(angle), omega2] + [0] * 15
    values[14] = energy
    path.write_bytes(struct.pack("<Bi21d5B", 105, 1, *values, *color, 0, 2 if hidden else 0)
                     + b"".join(struct.pack("<3d", *point) for point in points))

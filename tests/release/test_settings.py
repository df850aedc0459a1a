"""What the release stored in the settings is still read, and means the same."""

import unittest

from command import PROGRAM
from gi.repository import Gio, GLib

ROOT = "org.doublependulum.Explorer"
FRACTION = (0, 1)

# By the ending of each schema's id: each key's type, default, and choices or the ends of its range.
SCHEMAS = {
    "": {
        "backdrop": ("b", "true", ()),
        "mirror": ("b", "true", ()),
        "classic": ("b", "false", ()),
        "degrees": ("b", "true", ()),
        "show-velocity": ("b", "false", ()),
        "show-acceleration": ("b", "false", ()),
        "show-trail": ("b", "true", ()),
        "style": ("s", "'system'", ("system", "light", "dark")),
        "window-size": ("(ii)", "(1280, 800)", ()),
        "window-maximized": ("b", "false", ()),
        "window-position": ("m(ii)", "nothing", ()),
        "side-split": ("d", "0.7", FRACTION),
        "pendulum-split": ("d", "0.42", FRACTION),
        "list-split": ("d", "0.5", FRACTION),
    },
    ".atlas": {
        "last": ("ay", "b''", ()),
    },
    ".export": {
        "format": ("s", "'png'", ("png", "svg", "pdf")),
        "style": ("s", "'light'", ("light", "dark")),
        "width": ("i", "1600", (100, 16384)),
        "height": ("i", "1200", (100, 16384)),
        "vector-points": ("b", "false", ()),
        "points-as-npy": ("b", "false", ()),
    },
    ".systems": {
        "system": ("s", "'double'", ("double", "simple", "spherical")),
        "simple": ("(ddddia(ddu))", "(1, 1, 1.5707963267948966, 0, -1, [])", ()),
        "spherical": ("((dddd)(dddd)(ddddd)u)",
                      "((0, 0, 0, 0), (0, 0, 0, 0), (1, 1, 1, 1, 1), 2)", ()),
    },
    ".views": {
        "view": ("s", "'map'", ("map", "shell", "phase", "butterfly")),
        "mirror-momenta": ("b", "false", ()),
        "phase-axes": ("(uuu)", "(1, 3, 2)", ()),
        "butterfly-mode": ("u", "0", (0, 2)),
        "copies": ("u", "100", (2, 1000)),
        "difference": ("d", "1e-6", (1e-12, 1e-2)),
    },
}


class Settings(unittest.TestCase):
    def check_key(self, key, kind, default, allowed):
        self.assertEqual(key.get_value_type().dup_string(), kind)
        self.assertEqual(key.get_default_value(),
                         GLib.Variant.parse(GLib.VariantType(kind), default))
        if not allowed:
            self.assertEqual(key.get_range()[0], "type")
        for value in allowed:
            self.assertTrue(key.range_check(GLib.Variant(kind, value)), value)

    def test_keys(self):
        source = Gio.SettingsSchemaSource.new_from_directory(str(PROGRAM.parent / "schemas"),
                                                             None, False)
        for ending, keys in SCHEMAS.items():
            schema = source.lookup(ROOT + ending, False)
            self.assertIsNotNone(schema, ROOT + ending)
            self.assertEqual(schema.get_path(), f"/{ROOT}{ending}/".replace(".", "/"))
            for name, expected in keys.items():
                with self.subTest(schema=ROOT + ending, key=name):
                    self.assertTrue(schema.has_key(name))
                    self.check_key(schema.get_key(name), *expected)


if __name__ == "__main__":
    unittest.main()

"""scripts/check-includes, on small trees of its own."""

import subprocess
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).parents[2] / "scripts" / "check-includes"
SOUND = {"tasks/fill/fill.c": "store/atlas/atlas.h", "store/atlas/file.c": "store/tables/table.h",
         "store/atlas/query.c": "store/atlas/atlas-private.h", "app/main.c": "app/ui/map/view.h"}


def check(includes):
    with tempfile.TemporaryDirectory() as folder:
        for name, header in includes.items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(f'#include "{header}"\n\n#include <math.h>\n')
        return subprocess.run([SCRIPT, folder], capture_output=True, text=True)


class Includes(unittest.TestCase):
    def test_a_sound_tree_passes(self):
        done = check(SOUND)
        self.assertEqual((done.returncode, done.stderr), (0, ""))

    def test_each_fault_is_named(self):
        for name, header, complaint in [
                ("core/model/model.c", "base/number.h", "core may not use"),
                ("plot/scene.c", "store/atlas/atlas.h", "plot may not use"),
                ("app/state/map.c", "app/ui/map/view.h", "app/state may not use"),
                ("cli/main.c", "store/atlas/atlas-private.h", "private"),
                ("cli/main.c", "option.h", "must name a folder"),
                ("cli/main.c", "cli/../app/main.h", "must name a folder"),
                ("store/tables/csv.c", "store/atlas/atlas.h", "store/tables")]:
            with self.subTest(f"{name} includes {header}"):
                done = check(SOUND | {name: header})
                self.assertNotEqual(done.returncode, 0)
                self.assertIn(complaint, done.stderr)


if __name__ == "__main__":
    unittest.main()

"""From a dropped table to a fitted model, on a motion that the command line has traced."""

import csv
import math
import re
import subprocess

import numpy as np

import harness
from file_drop import drop_file

MAGENTA = (0xC2, 0x25, 0x9B)


def record():
    """The time, and the joint and the tip in millimetres, for bobs on rods of 25 and 20 cm."""
    command = [harness.BUILD_DIR / "pendulum", "trace", "--length1", "0.25", "--length2", "0.2",
               "--gravity", "9.80665", "--state", "1.5,2,0,0", "--until", "6", "--every", "0.01"]
    lines = subprocess.run(command, check=True, capture_output=True, text=True).stdout.splitlines()
    for row in csv.DictReader(line for line in lines if not line.startswith("#")):
        upper, lower = float(row["theta1"]), float(row["theta2"])
        x, y = 400 + 250 * math.sin(upper), -250 * math.cos(upper)
        yield float(row["t"]), x, y, x + 200 * math.sin(lower), y - 200 * math.cos(lower)


class Measurement(harness.GuiTest):
    backdrop = False

    def write(self, header, first_column):
        path = self.app.home / "swing <b>.txt"
        rows = ("\t".join(f"{value:.2f}" for value in row[first_column:]) for row in record())
        path.write_text(header + "\n".join(rows) + "\n")
        return path

    def start_time(self):
        verdict = self.app.find(re.compile("From .* the model stays within"))
        return float(verdict.name.split()[1])

    def test_drop_fit_predict_and_map(self):
        app = self.launch()
        drop_file(app, self.write("t\tx\ty\tx\ty\n", 0), lambda: app.state("view") == "measurement")
        app.focus()
        app.click(app.find("Fit"))
        app.find(re.compile(r"^0\.2(50|49)\d* ± [\d.]+ m$"))
        self.assertEqual(self.start_time(), 0)

        app.click(app.find("Measured angles").rect.at(0.5, 0.5))
        clicked = app.wait_until(self.start_time, "a later start")
        app.key("Right")
        app.wait_until(lambda: self.start_time() > clicked, "a step to the right")

        slider = app.find("Measured moment")
        chosen = slider.value
        app.key("space")
        app.wait_until(lambda: slider.value > chosen + 0.2, "the measurement to play")
        app.key("space")

        app.click(app.find("Save the Fitted Model"))
        dialog, saved = app.find("Save Model", "widget"), app.home / "bench.ini"
        app.focus(dialog)
        app.key("ctrl+a")
        app.type(str(saved))

        def closed():  # the dialog ignores Return until it has listed the folder
            return dialog not in app.root.children or app.key("Return")
        app.wait_until(closed, "the file dialog to close")
        app.wait_until(saved.exists, "the model's file")
        self.assertRegex(saved.read_text(), r"(?s)W1/A = 39\.2.*length1=0\.2(50|49)")
        app.focus()

        app.glide(app.find("Show on Map"))  # GTK may spend the first move after a dialog
        app.click()
        app.wait_until(lambda: app.state("view") == "map", "the map")
        area = app.find("Poincaré map")

        def marked():  # below the key
            pixels = np.array(app.screenshot(area).convert("RGB"))[100:]
            return (pixels == MAGENTA).all(axis=2).any()
        app.wait_until(marked, "a measured crossing")

    def test_a_refusal_is_corrected_in_a_small_window(self):
        app = self.launch()
        app.resize(1024, 640)
        app.key("alt+u")
        size = app.window.extents
        app.activate("open-measurement-at", str(self.write("", 1)))
        app.find("swing <b>.txt cannot be used")
        app.find(re.compile("give the rate"))
        app.click(app.find("Rate (1/s)", "text box"))
        app.type("-1")
        app.key("Return")
        app.find("The rate must be above 0")
        app.key("ctrl+a")
        app.type("100")
        app.key("Return")
        app.find(re.compile("^601 samples over 6 s"))
        app.click(app.find("Fit"))
        app.click(app.find("Residuals"))
        app.find("Residuals of the fit")
        self.assertEqual(app.window.extents, size)


if __name__ == "__main__":
    harness.main()

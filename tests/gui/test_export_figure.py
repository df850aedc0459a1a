"""The figure dialog, its files, and the picture on the clipboard."""

import io
from xml.etree import ElementTree

from PIL import Image

import harness
from export import ExportTest


def brightness(image):
    return image.convert("L").resize((1, 1), Image.BOX).getpixel((0, 0))


def has_colour(image):
    return image.convert("HSV").getchannel("S").getextrema()[1] > 100


class Figure(ExportTest):
    def type_side(self, name, pixels):
        self.type_into(name, "spin button", pixels)

    def test_dark_png_of_a_typed_size_is_remembered(self):
        app = self.launch_with_points()
        self.open_dialog()
        self.preview = app.find("Preview", "image")
        app.wait_until(lambda: has_colour(app.screenshot(self.preview)), "points in the preview")
        self.press("Dark")
        app.wait_until(lambda: brightness(app.screenshot(self.preview)) < 100, "a dark preview")
        self.type_side("Width", 640)
        self.type_side("Height", 500)
        self.press("Export")
        with Image.open(self.save_as("<b>a & 100%s.png")) as image:
            self.assertEqual(image.size, (640, 500))
            self.assertLess(brightness(image), 100)
            self.assertTrue(has_colour(image))

        app.restart()
        app.key("ctrl+c")
        self.shows("^Copied the picture, 640 × 500")
        image = Image.open(io.BytesIO(self.paste("image/png")))
        self.assertEqual(image.size, (640, 500))
        self.assertLess(brightness(image), 100)

    def test_vector_formats(self):
        self.launch_with_points()
        self.open_dialog()
        self.press("SVG")
        self.shows("^42.3 × 31.[78] cm")
        self.press("Export")
        svg = ElementTree.parse(self.save_as("map").with_suffix(".svg")).getroot()
        self.assertEqual(svg.get("width"), "1200pt")
        self.assertEqual(svg.findall(".//{*}image"), [])

        self.open_dialog()
        self.press("Export")
        self.assertTrue(self.save_as("typed.pdf").read_bytes().startswith(b"%PDF"))

    def test_escape_and_a_wrong_name_write_nothing(self):
        app = self.launch()
        self.open_dialog()
        self.close_dialog()
        (app.home / "out").mkdir()
        self.open_dialog()
        self.press("Export")
        self.choose_file("out/map.jpg")
        self.shows("^Nothing was exported: .* must end in .png, .svg or .pdf")
        self.assertEqual(list((app.home / "out").iterdir()), [])

    def test_column_with_own_title_is_remembered_and_commanded(self):
        app = self.launch_with_points()
        self.open_dialog()
        self.assertLessEqual(self.dialog.extents.width, 1024)
        self.assertLessEqual(self.dialog.extents.height, 640)
        self.pick("Size", "One Column")
        self.press("^Own")
        app.type("-it's $(touch x) <b>&")
        self.shows("^86 × .* at 600 dpi")

        app.restart()
        self.open_dialog()
        self.assertEqual(app.find("Own title", "text box").text, "-it's $(touch x) <b>&")
        picture = self.assert_command_draws_the_same()
        self.assertEqual((picture.width, round(picture.info["dpi"][0])), (2031, 600))
        self.assertFalse((app.home / "x").exists())

    def test_an_empty_map_exports_its_backdrop(self):
        self.launch_small("--energy", 1)
        self.open_dialog()
        self.assertTrue(has_colour(self.assert_command_draws_the_same()))
        self.pick("Subject", "Map")
        self.assertFalse(has_colour(self.copy_picture()))
        self.press("^Backdrop", "switch")
        self.shows("^480 × 360 pixels")
        self.assertTrue(has_colour(self.copy_picture()))

    def test_quitting_waits_for_the_file(self):
        app = self.launch()
        self.open_dialog()
        self.type_side("Width", 5000)
        self.type_side("Height", 5000)
        self.press("Export")
        path = self.choose_file("large.png")
        app.quit()
        with Image.open(path) as image:
            image.verify()
        self.assertEqual(list(app.home.glob(".pendulum-*")), [])


if __name__ == "__main__":
    harness.main()

#!/usr/bin/python3 -B
"""Gives the window random input on a private desktop, and lists the warnings that it draws.

Usage: monkey.py [SEED [STEPS]]. A seed gives the same input each time, though not the same timing.
Dialogs are closed unanswered, so that no file is chosen. The exit status is 1 after a warning
that is not known to be GTK's own."""

import random
import re
import sys

from harness import LEFT, MIDDLE, RIGHT, App

KEYS = ["ctrl+z", "ctrl+z", "ctrl+shift+z", "Escape", "Tab", "Home", "End", "Next", "Prior", "Up",
        "Down", "Left", "Right", "plus", "minus", "BackSpace", "Delete", "F5", "F9", "alt+u",
        "alt+m", "ctrl+i", "ctrl+e", "ctrl+1", "ctrl+1", "ctrl+1", "ctrl+2", "ctrl+3", "alt+1",
        *(f"alt+{view}" for view in range(1, 8))]
SIZES = [(1280, 800), (1024, 640), (1280, 800), (600, 400), (40, 30)]
HEADER = 50  # pixels; a left click there may close the window
COMPLAINT = re.compile(r".*(?:WARNING|CRITICAL).*")

# GTK 4.8 gives each of these in a bare AdwWindow with a header bar and a list, too.
GTKS_OWN = re.compile("|".join([
    # The header's menu opens on the press of the right button, whose release then lands elsewhere.
    "Broken accounting of active state",
    # Rows are removed while a click on the scroll bar is still moving the list.
    "GtkListView failed to scroll",
    # With no window manager to stop it, the window is made smaller than its own border.
    "attempt to allocate AdwGizmo contents",
]))


def choose_step(chance, window):
    """The name of a method of App, and its arguments."""
    def place(top=HEADER):
        return (round(window.x + chance.uniform(0, window.width)),
                round(window.y + chance.uniform(top, max(window.height, top))))

    def header():
        return place()[0], round(window.y + HEADER / 2)

    steps = [
        (6, ("click", place(), chance.choice([LEFT, LEFT, RIGHT]))),
        (4, ("drag", place(), place(0), chance.choice([LEFT, LEFT, MIDDLE, RIGHT]), None, 2)),
        (1, ("drag", header(), place(), RIGHT, None, 2)),
        (3, ("scroll", place(), chance.choice([-5, -1, 1, 5]))),
        (8, ("key", chance.choice(KEYS))),
        (1, ("activate", chance.choice(["fill", "undo"]))),
        (1, ("resize", *chance.choice(SIZES))),
    ]
    return chance.choices([step for _, step in steps], [weight for weight, _ in steps])[0]


def close_dialogs(app):
    for dialog in app.root.children[1:]:
        app.focus(dialog)
        app.key("Escape")
        app.wait_until(lambda: dialog not in app.root.children, "a dialog to close")
        app.focus()


def main(seed=1, steps=200):
    chance, seen = random.Random(seed), 0
    with App(env={"G_DEBUG": ""}) as app:
        window_id = app.xdotool("getwindowfocus").strip()
        window = app.window.rect
        for number in range(steps):
            name, *arguments = choose_step(chance, window)
            if name == "resize":
                app.xdotool("windowsize", window_id, *arguments)
                window = window._replace(width=arguments[0], height=arguments[1])
            else:
                getattr(app, name)(*arguments)
            if name == "drag" and arguments[0][1] < window.y + HEADER:
                app.key("Escape")  # or a later click may choose Close in the header's menu
            close_dialogs(app)
            complaints = [line for line in COMPLAINT.findall(app.output)
                          if not GTKS_OWN.search(line)]
            for complaint in complaints[seen:seen + 3]:
                print(f"step {number}, {name} {arguments}: {complaint}", flush=True)
            seen = len(complaints)
    print(f"Seed {seed}: {seen} warnings in {steps} steps")
    return 1 if seen else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))

"""Run the commands of gallery.md in output/, and photograph the explorer for the README. It needs Chromium."""

import re
import shutil
import subprocess
from pathlib import Path

from playwright.sync_api import sync_playwright

if __name__ == "__main__":
    output = Path(__file__).resolve().parent.parent / "output"
    for command in re.findall(r"^\$ (.*)", Path(__file__).with_name("gallery.md").read_text("utf-8"), re.MULTILINE):
        subprocess.run(command, shell=True, check=True, cwd=output)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 760}, reduced_motion="reduce")
        page.goto((output / "explorer-4.html").as_uri())
        for _ in range(5):
            page.keyboard.press(".")
        page.screenshot(path=output / "explorer-4.png")

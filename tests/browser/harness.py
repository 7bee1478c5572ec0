"""A real server and a headless Chromium, for the tests and for the manual's pictures."""

# Much of selenium has no types.
# mypy: allow-untyped-calls, no-warn-return-any

import abc
import base64
import os
import re
import shutil
import subprocess
import time
from pathlib import Path
from typing import Any, Callable, TypeVar

from selenium import webdriver
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.action_chains import ActionChains
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TIAOJIA_BUILD", ROOT / "build")).resolve() / "bin"
ENGINE = str(BIN / "tiaojia")
ARENA = str(BIN / "tiaojia-arena")
PATIENCE = 60
# It clears the old view, so that nothing of it is taken for the new one's.
FOLLOW_IF_LOADED = """
if (location.href.split("#")[0] !== arguments[0].split("#")[0]) return false;
document.querySelector("main").replaceChildren();
history.pushState(null, "", arguments[0]);
dispatchEvent(new HashChangeEvent("hashchange"));
return true;
"""

T = TypeVar("T")


def arena(*words: object) -> str:
    done = subprocess.run([ARENA, *map(str, words)], capture_output=True, text=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr)
    return done.stdout


def player(name: str, *words: str) -> list[str]:
    return ["-engine", f"cmd={ENGINE}", f"name={name}", "option.Hash=1", *words]


class Server:
    def __init__(self, *flags: object) -> None:
        command = [ARENA, "serve", "-port", "0", *map(str, flags)]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        found = re.search(r"http://\S+", self.process.stdout.readline())
        if not found:
            raise RuntimeError("the server did not start")
        self.url = found.group()

    def stop(self) -> None:
        if self.process.returncode is None:
            self.process.terminate()
            self.process.communicate(timeout=PATIENCE)
        if self.process.returncode != 0:
            raise RuntimeError(f"the server ended with status {self.process.returncode}")


def program(name: str) -> str:
    path = shutil.which(name)
    if not path:
        raise RuntimeError(f"{name} is not on the PATH")
    return path


class Page(abc.ABC):
    """What can be done in either browser. Whatever waits does so for a state, never for a time."""

    @abc.abstractmethod
    def visit(self, url: str) -> None: ...

    @abc.abstractmethod
    def script(self, body: str, *arguments: object) -> Any: ...

    @abc.abstractmethod
    def try_click(self, selector: str) -> bool:
        """False if the element is not there, or has just been replaced."""

    def load(self, url: str, awaited: str) -> None:
        """Anew, even if only the fragment differs."""
        self.visit("about:blank")
        self.visit(url)
        self.text(awaited)

    def open(self, url: str, awaited: str) -> None:
        """Like a link, which within a loaded page is several times quicker."""
        if not self.script(FOLLOW_IF_LOADED, url):
            self.visit(url)
        self.text(awaited)

    def until(self, condition: Callable[[], T], wanted: str = "the condition") -> T:
        deadline = time.monotonic() + PATIENCE
        while not (value := condition()):
            if time.monotonic() > deadline:
                raise AssertionError(f"waited in vain for {wanted} on: {self.read('main')}")
            time.sleep(0.04)
        return value

    def read(self, selector: str, expression: str = "textContent") -> list[str]:
        """In one step, since a live view may replace its elements at any time."""
        return self.script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => e.{expression})",
            selector)

    def text(self, selector: str) -> str:
        return self.until(lambda: self.read(selector), selector)[0]

    def expect(self, selector: str, *texts: str) -> None:
        """Fails unless the selected elements come to have just these texts."""
        self.until(lambda: self.read(selector) == list(texts), f"{texts} in {selector}")

    def click(self, selector: str) -> None:
        self.until(lambda: self.try_click(selector), selector)

    def pick(self, *points: str) -> None:
        for point in points:
            self.click(f"[data-point={point}] .reach")

    def choose(self, name: str, value: str) -> None:
        self.click(f'select[name={name}] option[value="{value}"]')


class Browser(Page):
    """Chromium."""

    def __init__(self) -> None:
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage", "hide-scrollbars", "lang=en"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)
        self.resize(1360, 800)
        self.prefer(motion=False)

    def resize(self, width: int, height: int, scale: float = 1) -> None:
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
            "width": width, "height": height, "deviceScaleFactor": scale, "mobile": False})

    def prefer(self, motion: bool, scheme: str = "light") -> None:
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": [
            {"name": "prefers-reduced-motion", "value": "no-preference" if motion else "reduce"},
            {"name": "prefers-color-scheme", "value": scheme}]})

    def block(self, *routes: str) -> None:
        """Makes the requests to these routes fail, and those to all others work."""
        self.driver.execute_cdp_cmd("Network.enable", {})
        self.driver.execute_cdp_cmd("Network.setBlockedURLs",
                                    {"urls": [f"*/api/{route}*" for route in routes]})

    def visit(self, url: str) -> None:
        self.driver.get(url)

    def script(self, body: str, *arguments: object) -> Any:
        return self.driver.execute_script(body, *arguments)

    def try_click(self, selector: str) -> bool:
        try:
            self.driver.find_element(By.CSS_SELECTOR, selector).click()
        except (NoSuchElementException, StaleElementReferenceException):
            return False
        return True

    def find(self, selector: str) -> WebElement:
        return self.until(lambda: self.driver.find_elements(By.CSS_SELECTOR, selector), selector)[0]

    def press(self, *keys: str) -> None:
        ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def click_slowly(self, selector: str, seconds: float) -> None:
        """By its place and not by its element, which a live view may replace before the press."""
        x, y = self.script(
            "const e = document.querySelector(arguments[0]); e.scrollIntoView({block: 'center'}); "
            "const {x, y} = e.getBoundingClientRect(); return [x + 4, y + 8]", selector)
        mouse = {"x": x, "y": y, "button": "left", "clickCount": 1}
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mousePressed", **mouse})
        time.sleep(seconds)
        self.driver.execute_cdp_cmd("Input.dispatchMouseEvent", {"type": "mouseReleased", **mouse})

    def drag(self, origin: str, target: str) -> None:
        start, end = (self.find(f"[data-point={point}]") for point in (origin, target))
        ActionChains(self.driver, duration=0).drag_and_drop(start, end).perform()

    def centre_of(self, selector: str) -> dict[str, float]:
        box = self.script("return document.querySelector(arguments[0]).getBoundingClientRect()",
                          selector)
        return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}

    def drag_by_finger(self, origin: str, target: str) -> None:
        start, end = (self.centre_of(f"[data-point={point}]") for point in (origin, target))
        way = [{axis: start[axis] + (end[axis] - start[axis]) * step / 8 for axis in "xy"}
               for step in range(1, 9)]
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": True})
        for kind, points in [("Start", [start]), *(("Move", [spot]) for spot in way), ("End", [])]:
            self.driver.execute_cdp_cmd("Input.dispatchTouchEvent",
                                        {"type": f"touch{kind}", "touchPoints": points})
        self.driver.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})

    def in_sight(self, selector: str) -> bool:
        """Whether the element is drawn, and the whole of it lies within the window."""
        return self.script(
            "const box = document.querySelector(arguments[0]).getBoundingClientRect(); "
            "return box.height > 0 && box.top >= -1 && box.bottom <= innerHeight + 1 && "
            "box.left >= -1 && box.right <= innerWidth + 1", selector)

    def photograph(self, path: Path) -> None:
        """The whole page, however long."""
        width, height = self.script(
            "return [innerWidth, Math.max(document.body.scrollHeight, 300)]")
        picture = self.driver.execute_cdp_cmd("Page.captureScreenshot", {
            "captureBeyondViewport": True,
            "clip": {"x": 0, "y": 0, "width": width, "height": height, "scale": 1}})
        path.write_bytes(base64.b64decode(picture["data"]))

    def errors(self) -> list[str]:
        """What has gone wrong in the page since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

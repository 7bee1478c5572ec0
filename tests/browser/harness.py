"""A real server and a headless Chromium, for the tests and for the manual's pictures."""

# Much of selenium has no types.
# mypy: allow-untyped-calls, no-warn-return-any

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Callable, TypeVar

from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from selenium.webdriver.remote.webelement import WebElement
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("TIAOJIA_BUILD", ROOT / "build")).resolve() / "bin"
ENGINE = str(BIN / "tiaojia")
ARENA = str(BIN / "tiaojia-arena")
PATIENCE = 60

T = TypeVar("T")


def arena(*words: object) -> None:
    subprocess.run([ARENA, *map(str, words)], check=True, stdout=subprocess.DEVNULL)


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


class Browser:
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

    def open(self, url: str, awaited: str) -> None:
        """Loads the page anew, even if only the fragment differs."""
        self.driver.get("about:blank")
        self.driver.get(url)
        self.find(awaited)

    def until(self, condition: Callable[[], T]) -> T:
        wait = WebDriverWait(self.driver, PATIENCE, 0.02, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def all(self, selector: str) -> list[WebElement]:
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def find(self, selector: str) -> WebElement:
        return self.until(lambda: self.all(selector))[0]

    def read(self, selector: str, expression: str = "textContent") -> list[str]:
        """In one step, since a live view may replace its elements at any time."""
        return self.driver.execute_script(
            f"return [...document.querySelectorAll(arguments[0])].map(e => e.{expression})",
            selector)

    def text(self, selector: str) -> str:
        return self.until(lambda: self.read(selector))[0]

    def click(self, selector: str) -> None:
        def attempt() -> bool:
            self.find(selector).click()
            return True

        self.until(attempt)

    def pick(self, *points: str) -> None:
        for point in points:
            self.click(f"[data-point={point}]")

    def choose(self, name: str, value: str) -> None:
        Select(self.find(f"select[name={name}]")).select_by_value(value)

    def errors(self) -> list[str]:
        """What has gone wrong in the page since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")]

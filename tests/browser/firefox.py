"""A headless Firefox. Debian has no geckodriver, so this speaks the browser's own Marionette."""

import json
import os
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from harness import PATIENCE, Page, program

PREFERENCES = {
    "marionette.port": 0,
    "intl.accept_languages": "en",
    "ui.prefersReducedMotion": 1,
    # A file needs no network, and the browser's own services are to use none.
    "network.dns.disabled": True,
    "dom.ipc.processPrelaunch.enabled": False,
}


class MarionetteError(Exception):
    pass


class Firefox(Page):
    def __init__(self) -> None:
        self.folder = tempfile.TemporaryDirectory()
        profile = Path(self.folder.name)
        (profile / "user.js").write_text("".join(
            f"user_pref({json.dumps(name)}, {json.dumps(value)});\n"
            for name, value in PREFERENCES.items()))
        self.process = subprocess.Popen(
            [program("firefox-esr"), "--headless", "--marionette", "--no-remote", "--profile",
             profile], env={**os.environ, "HOME": str(profile)},
            stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            port = self.await_port(profile / "MarionetteActivePort")
            with socket.create_connection(("127.0.0.1", port), 3 * PATIENCE) as connection:
                self.wire = connection.makefile("rwb")
            self.receive()
            self.command("WebDriver:NewSession")
        except BaseException:
            self.process.kill()
            raise

    def await_port(self, note: Path) -> int:
        deadline = time.monotonic() + 3 * PATIENCE
        while not (note.exists() and note.read_text()):
            if self.process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError("Firefox did not start")
            time.sleep(0.1)
        return int(note.read_text())

    def receive(self) -> Any:
        """A message is its length, a colon, and JSON."""
        length = b""
        while (byte := self.wire.read(1)) != b":":
            if not byte:
                raise RuntimeError("Firefox has gone")
            length += byte
        return json.loads(self.wire.read(int(length)))

    def command(self, name: str, **parameters: object) -> Any:
        message = json.dumps([0, 1, name, parameters]).encode()
        self.wire.write(b"%d:%b" % (len(message), message))
        self.wire.flush()
        _, _, error, result = self.receive()
        if error:
            raise MarionetteError(error["error"], error["message"])
        return result

    def quit(self) -> None:
        try:
            self.command("Marionette:Quit")
            self.process.wait(PATIENCE)
        finally:
            self.process.kill()
            self.wire.close()
            self.folder.cleanup()

    def visit(self, url: str) -> None:
        self.command("WebDriver:Navigate", url=url)

    def script(self, body: str, *arguments: object) -> Any:
        return self.command("WebDriver:ExecuteScript", script=body, args=arguments)["value"]

    def try_click(self, selector: str) -> bool:
        try:
            found = self.command("WebDriver:FindElement", using="css selector", value=selector)
            self.command("WebDriver:ElementClick", id=next(iter(found["value"].values())))
        except MarionetteError as error:
            if error.args[0] not in ("no such element", "stale element reference"):
                raise
            return False
        return True

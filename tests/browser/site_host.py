"""build/site on a plain file server, and a GUI of a few lines around its engine."""

import functools
import http.server
import subprocess
import tempfile
import threading
from pathlib import Path

from harness import ENGINE, ROOT, Page

SITE = ROOT / "build" / "site"
GUI = """<!DOCTYPE html><link rel="icon" href="data:,"><main><pre></pre><textarea></textarea></main>
<script type="module">
import { Engine } from "./games/tiaojia/engine/tiaojia.js";
const [output, input] = document.querySelector("main").children;
const engine = await Engine.start((line) => output.append(`${line}\\n`));
input.onchange = () => engine.send(input.value);
input.className = "ready";
</script>"""


class FileHost:
    """Python's own server, with the site in a subfolder. It notes each file that is asked for."""

    def __init__(self) -> None:
        if not (SITE / "index.html").exists():
            raise RuntimeError("run scripts/site first")
        self.folder = tempfile.TemporaryDirectory()
        self.root = Path(self.folder.name)
        (self.root / "games").mkdir()
        (self.root / "games" / "tiaojia").symlink_to(SITE)
        (self.root / "gui.html").write_text(GUI)
        self.asked: list[Path] = []
        self.missing_suffix = ""
        host = self

        class Handler(http.server.SimpleHTTPRequestHandler):
            def do_GET(self) -> None:
                path = Path(self.translate_path(self.path))
                host.asked.append(path / "index.html" if path.is_dir() else path)
                if host.missing_suffix and path.suffix == host.missing_suffix:
                    self.send_error(404)
                else:
                    super().do_GET()

            def log_message(self, format: str, *arguments: object) -> None:
                """Is quiet."""

        self.server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(Handler, directory=self.folder.name))
        threading.Thread(target=self.server.serve_forever, args=[0.05]).start()
        self.origin = f"http://127.0.0.1:{self.server.server_port}"
        self.url = f"{self.origin}/games/tiaojia/"

    def stop(self) -> None:
        self.server.shutdown()
        self.server.server_close()
        self.folder.cleanup()


class WebEngine:
    def __init__(self, page: Page, host: FileHost) -> None:
        self.page = page
        page.load(f"{host.origin}/gui.html", ".ready")

    def lines(self) -> list[str]:
        return self.page.text("pre").splitlines()

    def ask(self, commands: str, awaited: str) -> list[str]:
        """What the engine writes from now on, once a line of it starts with `awaited`."""
        self.page.script("const [output, input] = document.querySelector('main').children; "
                         "output.replaceChildren(); input.value = arguments[0]; "
                         "input.dispatchEvent(new Event('change'))", commands)
        self.page.until(lambda: any(line.startswith(awaited) for line in self.lines()), awaited)
        return self.lines()


def native_lines(commands: str) -> list[str]:
    return subprocess.run([ENGINE], input=commands + "\n", capture_output=True, text=True,
                          check=True).stdout.splitlines()

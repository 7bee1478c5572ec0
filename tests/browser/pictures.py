"""Draws docs/images with the page's own code. Run it after a change to the drawing or a board.

Usage: TIAOJIA_BUILD=build /usr/bin/python3 tests/browser/pictures.py [TABLES]

With a folder that holds the table of tiaojiaqi, it takes the screenshots too. That needs a
Chinese font, such as fonts-noto-cjk.
"""

import sys

from harness import ROOT, Browser, Server

IMAGES = ROOT / "docs" / "images"

DRAW_BOARDS = """
const done = arguments[0];
(async () => {
  const { emptyBoard, stoneAt } = await import("./board/drawing.js");
  const { Geometry } = await import("./board/geometry.js");
  const { referee } = await import("./source/referee.js");
  const pictures = {};
  for (const variant of (await referee.offers()).variants) {
    const { frames } = await referee.position({ variant: variant.name });
    const geometry = new Geometry(variant, false);
    const board = emptyBoard(variant, geometry);
    [...frames[0].stones].forEach((side, index) => {
      if (side !== ".") board.append(stoneAt(geometry.spot(variant.points[index]), side));
    });
    board.setAttribute("width", board.viewBox.baseVal.width / 2);
    pictures[variant.name] = new XMLSerializer().serializeToString(board) + "\\n";
  }
  return pictures;
})().then(done);
"""


def board_pictures(page: Browser, server: Server) -> dict[str, str]:
    """Each built-in variant's start, as the text of an SVG file."""
    page.open(server.url, ".board")
    return dict(page.driver.execute_async_script(DRAW_BOARDS))


def take_screenshots(page: Browser, server: Server) -> None:
    page.resize(1280, 780, 1.25)
    moves = "c1c4 b5b4 d1d2 e5c3 e1c1 c3d3 d2c2 d3c3 c2e2 b4b2 a1a3 c3e3 b2d4 a5b5"
    page.open(f"{server.url}#play?variant=tiaojiaqi&moves={moves}", "[data-turn=person]")
    page.click("[name=values]")
    page.pick("e3")
    page.driver.save_screenshot(str(IMAGES / "play.png"))
    page.click(".analyse")
    page.find("[data-state=done]")
    page.driver.save_screenshot(str(IMAGES / "analysis.png"))


def photograph_map(page: Browser, server: Server) -> None:
    page.resize(1280, 880)
    page.open(f"{server.url}#map?variant=xifu-tiaojing", ".thumbnail")
    page.driver.save_screenshot(str(IMAGES / "map.png"))


def main() -> None:
    tables = sys.argv[1:2]
    server = Server(*(["-tables", *tables] if tables else []))
    page = Browser()
    try:
        (IMAGES / "boards").mkdir(parents=True, exist_ok=True)
        for name, picture in board_pictures(page, server).items():
            (IMAGES / "boards" / f"{name}.svg").write_text(picture, encoding="utf-8")
        if tables:
            take_screenshots(page, server)
            photograph_map(page, server)
    finally:
        page.driver.quit()
        server.stop()


if __name__ == "__main__":
    main()

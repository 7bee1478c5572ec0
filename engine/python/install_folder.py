"""Prints where modules belong under the installation prefix that is given, relative to it."""

import site
import sys
from pathlib import Path


def module_folder(prefix: Path) -> Path:
    for folder in map(Path, site.getsitepackages()):
        if folder.is_relative_to(prefix / "lib"):
            return folder.relative_to(prefix)
    # The layout of ~/.local and of virtual environments.
    return Path(f"lib/python{sys.version_info.major}.{sys.version_info.minor}/site-packages")


if __name__ == "__main__":
    print(module_folder(Path(sys.argv[1])))

import sys

if sys.version_info < (3, 10):
    sys.exit("tiaojia-xboard: Python 3.10 or later is needed")

from tiaojia_xboard.cli import main

sys.exit(main())

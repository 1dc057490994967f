"""`python -m ttm_editor`."""

import sys

from ttm_editor.cli import main

if __name__ == "__main__":
    sys.exit(main())

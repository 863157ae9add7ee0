"""`python -m hexreason`."""

import sys

from hexreason.ui.main import main

if __name__ == "__main__":
    sys.exit(main())

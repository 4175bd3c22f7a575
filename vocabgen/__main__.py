"""`python -m vocabgen`."""

import sys

from vocabgen.cli.main import main

if __name__ == "__main__":
    sys.exit(main())

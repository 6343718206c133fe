"""`python -m splitlab`."""

import sys

from splitlab import main

sys.exit(main())

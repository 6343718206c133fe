"""`python -m splitlab`."""

import sys

import splitlab
from splitlab.extras import check_not_hidden

check_not_hidden()
sys.exit(splitlab.main())

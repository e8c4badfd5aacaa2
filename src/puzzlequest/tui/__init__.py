"""Full-screen play."""

import os

# Textual reads this as it is imported. A terminal that claims only 16 colours takes the codes of
# 256 too. The Linux console rounds them to its 16, and a test keeps ours legible there.
os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")

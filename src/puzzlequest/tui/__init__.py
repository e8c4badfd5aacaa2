"""Full-screen play."""

import os

# Textual reads this as it is imported. A terminal that claims only 16 colours, in which the tiles
# would turn grey, understands the codes of 256 too. Every colour that we use is among those.
os.environ.setdefault("TEXTUAL_COLOR_SYSTEM", "256")

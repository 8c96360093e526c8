"""The screen. It does no rule arithmetic."""

import os

# Textual reads these as it is imported. By default Esc lags by 100 ms, and a key that follows
# another closely waits up to 17 ms to be painted.
os.environ.setdefault("ESCDELAY", "25")
os.environ.setdefault("TEXTUAL_FPS", "500")

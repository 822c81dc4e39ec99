"""The making of the demonstration base: `python -m demo` writes kb/ again from demo/guidelines/ and pages/."""

from pathlib import Path

GUIDELINES = Path(__file__).parent / "guidelines"
ROOT = Path(__file__).parent.parent

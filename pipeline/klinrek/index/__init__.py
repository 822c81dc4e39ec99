"""The index artifact: its format, its writer and its reader."""

"""kb/ to public/ or draft/."""

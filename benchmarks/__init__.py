"""Side-by-side timings; run with `nox -s bench`."""

"""Tasks of this knowledge base. `nox -s build` checks the units and writes public/."""

import importlib.util
import sys
from pathlib import Path

import nox

nox.options.default_venv_backend = "none"
nox.options.sessions = ["build"]

# nox may be installed beside klinrek, or apart from it with klinrek on PATH.
KLINREK = [sys.executable, "-m", "klinrek"] if importlib.util.find_spec("klinrek") else ["klinrek"]


@nox.session
def build(session: nox.Session) -> None:
    """Check the units, then write the sites and indexes (`-- --draft` includes unreviewed units)."""
    session.run(*KLINREK, "build", *session.posargs)


@nox.session
def serve(session: nox.Session) -> None:
    """Build, then show the doctors' site at http://127.0.0.1:8000/ (`-- patient-site` for the patients')."""
    session.run(*KLINREK, "build")
    folder = Path("public", *(session.posargs or ["site"]))
    session.run(sys.executable, "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder))


@nox.session
def review(session: nox.Session) -> None:
    """Open the proofreading page."""
    session.run(*KLINREK, "review", "serve", *session.posargs)


@nox.session(name="eval")
def evaluate(session: nox.Session) -> None:
    """Run the question sets in eval/."""
    session.run(*KLINREK, "eval", *session.posargs)

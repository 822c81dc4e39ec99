"""Tasks of the project, and of the demonstration base at its root."""

import hashlib
from pathlib import Path

import nox

nox.options.reuse_venv = "yes"
nox.options.sessions = ["lint", "tests"]

PROJECT = Path("pyproject.toml")
EXTRAS = "postgres,gigachat,openai"


def install(session: nox.Session, extras: str = "", *groups: str) -> None:
    """Install once, and again only after pyproject.toml changes: editors run `build` after every edit."""
    stamp = Path(session.virtualenv.location, ".installed")
    wanted = hashlib.sha256(PROJECT.read_bytes()).hexdigest()
    if not stamp.exists() or stamp.read_text("utf-8") != wanted:
        tools = nox.project.dependency_groups(nox.project.load_toml(PROJECT), *groups) if groups else ()
        session.install("-e", f".[{extras}]" if extras else ".", *tools)
        stamp.write_text(wanted, "utf-8")


@nox.session
def build(session: nox.Session) -> None:
    """Check the demonstration base, then write its sites and indexes to public/."""
    install(session)
    session.run("klinrek", "build", *session.posargs)


@nox.session
def serve(session: nox.Session) -> None:
    """Build, then show the doctors' site at http://127.0.0.1:8000/ (`-- patient-site` for the patients')."""
    install(session)
    session.run("klinrek", "build")
    folder = Path("public", *(session.posargs or ["site"]))
    session.run("python", "-m", "http.server", "--bind", "127.0.0.1", "--directory", str(folder))


@nox.session
def tests(session: nox.Session) -> None:
    """Run the tests. Those that need a browser, Tesseract or PostgreSQL skip when it is missing."""
    install(session, EXTRAS, "test")
    session.run("pytest", "-n", "auto", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """ruff on everything, strict mypy on the source, and the import rules."""
    install(session, EXTRAS, "lint")
    session.run("ruff", "check")
    session.run("ruff", "format", "--check")
    session.run("mypy")
    session.run("lint-imports")


@nox.session
def bench(session: nox.Session) -> None:
    """Time every interface; see docs/performance.md."""
    install(session, "", "bench")
    session.run("python", "-m", "benchmarks", *session.posargs)

"""Whether the simulator is compiled, and the commands that change this installation of kayo."""

import json
import shlex
import sys
from importlib import metadata
from pathlib import Path
from urllib.parse import unquote, urlsplit

from kayo.lab import simulator

_CHECKOUT = Path(__file__).parents[3]


def interpreted_notice() -> str:
    """One line that says how to compile the simulator, or nothing if it is compiled."""
    if not simulator.__file__.endswith(".py"):
        return ""
    source = _source()
    reinstall = install_command("--force-reinstall", "--no-deps", "--no-cache-dir", source or ".")
    where = "" if source else " in a clone of kayo"
    return (
        "The simulator is interpreted, and several times faster compiled. "
        f"With a C compiler, run{where}: KAYO_COMPILE=1 {reinstall}"
    )


def install_command(*arguments: str) -> str:
    """The shell command that installs into the environment that is running."""
    if _recorded("INSTALLER").strip() == "uv":  # its environments have no pip
        return shlex.join(["uv", "pip", "install", "--python", sys.executable, *arguments])
    return shlex.join([sys.executable, "-m", "pip", "install", *arguments])


def _source() -> str | None:
    """Where pip can find kayo's source. kayo is not on PyPI, so its name alone will not do."""
    if (_CHECKOUT / "src" / "kayo").is_dir() and (_CHECKOUT / "setup.py").is_file():
        return str(_CHECKOUT)
    origin = json.loads(_recorded("direct_url.json") or "{}")
    url: str = origin.get("url", "")
    if vcs := origin.get("vcs_info"):
        return f"{vcs['vcs']}+{url}@{vcs['commit_id']}"
    if not url or url.endswith(".whl"):  # a wheel has no build script
        return None
    if url.startswith("file:"):
        path = Path(unquote(urlsplit(url).path))
        return str(path) if path.exists() else None
    return url


def _recorded(name: str) -> str:
    """A file that the installer left in kayo's metadata, or nothing."""
    try:
        return metadata.distribution("kayo").read_text(name) or ""
    except metadata.PackageNotFoundError:
        return ""

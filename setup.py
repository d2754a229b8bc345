"""An install is pure Python, unless KAYO_COMPILE=1 asks for the rules to be compiled by mypyc."""

import os
import sys
from pathlib import Path

from setuptools import setup

# The rules, and whatever in the lab extends their classes or runs in every simulated Phase.
# The verbs are only declarations, and gain nothing by it.
COMPILED = (
    "core/**/*.py",
    "games/*/rules/**/*.py",
    "games/*/lab/tactics/*.py",
    "lab/dice.py",
    "lab/enumerated_dice.py",
    "lab/fights.py",
    "lab/simulator.py",
    "lab/worth.py",
)


def compiled_rules():
    # Metadata is prepared before mypy is installed. In an editable install, a compiled module
    # beside its source would hide every edit to it.
    if {"egg_info", "dist_info", "sdist", "editable_wheel"} & set(sys.argv):
        return []
    from mypyc.build import mypycify

    sources = sorted(path for pattern in COMPILED for path in Path("src/kayo").glob(pattern))
    # A compiled NewType does not know its module, and so could not be sent to a worker.
    left_out = {"__init__.py", "opaque.py", "verbs"}
    wanted = [it for it in sources if left_out.isdisjoint(it.parts)]
    modules = [path.as_posix() for path in wanted]
    # The package's other layers need libraries that a build environment does not have.
    flags = ["--config-file=", "--follow-imports=silent", "--ignore-missing-imports"]
    return mypycify([*flags, *modules], debug_level="0", group_name="kayo.core.compiled")


if os.environ.get("KAYO_COMPILE") == "1":
    # pip adds `setup_requires` to its isolated build environment.
    setup(setup_requires=["mypy>=2.5,<3"], ext_modules=compiled_rules())
else:
    setup()

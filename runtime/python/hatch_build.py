"""Builds the engine's jar and the library's type hints into the package."""

import os
import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class JarHook(BuildHookInterface):  # type: ignore[type-arg]  # It varies by version.
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        module = Path(self.root)
        if (module / "PKG-INFO").exists():
            return  # A source distribution brings both.
        home = os.environ.get("JAVA_HOME")
        maven, java = shutil.which("mvn"), shutil.which("java", path=home and f"{home}/bin")
        if not maven or not java:
            raise RuntimeError("building Mom needs Maven and JDK 17 or newer")
        options = ["-B", "-q", "-Dquick", "-Dmaven.test.skip", "-Pwheel", "-pl", "runtime/python"]
        subprocess.run([maven, *options, "-am", "package"], cwd=module.parent.parent, check=True)
        package = module / "src" / "mom"
        jar = shutil.copy(module / "target" / "mom.jar", package)
        stubs = [java, "-cp", jar, "dev.mom.python.Stubs", package / "_library.pyi"]
        subprocess.run(stubs, check=True)

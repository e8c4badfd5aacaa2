"""Run Windows Python on this checkout, from Linux: ``python tools/windows.py -m pytest``.

The arguments go to python.exe. The first run sets up Wine and conda-forge's Windows Python in the
user's cache folder. Every run copies the package afresh, and compiles the C module if it changed.
"""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

PYTHON_VERSION = "3.11"  # under Wine 8, later ones crash in platform.uname() and shutil.copy2()
COMPILER = "x86_64-w64-mingw32-gcc"
NEEDS = {
    "wine": "Debian's wine and wine64",
    COMPILER: "Debian's gcc-mingw-w64-x86-64-win32",
    "micromamba": "conda-forge's micromamba",
}

ROOT = Path(__file__).resolve().parent.parent
SITE = ROOT / "build" / "windows"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "puzzlequest-windows")
PYTHON = CACHE / "python"
WINE = {
    "WINEPREFIX": str(CACHE / "wine"),
    "WINEDEBUG": "-all",
    "WINEDLLOVERRIDES": "mscoree=;mshtml=;winedbg.exe=d",  # no downloads, and no crash dialog
}


def run(*command):
    subprocess.run(command, env=os.environ | WINE, stdin=subprocess.DEVNULL, check=True)


def once(recipe, *commands):
    """Run the commands, unless they have succeeded for this recipe before."""
    done = CACHE / f"done-{hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]}"
    if not done.exists():
        for command in commands:
            run(*command)
        done.touch()


def set_up():
    """Make the Wine prefix, and install Python with all that the tests need."""
    once("wine", ["wineboot", "-i"], ["wine", "winecfg", "-v", "win10"], ["wineserver", "-w"])
    create = ["micromamba", "create", "-qy", "-p", PYTHON, "--platform", "win-64"]
    # Wine takes the lib/ that micromamba makes for Python's own Lib/.
    wanted = ["--override-channels", "-c", "conda-forge", f"python={PYTHON_VERSION}"]
    once(wanted, [*create, *wanted], ["rm", "-rf", PYTHON / "lib"])
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    # pip judges "only on Windows" by the machine that it runs on, so it would leave out colorama.
    needed = [
        "colorama",
        *project["project"]["dependencies"],
        *project["dependency-groups"]["test"],
    ]
    pip = [sys.executable, "-m", "pip", "install", "-qU", "--target", PYTHON / "Lib/site-packages"]
    platform = ["--platform=win_amd64", f"--python-version={PYTHON_VERSION}", "--only-binary=:all:"]
    once([wanted, needed], [*pip, *platform, *needed])


def copy_package():
    """Lay the package out as its wheel would."""
    package = SITE / "puzzlequest"
    shutil.rmtree(package, ignore_errors=True)
    shutil.copytree(ROOT / "src/puzzlequest", package, ignore=shutil.ignore_patterns("*.so"))
    shutil.copytree(ROOT / "mazes", package / "mazes")
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needs = "".join(f"Requires-Dist: {line}\n" for line in project["dependencies"])
    (SITE / "puzzlequest.dist-info").mkdir(exist_ok=True)
    (SITE / "puzzlequest.dist-info/METADATA").write_text(f"Name: puzzlequest\n{needs}")
    kernel = sorted(package.glob("solvers/slide/kernel/*.[ch]"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in kernel)).hexdigest()[:16]
    module = CACHE / f"kernel-{digest}.pyd"
    flags = ["-O2", "-shared", "-DPy_LIMITED_API=0x030B0000", f"-I{PYTHON / 'include'}"]
    sources = [path for path in kernel if path.suffix == ".c"]
    once(digest, [COMPILER, *flags, *sources, PYTHON / "python3.dll", "-o", module])
    shutil.copy(module, package / "solvers/slide/_kernel.pyd")


def main():
    if missing := [package for program, package in NEEDS.items() if not shutil.which(program)]:
        sys.exit(f"Install first: {', '.join(missing)}")
    CACHE.mkdir(parents=True, exist_ok=True)
    with open(CACHE / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        set_up()
        copy_package()
    # Wine's own services outlive Python. Started apart, they hold none of our pipes open.
    quiet = {"env": os.environ | WINE, "stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    if subprocess.run(["wineserver", "-p300"], **quiet).returncode == 0:
        subprocess.run(["wineboot"], stdin=subprocess.DEVNULL, **quiet)
    # Python does not start under Wine if its output is a file, so it always gets a pipe.
    with subprocess.Popen(
        ["wine", PYTHON / "python.exe", *sys.argv[1:]],
        env=os.environ | WINE | {"PYTHONPATH": f"Z:{SITE}"},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        while output := python.stdout.read1():
            os.write(1, output)
    sys.exit(python.returncode)


if __name__ == "__main__":
    main()

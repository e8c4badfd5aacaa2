"""What pyproject.toml cannot say: mazes/ lies outside the package, and ships inside it."""

from setuptools import find_packages, setup

setup(
    packages=[*find_packages("src"), "puzzlequest.mazes"],
    package_dir={"": "src", "puzzlequest.mazes": "mazes"},
    package_data={"puzzlequest.mazes": ["*.txt"], "": ["*.tcss"]},
)

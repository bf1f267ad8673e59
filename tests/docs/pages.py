"""Reads the manual's pages."""

import re

from tests.harness.tools import ROOT


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def section(text, heading):
    """From a second-level heading to the next."""
    return text.split(f"\n## {heading}\n")[1].split("\n## ")[0]


def blocks(text, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", text, re.MULTILINE | re.DOTALL)


def rows(text, first_column):
    """The rows, as lists of cells, of every table whose first column has this title."""
    tables = re.findall(rf"^\| {first_column} \|.*\n\|-.*\n((?:\|.*\n)+)", text, re.MULTILINE)
    lines = "".join(tables).splitlines()
    return [[cell.strip() for cell in line.strip("|").split("|")] for line in lines]


def quoted(text):
    return re.findall(r"`([^`]+)`", text)

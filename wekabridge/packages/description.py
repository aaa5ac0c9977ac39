"""A package's Description.props, and its version constraints."""

import operator
import re
from dataclasses import dataclass

from wekabridge.errors import PackageError
from wekabridge.messages import quote_value

_NAME = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.+-]*(?<!\.)")
_PROPERTY = re.compile(r"^[ \t]*+([^#!\s=:]++)[ \t]*+[=:](.*)$", re.MULTILINE)
_CONSTRAINT = re.compile(r"(>=|<=|=|>|<)\s*([\w.-]+)")
_OPERATORS = {">=": operator.ge, "<=": operator.le, "=": operator.eq, ">": operator.gt, "<": operator.lt}


def check_name(name: str) -> None:
    """Raise PackageError unless `name` is safe as a directory name and in a URL."""
    if not _NAME.fullmatch(name):
        raise PackageError(f"{quote_value(name)} is neither the name of a package nor an existing .zip file.")


def parse_version(version: str) -> tuple[int, ...]:
    """Return the three numbers that Weka compares."""
    return (*map(int, re.findall(r"\d{1,9}", version)), 0, 0, 0)[:3]


@dataclass(frozen=True)
class Requirement:
    """A dependency, such as ``weka (>=3.7.13)``, or with a range, ``other (>=1.0.0|<2.0.0)``."""

    name: str
    constraints: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.constraints}".strip()

    def accepts(self, version: str) -> bool:
        constraints = _CONSTRAINT.findall(self.constraints)
        return all(_OPERATORS[symbol](parse_version(version), parse_version(bound)) for symbol, bound in constraints)


@dataclass(frozen=True)
class Package:
    """A Weka package.

    Attributes
    ----------
    name, version, title : str
        The values of its Description.props.
    """

    name: str
    version: str
    title: str = ""
    requirements: tuple[Requirement, ...] = ()
    url: str = ""
    library_urls: tuple[str, ...] = ()

    def __repr__(self) -> str:
        return f"Package({self.name!r}, {self.version!r})"


def _split_list(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def parse_description(content: bytes, source: object) -> Package:
    """Parse a Java properties file."""
    text = re.sub(r"\\\n[ \t]*", "", "\n".join(content.decode("latin-1").splitlines()))
    values = {key: re.sub(r"\\(.)", r"\1", value).strip() for key, value in _PROPERTY.findall(text)}
    if not values.get("PackageName") or not values.get("Version"):
        raise PackageError(f"The description in {source} has no PackageName or no Version.")
    check_name(values["PackageName"])
    dependencies = (item.partition("(") for item in _split_list(values.get("Depends", "")))
    return Package(
        values["PackageName"],
        values["Version"],
        values.get("Title", ""),
        tuple(Requirement(name.strip(), parenthesis + rest) for name, parenthesis, rest in dependencies),
        values.get("PackageURL", ""),
        tuple(_split_list(values.get("AdditionalLibs", ""))),
    )

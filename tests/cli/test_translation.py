import re

import pytest
from support import ROOT_DIRECTORY

from wekabridge.cli.translation import translate_parameters

FLAGS = ["--target", "--header", "--no-header", "--nominal", "--heap", "--packages", "--jobs"]


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        ("Select it with target=.", "Select it with --target."),
        ("Set header=False or header=True.", "Set --no-header or --header."),
        ("Use nominal='age' or nominal='a b'.", "Use --nominal age or --nominal 'a b'."),
        ("Use wb.start(heap='2g'), or wb.start(packages=True).", "Use --heap 2g, or --packages."),
        ("Weka's reader has 'target=1', and n_jobs=0.", "Weka's reader has 'target=1', and --jobs 0."),
        ("Cannot read data/target=1.csv with groups=.", "Cannot read data/target=1.csv with groups=."),
    ],
)
def test_parameters_become_options_and_users_text_is_unchanged(message, expected):
    assert translate_parameters(message, FLAGS) == expected


def test_library_code_names_no_option():
    package_directory = ROOT_DIRECTORY / "wekabridge"
    library_paths = set(package_directory.rglob("*.py")) - set((package_directory / "cli").glob("*.py"))
    library_paths.remove(package_directory / "predictors/script.py")  # the command line of an exported module
    flags = {flag for path in library_paths for flag in re.findall(r"(?<![\w-])--[a-z][\w-]+", path.read_text("utf-8"))}
    assert flags <= {"--enable-native-access", "--force-reinstall", "--no-", "--cost"}  # the last is in commands.py

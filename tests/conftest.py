import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["MPLBACKEND"] = "agg"
# The tests neither load the user's packages nor reach the real repository.
os.environ["WEKABRIDGE_PACKAGE_DIRECTORY"] = os.path.join(os.path.dirname(__file__), "no-packages")
os.environ["WEKABRIDGE_PACKAGE_REPOSITORY"] = "disabled:"
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=100, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def write_file(tmp_path):
    """A function that writes text or bytes to a temporary file, and returns its path."""

    def write_content(content, name="data.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_content


@pytest.fixture
def run_cli(capsys):
    """A function that runs a command in this process, and returns its exit status, stdout and stderr."""
    from wekabridge.cli.main import run_command

    def run_arguments(*arguments):
        status = run_command([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run_arguments

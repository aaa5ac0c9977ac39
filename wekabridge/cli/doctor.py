"""The ``doctor`` command."""

import click

from wekabridge.cli.java_options import JavaOptions, java_options
from wekabridge.cli.output import print_text
from wekabridge.errors import JavaError, LearnerError
from wekabridge.version import __version__


def _print_fields(fields: dict[str, str]) -> None:
    print_text("\n".join(f"{name:<22}{value}" for name, value in fields.items()))


def _print_environment() -> None:
    import platform
    from importlib.metadata import version

    from wekabridge.java import class_archive, runtime

    _print_fields({"wekabridge": __version__, "Python": platform.python_version(), "System": platform.platform()})
    _print_fields({name: version(name) for name in ("jpype1", "python-weka-wrapper3")})
    java_fields = {
        "Weka": runtime.get_weka_version(),
        "Java": runtime.get_system_property("java.version"),
        "Java home": runtime.get_system_property("java.home"),
        "Heap limit": f"{runtime.ensure_jvm().max_heap_bytes >> 20:,} MB",
        "Cache directory": str(class_archive.get_cache_directory()),
    }
    _print_fields(java_fields)


def _run_self_test() -> None:
    from wekabridge.inference.evaluate import evaluate

    rows = [[index, "low" if index < 20 else "high"] for index in range(40)]
    data = {"attributes": [("x", "NUMERIC"), ("class", ["low", "high"])], "data": rows}
    _print_fields({"Self-test": f"passed: {evaluate('J48', data).check}"})
    try:
        evaluate("J48 -R", data)
    except LearnerError as error:
        raise JavaError(
            f"This Weka is defective: {error}. Reduced-error pruning (J48 -R, PART -R) fails in the Weka of "
            "python-weka-wrapper3 0.3.3. Run 'pip install python-weka-wrapper3==0.3.2', and unset WEKABRIDGE_WEKA_JAR."
        ) from None


@click.command("doctor")
@java_options
def run_doctor_command(java_options: JavaOptions) -> None:
    """Check that Java and Weka work, and show their versions.

    \b
    Example:
      wekabridge doctor
    """
    java_options.configure_jvm()
    _print_environment()
    _run_self_test()

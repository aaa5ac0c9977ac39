"""The call that has produced a result, as a Python script and as a shell command."""

from collections.abc import Mapping
from dataclasses import dataclass

from wekabridge.data.state import DatasetState
from wekabridge.evaluation import commands
from wekabridge.java import operating_system


@dataclass(frozen=True)
class Invocation:
    """`keywords` has the further arguments of the function as Python source, and `options` those of the command."""

    function_name: str
    command_name: str
    scheme_command: str
    data: DatasetState
    keywords: Mapping[str, str]
    options: Mapping[str, object]
    test_rows: DatasetState | None = None

    def format_script(self) -> str:
        """Return a Python script that prints the Explorer's report."""
        lines = ["import wekabridge as wb", "", *commands.format_load_lines("data", self.data, "DATA")]
        arguments = [repr(self.scheme_command), "data", *(f"{name}={text}" for name, text in self.keywords.items())]
        if self.test_rows is not None:
            test_lines, test_expression = commands.format_test_source(self.test_rows)
            lines += test_lines
            arguments.append(f"test={test_expression}")
        lines += [f"result = wb.{self.function_name}({', '.join(arguments)})", "print(result.weka_report())"]
        return "\n".join(lines) + "\n"

    def format_command(self, extra_options: Mapping[str, object]) -> str | None:
        """Return the command line for the platform's shell, or None if the data was prepared in Python."""
        options = commands.get_data_options(self.data)
        if options is None or (self.test_rows is not None and self.test_rows.origin.steps):
            return None
        options.setdefault("target", -1)  # the default of wb.load, but not of every command
        if self.test_rows is not None:
            options["test"] = commands.get_path(self.test_rows, "TEST")
            options["prefiltered"] = self.test_rows.origin.is_prefiltered
        arguments = ["wekabridge", self.command_name, commands.get_path(self.data, "DATA"), "-c", self.scheme_command]
        arguments += commands.convert_to_arguments({**options, **self.options, **extra_options})
        return operating_system.join_command(arguments)

import pytest

from wekabridge.java.settings import JvmSettings, parse_settings


@pytest.mark.parametrize("heap", ["16m", "0.5g", "1.3 GB", "2t"])
def test_settings_survive_the_environment_variables(monkeypatch, tmp_path, heap):
    classpath = [tmp_path / "a.jar", tmp_path / "b c"]
    settings = parse_settings(heap=heap, weka_jar="weka.jar", java_home="~/java", classpath=classpath, packages=True)
    for name, value in settings.to_environment().items():
        monkeypatch.setenv(name, value)
    assert JvmSettings().merge_environment() == settings

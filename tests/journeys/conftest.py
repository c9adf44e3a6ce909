import pytest
from click.testing import CliRunner

from ally.cli import main
from tests.kit.codex import codex_environment
from tests.kit.model import ScriptedModel


@pytest.fixture
def model():
    with ScriptedModel() as scripted:
        yield scripted


@pytest.fixture
def laptop(install, model, tmp_path):
    """An installation with the real Codex, not started yet."""
    return install("laptop", codex_environment(tmp_path / "laptop", model))


@pytest.fixture
def ally(laptop):
    """Runs a command of the laptop's in this process, which spares it the start-up."""

    def run(*arguments, code=0):
        result = CliRunner().invoke(main, arguments, env=laptop.environment, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result

    return run

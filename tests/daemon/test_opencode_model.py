"""With no model configured, OpenCode would take its keyless free provider. Ally never does."""

import json

import pytest

from ally.daemon.engines.opencode.owners_model import NONE_CHOSEN
from ally.protocol.link.updates import Completed
from ally.protocol.workdirs import Selector
from tests.kit.logins import change_opencode
from tests.kit.model import ScriptedModel, delegate, say
from tests.kit.opencode import CATALOGUE_VARIABLE, opencode_environment
from tests.kit.waiting import until

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("unprobed", "folder")]

SEALED = Selector(provider="sealed", project_id="project", managed=True, key="ours")
FREE_SITE, FREE = "opencode.ai", "opencode/big-pickle"
OWNERS_SITE, FLASH, PRO = "api.deepseek.com", "deepseek/deepseek-flash", "deepseek/deepseek-v4-pro"


@pytest.fixture(autouse=True)
def as_installed(environment, internet, model, tmp_path):
    """Its usual providers and no model, with a key for one of them. Each site is a mock."""
    environment.update(opencode_environment(tmp_path, model), **internet.variables)
    del environment[CATALOGUE_VARIABLE]
    change_opencode(environment, enabled_providers=None, provider=None)
    change_opencode(environment, model=None, small_model=None)
    environment["DEEPSEEK_API_KEY"] = "not-a-real-key"
    internet.serve_model(OWNERS_SITE, model)
    with ScriptedModel(fallback=[say("For free.")]) as free:
        internet.serve_model(f"{FREE_SITE}/inference/openai/v1", free)
        yield


@pytest.fixture
def start(daemon, server):
    daemon.start()
    return lambda *prompt, **changes: server.start(*prompt, engine="opencode", **changes)


@pytest.fixture
def pick(tmp_path):
    """As /models in OpenCode records the owner's choices, the latest first."""

    def pick(*models):
        recent = [dict(zip(("providerID", "modelID"), m.split("/"), strict=True)) for m in models]
        (state := tmp_path / ".local/state/opencode").mkdir(parents=True, exist_ok=True)
        (state / "model.json").write_text(json.dumps({"recent": recent}))

    return pick


def asked_for(requests):
    return {f"deepseek/{request.body['model']}" for request in requests}


@pytest.mark.parametrize("where", [{}, {"workdir": SEALED}], ids=["ordinary", "sealed"])
@pytest.mark.extra("sealed")
def test_a_run_is_refused_until_the_owner_has_chosen_and_the_free_provider_gets_nothing(
    where, start, pick, model, internet
):
    refused = start(**where)

    assert refused.ending.detail == NONE_CHOSEN
    # A login's failure would pause the agent, and giving it a model would not resume it.
    assert refused.ending.failure == "engine_error"
    assert internet.calls == []

    pick(FLASH, FREE)
    model.push([delegate("helper", "help")], [say("Helped.")], [say("Done.")])

    assert start(**where).ending == Completed(text="Done.")
    assert len(model.requests) == 3
    assert asked_for(model.requests) == {FLASH}
    assert any(b"title generator" in call.body for call in internet.calls_to(OWNERS_SITE))
    assert internet.calls_to(FREE_SITE) == []


@pytest.mark.parametrize("where", [{}, {"workdir": SEALED}], ids=["ordinary", "sealed"])
@pytest.mark.extra
def test_an_agents_own_model_is_used_and_its_session_does_not_stay_on_the_free_provider(
    where, start, pick, model, internet
):
    first = start("remember the walrus", model=FREE, **where)
    assert first.ending == Completed(text="For free.")

    internet.calls.clear()
    pick(PRO)
    model.push([delegate("helper", "help")], [say("Helped.")], [say("Done.")])

    assert start(engine_session_id=first.session_id, **where).ending == Completed(text="Done.")
    assert "remember the walrus" in model.requests[0].text
    assert asked_for(model.requests) == {PRO}
    assert internet.calls_to(FREE_SITE) == []


@pytest.mark.extra
def test_a_choice_that_is_gone_does_not_fall_back_to_an_earlier_one(start, pick, internet):
    pick("groq/logged-out", FREE)

    assert start().ending.detail == NONE_CHOSEN
    assert internet.calls == []


@pytest.mark.extra
def test_the_configured_model_beats_the_one_last_used(start, pick, model, environment):
    pick(FREE)
    change_opencode(environment, model=FLASH)

    assert start().ending == Completed(text="ok")
    assert asked_for(model.requests) == {FLASH}


@pytest.mark.extra
def test_with_only_the_free_provider_an_agent_waits_for_a_login_or_a_choice(
    probed, daemon, server, environment, pick, internet
):
    del environment["DEEPSEEK_API_KEY"]
    server.welcome = server.welcome.model_copy(update={"heartbeat_seconds": 0.2})
    daemon.start()

    def last_word():
        said = [each for frame in server.frames for each in getattr(frame, "engines", None) or []]
        return next(each for each in reversed(said) if each.engine == "opencode").logged_in

    until(lambda: last_word() is False, "the probe")
    assert server.start(engine="opencode").ending.failure == "login_missing"
    assert internet.calls == []

    pick(FREE)
    until(last_word, "the news that resumes a paused agent")
    assert server.start(engine="opencode").ending == Completed(text="For free.")


@pytest.mark.extra
def test_doctor_does_not_call_the_free_provider_a_login(install, environment):
    def login(laptop):
        checks = json.loads(laptop.run("doctor", "--json").stdout)
        return next(check for check in checks if check["name"] == "opencode login")

    with_key = login(install("with-key", environment))
    del environment["DEEPSEEK_API_KEY"]
    without = login(install("without", environment))

    assert with_key["state"] == "warning"
    assert with_key["remedy"] == NONE_CHOSEN
    assert without["detail"] == "not logged in"
    assert "`opencode auth login`" in without["remedy"]

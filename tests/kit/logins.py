"""Made-up logins in each engine's own file, and the sites that honour and renew them.

Each login changes an environment from `tests.kit.engines`, and returns its file.
"""

import json
import time
from base64 import b64encode
from pathlib import Path

import jwt

from tests.kit.engines import one_pixel_png
from tests.kit.model import javascript
from tests.kit.opencode import CATALOGUE_VARIABLE, opencode_config

KEY = "dummy-stored-key-4711"
OLD_REFRESH, NEW_REFRESH = "dummy-old-refresh-token", "dummy-new-refresh-token"
CLAUDE_TOKENS = "platform.claude.com/v1/oauth/token"
OPENAI_TOKENS = "auth.openai.com/oauth/token"


def _token(name, expires):
    """OpenAI's are JWTs, which the engines read and do not verify."""
    account = {"chatgpt_account_id": "account", "chatgpt_plan_type": "plus"}
    claims = {"sub": name, "exp": expires, "https://api.openai.com/auth": account}
    return jwt.encode(claims, "a made-up key that signs made-up tokens")


OLD_ACCESS, NEW_ACCESS = _token("old", 1), _token("new", 2**32)


def claude_subscription(environment, internet, model, *, expired=True):
    scopes = ["user:inference", "user:profile"]
    _to_anthropic(environment, internet, model)
    internet.routes[CLAUDE_TOKENS] = lambda call: _renewed(scope=" ".join(scopes))
    login = {
        "accessToken": OLD_ACCESS,
        "refreshToken": OLD_REFRESH,
        "expiresAt": 1000 * int(time.time() + (-60 if expired else 3600)),
        "scopes": scopes,
        "subscriptionType": "max",
    }
    return _write(environment, ".claude/.credentials.json", {"claudeAiOauth": login})


def claude_console_key(environment, internet, model):
    _to_anthropic(environment, internet, model)
    return _write(environment, ".claude/.claude.json", {"primaryApiKey": KEY})


def codex_chatgpt(environment, internet, model):
    _to_openai(environment, internet, model)
    account = {
        "id": "account",
        "workspace_backend_origin": "https://chatgpt.com",
        "account_routing_override": "NO_CONSTRAINT",
    }
    internet.routes["chatgpt.com/backend-api/wham/accounts/check"] = lambda call: {
        "accounts": [account]
    }
    tokens = {
        "id_token": OLD_ACCESS,
        "access_token": OLD_ACCESS,
        "refresh_token": OLD_REFRESH,
        "account_id": "account",
    }
    login = {"auth_mode": "chatgpt", "tokens": tokens, "last_refresh": "2020-01-01T00:00:00Z"}
    return _write(environment, ".codex/auth.json", login)


def codex_draws(environment, internet, model):
    """Log in to ChatGPT, which generates images. Returns the call that asks it for one."""
    codex_chatgpt(environment, internet, model)
    picture = {"created": 0, "data": [{"b64_json": b64encode(one_pixel_png()).decode()}]}
    internet.routes["chatgpt.com/backend-api/codex/images/generations"] = lambda call: picture
    return javascript("generatedImage(await tools.image_gen__imagegen({prompt: 'a cat'}))")


def codex_key(environment, internet, model):
    _to_openai(environment, internet, model)
    return _write(environment, ".codex/auth.json", {"auth_mode": "apikey", "OPENAI_API_KEY": KEY})


def opencode_chatgpt(environment, internet, model):
    """One of the plugins that OpenCode has built in renews it."""
    del environment["OPENCODE_DISABLE_DEFAULT_PLUGINS"], environment[CATALOGUE_VARIABLE]
    _serve_openai(environment, internet, model)
    change_opencode(environment, enabled_providers=["openai"], model="openai/gpt-5.5")
    change_opencode(environment, small_model=None, agent={"title": {"disable": True}})
    login = {"type": "oauth", "access": OLD_ACCESS, "refresh": OLD_REFRESH, "expires": 1}
    return _write(environment, ".local/share/opencode/auth.json", {"openai": login})


def opencode_key(environment, internet, model):
    environment.update(internet.variables)
    internet.serve_model("models.example.test/v1", model)
    provider = json.loads(opencode_config(environment["HOME"]).read_text())["provider"]
    provider["scripted"]["options"] = {"baseURL": "https://models.example.test/v1"}
    change_opencode(environment, provider=provider)
    login = {"scripted": {"type": "api", "key": KEY}}
    return _write(environment, ".local/share/opencode/auth.json", login)


def change_opencode(environment, **changes):
    """Change the owner's opencode.json. None removes a setting."""
    file = opencode_config(environment["HOME"])
    config = json.loads(file.read_text()) | changes
    file.write_text(json.dumps({key: value for key, value in config.items() if value is not None}))


def _to_anthropic(environment, internet, model):
    del environment["ANTHROPIC_API_KEY"], environment["ANTHROPIC_BASE_URL"]
    environment.update(internet.variables)
    internet.serve_model("api.anthropic.com/v1", model)


def _to_openai(environment, internet, model):
    """The scripted model reads no compressed requests."""
    _serve_openai(environment, internet, model)
    file = Path(environment["CODEX_HOME"], "config.toml")
    config = file.read_text().replace('model_provider = "scripted"\n', "")
    file.write_text(config.replace("[features]", "[features]\nenable_request_compression = false"))


def _serve_openai(environment, internet, model):
    environment.update(internet.variables)
    internet.serve_model("api.openai.com/v1", model)
    internet.serve_model("chatgpt.com/backend-api/codex", model)
    internet.routes[OPENAI_TOKENS] = lambda call: _renewed(id_token=NEW_ACCESS)


def _renewed(**more):
    return {"access_token": NEW_ACCESS, "refresh_token": NEW_REFRESH, "expires_in": 3600, **more}


def _write(environment, name, content):
    file = Path(environment["HOME"], name)
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps(content))
    file.chmod(0o600)
    return file

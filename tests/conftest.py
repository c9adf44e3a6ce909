"""The fixtures that every test may use, and what makes each run like the last."""

import gc

from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

pytest_plugins = [
    "tests.kit.processes",
    "tests.kit.server",
    "tests.kit.browser",
    "tests.kit.team_fixtures",
    "tests.kit.selection",
    "tests.kit.stories",
    "tests.kit.dealing",
    "tests.kit.forges",
    "tests.kit.forge_project",
    "tests.kit.forge_client",
    "tests.kit.oidc",
    "tests.kit.tunnels",
    "tests.kit.tailscale",
]

settings.register_profile(
    "steady",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("steady")
# Hypothesis also draws from the constants in whichever of our modules are loaded, which would make
# a test's examples depend on the tests before it. It has no setting for that.
providers.is_local_module_file = lambda path: False


def pytest_collection_finish():
    """A full collection over all that is loaded would stall the servers in this process."""
    gc.freeze()
    gc.set_threshold(10_000)  # As `ally` sets it.

"""What the Compose file lets its daemon, and so its agents, reach."""

from pathlib import Path

import yaml

COMPOSE = yaml.safe_load((Path(__file__).parents[1] / "deploy" / "compose.yaml").read_text())
SERVICES = COMPOSE["services"]
DAEMON = SERVICES["daemon"]


def test_the_daemon_holds_no_credential_and_no_privilege():
    assert DAEMON["environment"].keys() == {"ALLY_MACHINE_NAME"}
    assert DAEMON.keys() == {
        "build",
        "profiles",
        "environment",
        "init",
        "networks",
        "volumes",
        "restart",
    }


def test_the_daemon_mounts_only_a_volume_of_its_own():
    def sources(service):
        return {mount.partition(":")[0] for mount in service["volumes"]}

    assert sources(DAEMON) == {"daemon"}
    assert COMPOSE["volumes"]["daemon"] is None  # With options, it could be a host's folder.
    assert [name for name, each in SERVICES.items() if "daemon" in sources(each)] == ["daemon"]


def test_the_daemon_reaches_the_server_and_no_store():
    beside = {
        name for name, each in SERVICES.items() if {*each["networks"]} & {*DAEMON["networks"]}
    }

    assert beside == {"daemon", "server"}
    assert [name for name, each in SERVICES.items() if "ports" in each] == ["server"]

"""The server's settings. Each is read from the variable `ALLY_` + its name in capitals."""

from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import (
    AfterValidator,
    Field,
    PositiveFloat,
    PositiveInt,
    ValidationError,
    field_validator,
)
from pydantic_settings import BaseSettings, SettingsConfigDict

from ally.home import Home
from ally.protocol.address import AddressSource, NewAddress
from ally.server.core.errors import StartError

MINUTE, HOUR, DAY = 60, 3600, 86400
CENTURY = 36_500 * DAY
# A huge number means "never", and would overflow a date.
_WITHIN_A_CENTURY = AfterValidator(lambda seconds: min(seconds, CENTURY))
Seconds = Annotated[PositiveFloat, _WITHIN_A_CENTURY]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ALLY_", env_ignore_empty=True)

    home: Path = Field(default_factory=lambda: Home.from_environment().path)
    host: str = "127.0.0.1"
    port: int = Field(7700, ge=0, le=65535)
    public_url: str | None = Field(None, pattern=r"^https?://[^/?#\s]+/?$")
    database_url: str | None = Field(None, repr=False)
    banner: str | None = None
    files_url: str | None = Field(None, pattern=r"^s3://[^/\s]+(/\S*)?$")
    metrics_token: str | None = Field(None, min_length=16, repr=False)
    # The push services of Chrome, Firefox, Safari and Edge.
    push_hosts: str = (
        "fcm.googleapis.com,*.push.services.mozilla.com,*.push.apple.com,*.notify.windows.com"
    )

    preview_ports: str = Field("17700-17999", pattern=r"^\d{1,5}(-\d{1,5})?$")
    preview_url: str | None = Field(None, pattern=r"^https?://[^/?#\s]+/?$")

    max_message_bytes: int = Field(64 * 2**10, ge=1024)
    max_json_bytes: PositiveInt = 2**20
    max_file_bytes: PositiveInt = 50 * 2**20
    max_bundle_bytes: PositiveInt = 500 * 2**20
    max_delivery_bytes: PositiveInt = 256 * 2**10
    max_page: PositiveInt = 200
    max_agents_woken: PositiveInt = 20
    max_shared_messages: PositiveInt = 50
    max_task_depth: PositiveInt = 5
    max_tasks_per_call: PositiveInt = 50
    max_chain_mentions: PositiveInt = 12
    max_chain_runs: PositiveInt = 60
    max_schedules_per_agent: PositiveInt = 100
    max_hooks_per_agent: PositiveInt = 100
    max_waiting_deliveries: PositiveInt = 500
    max_queued_runs: PositiveInt = 200
    max_writers: PositiveInt = 1
    max_replay: PositiveInt = 10_000
    max_socket_backlog: PositiveInt = 1000

    rate_limit: Literal["on", "off"] = "on"
    writes_per_second: PositiveFloat = 20
    write_burst: PositiveInt = 200
    failed_sign_ins_per_minute: PositiveInt = 10
    deliveries_per_minute: PositiveInt = 60

    invite_seconds: Seconds = 7 * DAY
    sign_in_link_seconds: Seconds = DAY
    phone_link_seconds: Seconds = 5 * MINUTE
    heartbeat_seconds: Seconds = 10
    lease_seconds: Seconds = 2 * MINUTE
    run_timeout_seconds: Seconds = HOUR
    wake_seconds: Seconds = DAY
    approval_seconds: Seconds = 30 * MINUTE
    overdue_approval_seconds: Seconds = 7 * DAY
    bridge_lease_seconds: Seconds = 10
    bridge_poll_seconds: Seconds = 2 * MINUTE
    errand_seconds: Seconds = 50
    preview_seconds: Seconds = 8 * HOUR
    preview_idle_seconds: Seconds = 30 * MINUTE
    preview_link_seconds: Seconds = 10 * MINUTE
    target_idle_seconds: Seconds = 7 * DAY
    planner_delay_seconds: Annotated[float, Field(ge=0), _WITHIN_A_CENTURY] = 3
    shortest_repeat_seconds: Seconds = MINUTE
    catch_up_seconds: Seconds = HOUR
    sweep_seconds: Seconds = 1
    resync_seconds: Seconds = 5

    keep_events_days: PositiveInt = 30
    keep_transcripts_days: PositiveInt = 90
    keep_audit_days: PositiveInt = 365
    keep_unused_files_days: PositiveInt = 30
    keep_deliveries_days: PositiveInt = 30
    keep_delivery_bodies: PositiveInt = 1000

    _remembered: NewAddress | None = None

    @field_validator("home")
    @classmethod
    def _absolute(cls, home: Path) -> Path:
        return home.expanduser().absolute()

    @field_validator("preview_ports")
    @classmethod
    def _real_ports(cls, text: str) -> str:
        if not (ports := _port_range(text)) or ports[0] < 1 or ports[-1] > 65535:
            raise ValueError("Give the lowest port and the highest, as in 17700-17999")
        return text

    @field_validator("preview_url")
    @classmethod
    def _an_origin_each(cls, template: str | None) -> str | None:
        if template and "{id}" not in template and "{port}" not in template:
            raise ValueError("It needs {id} or {port}, so that each preview has its own origin")
        return template

    @property
    def preview_port_range(self) -> range:
        return _port_range(self.preview_ports)

    @property
    def folder(self) -> Path:
        return Home(self.home).server

    @property
    def local_url(self) -> str:
        """The address at which this computer reaches the server."""
        host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host)
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    @property
    def remembered(self) -> NewAddress | None:
        """The address that `ally phone` gave, unless `public_url` wins over it."""
        return None if self.public_url else self._remembered

    @remembered.setter
    def remembered(self, address: NewAddress | None) -> None:
        self._remembered = address

    @property
    def url(self) -> str:
        """The address at which everyone else reaches the server. It can change while that runs."""
        if remembered := self.remembered:
            return remembered.url
        return (self.public_url or self.local_url).rstrip("/")

    @property
    def url_source(self) -> AddressSource:
        if self.public_url:
            return AddressSource.SETTING
        return AddressSource.REMEMBERED if self.remembered else AddressSource.LOCAL

    @property
    def link_silence_seconds(self) -> float:
        """How long a daemon may say nothing before its machine counts as offline."""
        return 3 * self.heartbeat_seconds


def _port_range(text: str) -> range:
    first, _, last = text.partition("-")
    return range(int(first), int(last or first) + 1)


def load_settings(**overrides: Any) -> Settings:
    """Read the environment. An override of None is one that was not given."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as invalid:
        problem = invalid.errors()[0]
        name = f"ALLY_{problem['loc'][0]}".upper()
        value = "that" if name.endswith("TOKEN") else repr(problem["input"])
        raise StartError(f"{name} cannot be {value}. {problem['msg']}.") from None

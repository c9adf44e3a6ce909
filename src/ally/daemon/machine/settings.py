"""The daemon's settings, each read from an `ALLY_*` variable."""

import shlex
import socket

from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from ally.errors import DaemonError, validation_message
from ally.protocol.base import Name


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="ALLY_", env_ignore_empty=True, frozen=True)

    capacity: int = Field(default=4, ge=1, le=1000)
    machine_name: Name = Field(default_factory=lambda: socket.gethostname()[:80] or "machine")
    # The server's own figure replaces this one as soon as the server has named it.
    heartbeat_seconds: float = Field(default=10, gt=0, allow_inf_nan=False)
    keep_sealed_days: float = Field(default=7, ge=1, allow_inf_nan=False)
    warm_engines: int = Field(default=2, ge=0, le=100)
    warm_seconds: float = Field(default=180, gt=0, le=3600)
    warm_mib: int = Field(default=1024, ge=1)
    # The command line of the `acp` engine, and its owner's word that it asks before it acts.
    acp_command: str = ""
    acp_asks_first: bool = False

    @field_validator("acp_command")
    @classmethod
    def _splits(cls, command: str) -> str:
        shlex.split(command)
        return command


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        variable = f"ALLY_{first['loc'][0]}".upper()
        why = validation_message(first)
        raise DaemonError(f"{variable} cannot be {first['input']!r}. {why}.") from None

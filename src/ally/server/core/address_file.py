"""Keeping the address that `ally phone` gave.

It leads to this computer, so it is kept in the home and not in the database. A backup that is
restored elsewhere then sends nobody back here.
"""

import structlog
from pydantic import ValidationError

from ally.home import Home, sync_folder, write_private_file
from ally.protocol.address import NewAddress
from ally.server.core.settings import Settings

log = structlog.get_logger(__name__)


def load_address(settings: Settings) -> None:
    path = Home(settings.home).address
    try:
        settings.remembered = NewAddress.model_validate_json(path.read_bytes())
    except FileNotFoundError:
        settings.remembered = None
    except ValidationError:
        settings.remembered = None
        log.warning(f"{path} is damaged, and is not used. Run `ally phone` again.")


def store_address(settings: Settings, address: NewAddress | None) -> None:
    path = Home(settings.home).address
    if address:
        write_private_file(path, address.model_dump_json(indent=2))
    else:
        path.unlink(missing_ok=True)
        sync_folder(path.parent)
    settings.remembered = address

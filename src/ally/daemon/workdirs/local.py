"""The `local` provider: the project's own folder."""

from pathlib import Path

from ally.daemon.core.folders import Folder
from ally.daemon.projects.registry import registered_folders
from ally.daemon.projects.templates import add_templates
from ally.daemon.workdirs.interface import Workdir, WorkdirRefused
from ally.home import Home, make_private_folder
from ally.protocol.workdirs import Selector


def provide_local(home: Home, selector: Selector) -> Workdir:
    folder = registered_folders(home).get(selector.project_id)
    if folder is None and selector.managed:
        folder = managed_folder(home, selector.project_id)
        if not folder.is_symlink() and not folder.is_dir():
            add_templates(Folder(make_private_folder(folder)))
    if folder is None:
        raise WorkdirRefused(
            "This project is not registered on this machine. Run `ally project add` in its folder."
        )
    if any(level.is_symlink() for level in (folder, *folder.parents)):
        raise WorkdirRefused(f"{folder} now leads through a link. Put the folder itself there.")
    if not folder.is_dir():
        raise WorkdirRefused(
            f"The project's folder, {folder}, is gone. Put it back, or run `ally start` "
            "where it is now."
        )
    return Workdir(folder)


def managed_folder(home: Home, project_id: str) -> Path:
    return home.projects.resolve() / project_id

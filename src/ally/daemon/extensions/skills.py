"""Skills: folders with a `SKILL.md`, whose front matter has a name and a description."""

import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ally.daemon.core.folders import remove_tree
from ally.daemon.extensions.errors import ExtensionError
from ally.home import make_private_folder
from ally.text import NotText, decode_exactly

SKILL_FILE = "SKILL.md"
MOST_BYTES = 50 * 2**20
LONGEST_DESCRIPTION = 1024

_FRONT_MATTER = re.compile(r"(?s)\s*---[ \t]*\n(.*?)\n(?:---|\.\.\.)[ \t]*(\n|\Z)")
# People write `description: Use it when: ...` or `... issue #12`, which YAML would refuse or cut.
_UNQUOTED = re.compile(r"""(?m)^(\w[\w-]*):[ \t]+([^\s"'|>].*(?:\n[ \t]+\S.*)*)""")
_LEFT_OUT = shutil.ignore_patterns(".git", ".DS_Store", "__pycache__", ".env")


@dataclass(frozen=True)
class Skill:
    name: str
    description: str
    file: Path


def read_skill(file: Path) -> Skill:
    """Read a skill's file. With no name of its own, it has its folder's or its file's."""
    fields = _front_matter(file)
    description, given = fields.get("description"), fields.get("name")
    if not (isinstance(description, str) and description.strip()):
        raise ExtensionError(f"{file} needs a `description:` that says when to use the skill.")
    given = given or (file.parent.name if _has_folder(file) else file.stem)
    if not isinstance(given, str) or not (name := "-".join(re.findall(r"\w+", given.lower()))):
        raise ExtensionError(f"{file} needs a `name:` with letters or digits.")
    return Skill(name[:64], " ".join(description.split())[:LONGEST_DESCRIPTION], file)


def find_skill(path: Path) -> Skill:
    """Read the skill at a path, which names its folder or its file."""
    files = sorted(filter(_has_folder, path.iterdir())) if path.is_dir() else [path]
    if not files:
        raise ExtensionError(f"{path} has no {SKILL_FILE}. Name the folder of one skill.")
    return read_skill(files[0])


def copy_skill(skill: Skill, folder: Path) -> None:
    """Copy a skill into a folder of skills, in place of one with its name."""
    with TemporaryDirectory(dir=make_private_folder(folder).parent) as drafts:
        draft = Path(drafts, skill.name)
        if _has_folder(skill.file):
            _check_contents(skill.file.parent)
            shutil.copytree(skill.file.parent, draft, ignore=_LEFT_OUT)
            draft.chmod(0o700)
            (draft / skill.file.name).unlink()
        write = make_private_folder(draft).joinpath(SKILL_FILE).write_text
        write(_text_of(skill.file), "utf-8")
        remove_tree(folder / skill.name)
        draft.rename(folder / skill.name)


def _has_folder(file: Path) -> bool:
    """Whether the files beside this one belong to the skill."""
    return file.name.lower() == SKILL_FILE.lower()


def _check_contents(folder: Path) -> None:
    size, top = 0, folder.resolve()
    for path in (each for each in folder.rglob("*") if ".git" not in each.parts):
        inside = path.is_file() and path.resolve().is_relative_to(top)
        if path.is_symlink() and not inside and not _has_folder(path):
            raise ExtensionError(f"{path} is a link. Put the thing itself there, or remove it.")
        if (size := size + path.lstat().st_size) > MOST_BYTES:
            raise ExtensionError(f"{folder} is over 50 MB. Give the skill a folder of its own.")


def _text_of(file: Path) -> str:
    try:
        return re.sub(r"\r\n?", "\n", decode_exactly(file.read_bytes()))
    except NotText as error:
        raise ExtensionError(f"{file}, {error}. Save the file as UTF-8.") from None


def _front_matter(file: Path) -> dict[str, object]:
    import yaml  # noqa: PLC0415 - only an agent with skills pays for it

    if not (found := _FRONT_MATTER.match(_text_of(file))):
        raise ExtensionError(
            f"{file} must begin with its `name:` and `description:` between two lines of `---`."
        )
    quoted = _UNQUOTED.sub(
        lambda line: f"{line[1]}: {json.dumps(line[2], ensure_ascii=False)}", found[1]
    )
    try:
        fields = yaml.load(quoted, yaml.BaseLoader)
    except yaml.YAMLError as error:
        raise ExtensionError(f"The front matter of {file} is not YAML: {error}") from None
    return {key.lower(): fields[key] for key in fields} if isinstance(fields, dict) else {}

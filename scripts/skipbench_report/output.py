"""Writes a report's files without harming any that a person made or edited."""

import hashlib
from pathlib import Path

from .results import InputError

# Lists what the last report wrote, in sha256sum's format.
_MANIFEST = ".report-files"


def write_files(folder: Path, files: dict[str, bytes], force: bool) -> None:
    """Replaces an earlier report, and removes those of its figures that this one lacks.

    Raises InputError, having changed nothing, if another file is in the way.
    """
    ours = _untouched_files(folder)
    for name in files:
        if (folder / name).exists() and folder / name not in ours and not force:
            raise InputError(
                f"{folder / name} exists and is not as an earlier report left it; "
                "choose another --out, or add --force"
            )
    (folder / "figures").mkdir(parents=True, exist_ok=True)
    for stale in ours:
        stale.unlink()
    lines = (_manifest_line(name, content) + "\n" for name, content in files.items())
    (folder / _MANIFEST).write_text("".join(lines))
    for name, content in files.items():
        (folder / name).write_bytes(content)


def _manifest_line(name: str, content: bytes) -> str:
    return f"{hashlib.sha256(content).hexdigest()}  {name}"


def _untouched_files(folder: Path) -> set[Path]:
    if not (folder / _MANIFEST).is_file():
        return set()
    lines = set((folder / _MANIFEST).read_text(errors="replace").splitlines())
    names = {line.partition("  ")[2] for line in lines}
    present = {
        str(f.relative_to(folder)): f for f in [*folder.glob("*"), *folder.glob("figures/*")]
    }
    return {
        file
        for name, file in present.items()
        if name in names and _manifest_line(name, file.read_bytes()) in lines
    }

"""The `lenscore` command."""

import json
import re
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer
from PIL import Image
from tqdm import tqdm

from lenscore.checks import run_checks
from lenscore.folders import APP
from lenscore.light.photos import open_photo
from lenscore.live.export import single_file
from lenscore.network import room_addresses
from lenscore.params import InputError, Param, quoted
from lenscore.render.frame import SIDE, render
from lenscore.render.keepsake import add_scale, as_png, scene_notes
from lenscore.scene import codec
from lenscore.scene.files import load_scene, presets
from lenscore.scene.model import Scene
from lenscore.scene.own_sky import with_own_sky
from lenscore.scene.sweeps import sweep
from lenscore.teaching import worksheets
from lenscore.teaching.labs import LABS
from lenscore.teaching.secret import instructor_secret

_IMAGE_OPTIONS: dict[str, dict[str, int]] = {
    ".png": {},
    ".jpg": {"quality": 95, "subsampling": 0},
    ".jpeg": {"quality": 95, "subsampling": 0},
    ".webp": {"lossless": True},
}

_MOST_ANIMATED_PIXELS = 250_000_000
_FRAMES = Param(60, "Frames", "Of an animation.", low=2, high=2000)
_FRAME_RATE = Param(20.0, "Frame rate", "A GIF can go no faster.", low=0.1, high=50)
_STUDENTS = Param(30, "Students", "In a class.", low=1, high=1000)
_LAB = Param("rings", "Lab", "Which one.", choices={name: name for name in LABS})

commands = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@commands.callback(invoke_without_command=True)
def serve(
    context: typer.Context,
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: 8501.")] = None,
    share: Annotated[bool, typer.Option("--share", help="Serve the local network too.")] = False,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Open no window.")] = False,
) -> None:
    """How gravity bends light. With no command, serves the course on this computer."""
    if context.invoked_subcommand:
        return
    from streamlit.web import cli as streamlit_cli

    flags = [f"--server.port={port}"] if port else []
    flags += ["--server.headless=true"] if no_browser else []
    if share:
        if not (addresses := room_addresses()):
            raise InputError(
                "--share found no network. Join one, or start a hotspot, and try again."
            )
        # With an address to show, Streamlit does not ask an outside host for one.
        flags += ["--server.address=0.0.0.0", f"--browser.serverAddress={addresses[0]}"]
    streamlit_cli.main(["run", str(APP / "app.py"), *flags], prog_name="streamlit")


def _write_whole(path: Path, write: Callable[[Path], object]) -> None:
    """Write beside `path` and then rename, so that a failure leaves what was there."""
    try:
        with tempfile.TemporaryDirectory(dir=path.parent, prefix=".lenscore-") as folder:
            draft = Path(folder, path.name)
            write(draft)
            draft.replace(path)
    except OSError as error:
        raise InputError(f"Cannot write {quoted(str(path))}: {error.strerror}.") from None


def _pair(setting: str) -> tuple[str, str]:
    key, equals, value = setting.partition("=")
    if not equals:
        raise InputError(f"--set takes KEY=VALUE, such as spin=0.5, not {quoted(setting)}.")
    return key, value


_SceneName = Annotated[str, typer.Argument(help="A preset, a scene file, or a PNG that holds one.")]
_Size = Annotated[str, typer.Option(metavar="WxH", help="In pixels.")]
_Settings = Annotated[
    list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Repeat for more.")
]
_Photo = Annotated[Path | None, typer.Option(help="A panorama to use as the sky.")]
_ScaleBar = Annotated[bool, typer.Option("--scale-bar", help="Draw one.")]


def _sides(size: str) -> tuple[int, int]:
    sides = re.fullmatch(r"\s*(\d{1,12})\s*[xX×]\s*(\d{1,12})\s*", size)
    if not sides:
        raise InputError(f"--size must be WIDTHxHEIGHT, such as 960x540, not {quoted(size)}.")
    return int(SIDE.check("width", int(sides[1]))), int(SIDE.check("height", int(sides[2])))


def _check_suffix(output: Path, *allowed: str) -> None:
    if output.suffix.lower() not in allowed:
        raise InputError(f"-o must end in {', '.join(allowed)}, not {quoted(output.name)}.")


def _chosen(
    name: str, settings: list[str] | None, picture: Path | None, output: Path
) -> tuple[Scene, Image.Image | None]:
    scene = with_own_sky(load_scene(name)) if picture else load_scene(name)
    scene = codec.apply(scene, dict(map(_pair, settings or []))).or_raise()
    if not picture and scene.look.sky.sky == "picture":
        raise InputError(
            "This scene's sky is a picture: give it with --picture, or --set sky=card."
        )
    if not picture:
        return scene, None
    sky = open_photo(picture)
    if output.exists() and output.samefile(picture):
        raise InputError("-o names the same file as --picture, which would be lost.")
    return codec.changed(scene, sky="picture"), sky


def _drawn(
    scene: Scene, sides: tuple[int, int], sky: Image.Image | None, scale: bool
) -> Image.Image:
    frame = render(scene, *sides, picture=sky)
    if scale:
        add_scale(frame, scene)
    return frame


@commands.command("render")
def render_command(
    scene: _SceneName,
    output: Annotated[Path, typer.Option("-o", "--output", help="A .png, .jpg or .webp file.")],
    size: _Size = "960x540",
    settings: _Settings = None,
    picture: _Photo = None,
    scale_bar: _ScaleBar = False,
) -> None:
    """Draw a scene. A PNG keeps the scene inside it."""
    sides, suffix = _sides(size), output.suffix.lower()
    _check_suffix(output, *_IMAGE_OPTIONS)
    chosen, sky = _chosen(scene, settings, picture, output)

    def write(draft: Path) -> None:
        frame = _drawn(chosen, sides, sky, scale_bar)
        if suffix == ".png":
            draft.write_bytes(as_png(frame, chosen))
        else:
            frame.save(draft, None, **_IMAGE_OPTIONS[suffix])

    _write_whole(output, write)


@commands.command()
def animate(
    scene: _SceneName,
    output: Annotated[Path, typer.Option("-o", "--output", help="A .gif, .webp or .png file.")],
    swept: Annotated[str, typer.Option("--sweep", metavar="KEY=FROM:TO", help="Or KEY=A,B,C.")],
    frames: Annotated[int, typer.Option(help="How many, from FROM to TO.")] = 60,
    fps: Annotated[float, typer.Option(help="Frames a second.")] = 20,
    size: _Size = "640x360",
    settings: _Settings = None,
    picture: _Photo = None,
    scale_bar: _ScaleBar = False,
) -> None:
    """Draw an animation in which one key is swept."""
    sides = _sides(size)
    _check_suffix(output, ".gif", ".webp", ".png")
    _FRAMES.check("--frames", frames)
    _FRAME_RATE.check("--fps", fps)
    start, sky = _chosen(scene, settings, picture, output)
    every = sweep(start, swept, frames)
    if len(every) * sides[0] * sides[1] > _MOST_ANIMATED_PIXELS:
        most = _MOST_ANIMATED_PIXELS // (sides[0] * sides[1])
        raise InputError(
            f"An animation is held in memory, so at this size it may have {most} frames."
        )

    def write(draft: Path) -> None:
        notes: dict[str, Any] = {"pnginfo": scene_notes(every[0]), "quality": 90}
        first, *rest = (_drawn(each, sides, sky, scale_bar) for each in tqdm(every, unit="frame"))
        first.save(
            draft, save_all=True, append_images=rest, duration=round(1000 / fps), loop=0, **notes
        )

    _write_whole(output, write)


@commands.command()
def worksheet(
    lab: Annotated[str, typer.Argument(help=f"One of {', '.join(LABS)}.")],
    students: Annotated[int, typer.Option(help="Sheets are numbered from 1 to this.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="A folder.")],
) -> None:
    """Write a lab's printable sheets, and its key as a separate file."""
    name = str(_LAB.check("LAB", lab))
    numbers, secret = (
        range(1, int(_STUDENTS.check("--students", students)) + 1),
        instructor_secret(),
    )
    try:
        output.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot make the folder {quoted(str(output))}: {error.strerror}."
        ) from None
    sheets, key = output / f"{name}-sheets.html", output / f"{name}-key.csv"
    pages = worksheets.sheets(name, tqdm(numbers, unit="sheet"), secret)
    _write_whole(sheets, lambda draft: draft.write_text(pages, encoding="utf-8"))
    _write_whole(key, lambda draft: draft.write_bytes(worksheets.key(name, numbers, secret)))
    typer.echo(f"Print {sheets} from a browser. Keep {key} to yourself.")


@commands.command()
def export_live(
    output: Annotated[Path, typer.Option("-o", "--output", help="An .html file.")],
) -> None:
    """Write the live view as one file that runs offline."""
    _check_suffix(output, ".html", ".htm")
    _write_whole(output, lambda draft: draft.write_text(single_file(), encoding="utf-8"))


@commands.command()
def scenes() -> None:
    """List the presets."""
    width = max(map(len, presets()))
    for name, preset in presets().items():
        typer.echo(f"{name:{width}}  {preset.description}")


@commands.command()
def check(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Print what rays measured beside each closed form. Exits with 1 on a miss."""
    checks = run_checks()
    misses = sum(not each.ok for each in checks)
    if as_json:
        typer.echo(json.dumps([each.as_json() for each in checks], indent=2))
    else:
        width = max(len(each.name) for each in checks)
        typer.echo(f"{'':4} {'group':9} {'name':{width}} {'measured':>17} {'exact':>17} tolerance")
        for each in checks:
            numbers = f"{each.measured:17.11g} {each.exact:17.11g} {each.tolerance:9.1e}"
            verdict = "ok" if each.ok else "MISS"
            typer.echo(f"{verdict:4} {each.group:9} {each.name:{width}} {numbers} {each.unit}")
        typer.echo(f"{len(checks) - misses} of {len(checks)} within tolerance.")
    raise typer.Exit(1 if misses else 0)


def main() -> None:
    try:
        commands(prog_name="lenscore")
    except InputError as error:
        typer.echo(str(error), err=True)
        sys.exit(2)

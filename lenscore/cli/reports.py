"""`lenscore scenes` and `lenscore check`, which only print."""

import json
from typing import Annotated

import typer

from lenscore.checks import run_checks
from lenscore.scene.files import presets


def scenes() -> None:
    """List the presets."""
    width = max(map(len, presets()))
    for name, preset in presets().items():
        typer.echo(f"{name:{width}}  {preset.description}")


def check(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """Print each measurement beside the value that judges it. Exits with 1 on a miss."""
    checks = run_checks()
    misses = sum(not each.ok for each in checks)
    if as_json:
        typer.echo(json.dumps([each.as_json() for each in checks], indent=2))
    else:
        width = max(len(each.name) for each in checks)
        headings = f"{'measured':>17} {'expected':>17} tolerance"
        typer.echo(f"{'':4} {'group':9} {'name':{width}} {'kind':13} {headings}")
        for each in checks:
            numbers = f"{each.measured:17.11g} {each.exact:17.11g} {each.tolerance:9.1e}"
            verdict = "ok" if each.ok else "MISS"
            subject = f"{each.group:9} {each.name:{width}} {each.kind:13}"
            typer.echo(f"{verdict:4} {subject} {numbers} {each.unit}")
        typer.echo(f"{len(checks) - misses} of {len(checks)} within tolerance.")
    raise typer.Exit(1 if misses else 0)

"""gridwise web"""

from typing import Annotated

import typer

from gridwise.cli import streams


def command(
    port: Annotated[
        int | None,
        typer.Option(
            "--port", metavar="N", min=0, max=65535, help="By default 8642, or else a free one."
        ),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    host: Annotated[
        str,
        typer.Option(
            "--host",
            metavar="H",
            help="0.0.0.0 lets in anyone on your network who has the link, such as a class.",
        ),
    ] = "127.0.0.1",
) -> None:
    """Open gridwise in your browser: play, analyse, solve, make worksheets and learn.

    It runs on this computer and needs no internet. Ctrl-C stops it.

    \b
    Example:
      gridwise web
    """
    from gridwise.web.server import serve

    def ready(links: dict[str, str]) -> None:
        first, *others = links
        lines = [f"gridwise is running at {first}"]
        if others:
            lines.append(f"That is on {links[first]}. If others cannot reach it there, try:")
            lines += [f"  {link}  ({links[link]})" for link in others]
        streams.write(lines)
        streams.note("Press Ctrl-C to stop it.")

    serve(host, port, ready, streams.notice, open_browser=not no_browser)

"""`code9 serve`: starts the local server, prints its links and opens the browser."""

import os
import sys
import threading
from contextlib import suppress
from io import StringIO
from typing import Annotated

import typer

from code9cli.cli import output
from code9cli.cli.failure import Failure
from code9cli.cli.output.progress import mention_compile_error
from code9cli.language import _
from code9cli.view.safe_text import visible

EXAMPLES = ("code9 serve", "code9 serve club-games --lan")
_WHITE_ON_BLACK, _PLAIN_COLOURS = "\x1b[97;40m", "\x1b[0m"


def command(
    folder: Annotated[
        str, typer.Argument(metavar="[FOLDER]", help="Where the games are kept. It is made if need be.")
    ] = ".",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, metavar="N", help="By default 8909, or a free one if that is taken."),
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the link.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on your network join, by a QR code.")
    ] = False,
    new_links: Annotated[
        bool,
        typer.Option("--new-links", help="Make new links, which shuts out everyone who has the old ones."),
    ] = False,
) -> None:
    """Play, record, review and learn in a browser, by touch or mouse."""
    from code9cli.serve import network, server
    from code9cli.serve.folder import Folder
    from code9cli.serve.links import Links
    from code9cli.serve.site import Site

    if not os.path.isdir(folder) and (os.path.lexists(folder) or folder.lower().endswith(".c9n")):
        raise Failure(_("{path} is not a folder", path=folder), _("name the folder that holds the games"))
    try:
        listener = network.listen(port, lan=lan)
    except OSError as error:
        cause = os.strerror(error.errno or 0).lower()
        raise Failure(
            _("cannot listen on port {port}: {cause}", port=port, cause=cause),
            _("leave out --port to get a free one"),
        ) from None
    with listener:
        os.makedirs(folder or ".", exist_ok=True)
        games, port = Folder(folder), listener.getsockname()[1]
        site = Site(games, Links(games.root, with_guests=lan, renew=new_links))

        def print_links() -> None:
            link = network.link(network.LOOPBACK, port, site.links.host)
            guest_links = network.guest_links(port, site.links.guest) if lan else []
            output.write("".join(f"{each}\n" for each in (link, *guest_links)))
            output.flush()
            if lan:
                _invite_guests(guest_links[0], has_network=bool(network.lan_addresses()))

        def print_new_links() -> None:
            # Whoever read the first links from a pipe may have closed it.
            with suppress(OSError):
                output.say(
                    _("Nobody used the links for 12 hours, so they have expired. These are new:") + "\n"
                )
                print_links()

        print_links()
        site.links.on_expiry = print_new_links
        mention_compile_error()
        if not os.access(folder or ".", os.W_OK):
            output.warn(_("this folder is read-only, so games can be watched but not played"))
        where = visible(str(site.folder.root))
        output.say(_("Games are saved in {folder}. Press Ctrl-C to stop.", folder=where) + "\n")
        if not no_browser:
            _open_browser(network.link(network.LOOPBACK, port, site.links.once))
        server.run(site, listener)


def _invite_guests(link: str, *, has_network: bool) -> None:
    import segno

    if not has_network:
        output.warn(_("this computer is on no network, so no phone can reach it yet"))
        return
    output.say(_("Keep the first link to yourself. Guests open the second, or scan its QR code.") + "\n")
    if sys.stderr.isatty():
        # Half blocks make the code half as high, but need Unicode.
        code = StringIO()
        segno.make_qr(link).terminal(code, border=2, compact=sys.stderr.encoding.lower() == "utf-8")
        # The code is drawn in the terminal's own colours, and would be inverted on a light one.
        for line in code.getvalue().splitlines():
            line = line.replace(_PLAIN_COLOURS, _PLAIN_COLOURS + _WHITE_ON_BLACK)
            sys.stderr.write(f"{_WHITE_ON_BLACK}{line}{_PLAIN_COLOURS}\n")


def _open_browser(link: str) -> None:
    import webbrowser

    # With no desktop, Python would start a text browser, which takes the terminal and can't run the page.
    if sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER"))):
        # Some browsers don't return until they are closed.
        threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()

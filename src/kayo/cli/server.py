"""`kayo serve`: open the doors of one campaign, until Ctrl-C."""

import asyncio
import ipaddress
import signal
import socket
import ssl
from contextlib import ExitStack
from pathlib import Path

from kayo.cli.console import complain, show
from kayo.errors import UnreadableError
from kayo.formats.helpfile import Topic, read_help
from kayo.formats.text import cause_of, read_text
from kayo.mush.door import Door
from kayo.table.hall.hall import Hall
from kayo.table.table import Table

_PLAIN = "Warning: plain telnet shows passwords to anyone on the way. --cert turns on TLS."


def serve(
    campaign: Path,
    port: int,
    mush_port: int,
    host: str,
    help_file: list[Path],
    cert: Path | None,
    key: Path | None,
    seed: int | None,
) -> None:
    topics, tls = [topic for path in help_file for topic in _topics(path)], _tls(cert, key)
    with ExitStack() as stack:
        mush = stack.enter_context(_listening(host, mush_port, "--mush-port"))
        hall = Hall(stack.enter_context(Table.open(campaign, seed)))
        stack.callback(hall.aside.close)
        asyncio.run(_run(hall, Door(hall, campaign.stem, topics), mush, tls))
    show("Stopped. Everything is saved.")


def _topics(path: Path) -> list[Topic]:
    helpfile = read_help(read_text(path), str(path))
    for warning in helpfile.warnings:
        complain(f"Warning: {warning}")
    return list(helpfile.topics)


def _tls(cert: Path | None, key: Path | None) -> ssl.SSLContext | None:
    if cert is None:
        if key is not None:
            raise UnreadableError("--key needs --cert as well.")
        return None
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(cert, key, password="")
    except OSError as error:
        cause = "" if isinstance(error, ssl.SSLError) else f": {cause_of(error)}"
        raise UnreadableError(
            f"The certificate cannot be used{cause}. --cert takes a PEM certificate, and --key "
            "its PEM key, without a passphrase."
        ) from None
    return context


def _listening(host: str, port: int, flag: str) -> socket.socket:
    if not 0 <= port <= 65535:
        raise UnreadableError(f"{flag} is a number up to 65535; 0 takes any that is free.")
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, port), family=family, backlog=256)
    except (OSError, ValueError, TypeError) as error:
        raise UnreadableError(
            f"kayo cannot listen on {host}, port {port}: {cause_of(error).partition(' (')[0]}. "
            f"Choose another with {flag} or --host."
        ) from None


async def _run(hall: Hall, door: Door, mush: socket.socket, tls: ssl.SSLContext | None) -> None:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()
    for each in (signal.SIGINT, signal.SIGTERM):
        signal.signal(each, lambda *_: loop.call_soon_threadsafe(stop.set))
    await door.open(mush, tls)
    host, port = mush.getsockname()[:2]
    show(f"MUSH: {host} port {port}{', with TLS' if tls else ''}")
    show(f"  To be its GM: `create NAME PASSWORD`, then `+claim {door.room.code}`")
    if tls is None:
        complain(_PLAIN)
    if ipaddress.ip_address(host).is_loopback:
        show("Only this machine can connect; `--host 0.0.0.0` lets others in.")
    show("Ctrl-C stops the server.")
    watching = asyncio.create_task(hall.watch())
    await stop.wait()
    watching.cancel()
    await door.close()

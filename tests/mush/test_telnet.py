"""Telnet as clients really speak it, and the limits."""

import asyncio
import socket
import ssl
import subprocess
from contextlib import suppress

import pytest
from playing import kayo
from serving import PASSWORD

from kayo import KayoError
from kayo.mush import connection
from kayo.server.accounts import Accounts
from kayo.server.live_table import LiveTable

IAC, WILL, WONT, DO, DONT, SB, SE, GA = (
    bytes([n]) for n in (255, 251, 252, 253, 254, 250, 240, 249)
)
NAWS, TTYPE, ENVIRON, CHARSET, ECHO = b"\x1f", b"\x18", b"\x27", b"\x2a", b"\x01"


def window(columns):
    return IAC + WILL + NAWS + IAC + SB + NAWS + bytes([0, columns, 0, 24]) + IAC + SE


def test_a_silent_client_is_greeted_without_being_waited_for(serve):
    client = serve().client()
    assert "connect NAME PASSWORD" in client.until("WHO, QUIT")
    # It asks only for the width: no echo and no character mode, which would lose tf5's lines.
    assert client.raw.startswith(IAC + DO + NAWS)
    assert client.raw.count(IAC) == 1


def test_it_neither_asks_for_a_user_nor_offers_character_sets(serve):
    offers = [(WILL, TTYPE), (WILL, ENVIRON), (WILL, CHARSET), (DO, CHARSET), (DO, ECHO)]
    client = serve().client(b"".join(IAC + verb + option for verb, option in offers) + b"WHO\n")
    client.until("connected.")
    assert IAC + SB not in client.raw
    assert IAC + WILL not in client.raw
    assert client.raw.count(IAC + DO) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_accents(serve, encoding):
    ann = serve().player("Ann")
    ann.socket.sendall("say café\n".encode(encoding))
    assert ann.heard() == 'Ann says, "café"'


def test_lines_end_in_cr_lf_with_no_go_ahead_and_are_ascii(serve):
    gm = serve().gm("game hero heroic")
    gm.do("+help"), gm.do("rules chart str"), gm.do("load sample:heroic"), gm.do("sheet Hesper")
    text = gm.raw[3:]
    assert text.count(b"\n") == text.count(b"\r\n")
    assert text.isascii()
    assert max(map(len, text.split(b"\r\n"))) <= 78


def test_a_split_line_end_a_nul_a_blank_and_idle_do_nothing(serve):
    ann = serve().player("Ann")
    for piece in (b"say o", b"ne\r", b"\n\0\r\0\r\n  \nIDLE\r\n"):
        ann.socket.sendall(piece)
    assert ann.heard() == 'Ann says, "one"'


def test_a_long_line_is_refused_and_the_next_is_heard(serve):
    ann = serve().player("Ann")
    ann.socket.sendall(b"say " + b"x" * 2_000_000 + b"\n")
    assert ann.heard() == "That is over the limit of 4,096 characters."


def test_a_login_can_share_a_packet_with_negotiation(serve):
    client = serve().client(window(40) + f"create Ann {PASSWORD}\r\n".encode())
    client.until("Hello")
    client.send("say " + "word " * 30 + "end")
    assert max(map(len, client.until("end").splitlines())) <= 40


def test_a_width_of_0_is_unknown_and_colour_can_be_turned_off(serve):
    server = serve()
    client = server.client(window(0) + f"create Ann {PASSWORD}\r\n".encode())
    client.until("Hello")
    assert max(map(len, client.do("say " + "word " * 30).splitlines())) > 70
    assert "\x1b[36m<kayo>" in client.do(f"+claim {server.code}")
    client.do("+colour off")
    assert client.do("game faserip").startswith("<kayo>")


def test_quit_closes_the_socket_before_login_too(serve):
    server = serve()
    assert server.client(b"QUIT\n").is_closed()


def test_a_script_that_half_closes_gets_its_answers(serve):
    client = serve().client(f"create Ann {PASSWORD}\nsay bye\n".encode())
    client.socket.shutdown(socket.SHUT_WR)
    assert client.until('says, "bye"')


def test_a_client_that_never_reads_is_dropped_and_holds_up_nobody(serve):
    server = serve()
    deaf, ann = server.player("Deaf"), server.player("Ann")
    deaf.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    for _ in range(10):
        ann.do("say " + "word " * 800)
    deaf.socket.sendall(b"+scene 200\n" * 19)
    assert ann.until("Deaf has disconnected")


def test_twenty_commands_a_second(serve):
    client = serve().client(b"WHO\n" * 200 + b"QUIT\n")
    told = client.until("Goodbye")
    assert "limit of 20 commands a second" in told
    assert told.count("connected.") + told.count("limit of 20") == 200


def test_five_failed_logins_a_minute(serve):
    server = serve()
    server.player("Ann")
    client = server.client(b"connect Ann wrong\n" * 5 + f"connect Ann {PASSWORD}\n".encode())
    assert client.until("limit of 5").count("do not match") == 5


@pytest.mark.parametrize(("name", "address"), [("Ann", "other"), ("Bob", "home")])
def test_failures_count_against_both_the_name_and_the_address(table, name, address):
    accounts = Accounts(LiveTable(table).credentials)
    for _ in range(5):
        accounts.failed("ann", "home")
    accounts.refuse_after_failures("Bob", "other")
    with pytest.raises(KayoError, match="limit of 5"):
        accounts.refuse_after_failures(name, address)


def test_compression_that_nobody_offered_is_ignored(serve):
    asks = b"".join(IAC + SB + option + IAC + SE for option in (b"\x56", b"\x57"))
    client = serve().client(asks)
    client.until("Welcome")
    client.send("WHO")
    assert client.until("connected.")


def test_a_negotiation_that_never_ends_is_dropped(serve):
    server = serve()
    client = server.client()
    client.until("WHO, QUIT")
    client.socket.sendall(IAC + SB + NAWS + b"x" * 2000)
    with suppress(ConnectionResetError):
        while client.socket.recv(4096):  # this times out if the connection stays open
            pass
    assert server.client().until("Welcome")


def test_two_hundred_connections(serve):
    server = serve()
    for _ in range(200):
        server.client().until("Welcome")
    assert server.client().until("limit of 200")


def test_only_those_who_have_not_logged_in_time_out(table, monkeypatch):
    monkeypatch.setattr(connection, "SECONDS_TO_LOG_IN", 0.2)

    async def evening():
        mush, plug = (
            connection.MushServer(LiveTable(table), "test"),
            socket.create_server(("127.0.0.1", 0)),
        )
        await mush.open(plug, None)
        guest, to_server = await asyncio.open_connection(*plug.getsockname())
        to_server.write(b"connect guest\n")
        await guest.readuntil(b"Hello")
        idler, unused = await asyncio.open_connection(*plug.getsockname())
        assert b"Nobody logged in" in await idler.read()
        (stayed,) = mush.room.present()
        kept = stayed.telnet.get_extra_info("socket")
        assert kept.getsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE)
        to_server.close(), unused.close()
        await mush.close()

    asyncio.run(evening())


def test_tls(serve, needs, tmp_path):
    pem = tmp_path / "both.pem"
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout - -out -"
    made = subprocess.run(
        [needs("openssl", "openssl"), *request.split()], capture_output=True, check=True
    )
    pem.write_bytes(made.stdout)
    server, context = serve("--cert", pem), ssl.create_default_context(cafile=pem)
    client = server.client(
        b"connect guest\n", lambda plug: context.wrap_socket(plug, server_hostname="localhost")
    )
    assert client.until("Hello")
    assert "passwords" not in server.errors.read_text()


def test_a_port_in_use_is_a_plain_message(serve, tmp_path):
    server = serve()
    assert "MUSH: 127.0.0.1" in server.printed
    second = kayo("serve", tmp_path / "b.kayo", "--port", 0, "--mush-port", server.mush_port)
    assert "--mush-port" in second.stderr
    assert not (tmp_path / "b.kayo").exists()

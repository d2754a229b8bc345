"""A real `kayo serve` on loopback, and a raw telnet client for it."""

import re
import signal
import socket
import subprocess
import sys
import time
from itertools import count

PATIENCE = 20
PASSWORD = "hunter-two"
_TELNET = re.compile(rb"\xff(?:\xfa.*?\xff\xf0|[\xfb-\xfe].|.)", re.DOTALL)
_MARKS = count()


def keep_pace(sent):
    """Within the server's limit on commands, as a person would be."""
    if len(sent) >= 15:
        time.sleep(max(0, sent[-15] + 1.05 - time.monotonic()))
    sent.append(time.monotonic())


class Server:
    def __init__(self, campaign, *flags):
        self.campaign, self.flags, self.clients = campaign, flags, []
        self.port = self.mush_port = 0
        self.start()

    def start(self):
        ports = ["--port", self.port, "--mush-port", self.mush_port]
        arguments = ["serve", self.campaign, "--seed", 1, *ports, *self.flags]
        self.errors = self.campaign.with_suffix(".errors")
        with self.errors.open("a") as errors:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "kayo", *map(str, arguments)],
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
            )
        self.printed = ""
        while "Ctrl-C" not in self.printed:
            line = self.process.stdout.readline()
            assert line, self.errors.read_text()
            self.printed += line
        self.mush_port = int(re.search(r"MUSH: \S+ port (\d+)", self.printed)[1])
        self.link = re.search(r"http\S+", self.printed)[0]
        self.url, _, self.token = self.link.partition("/join/")
        self.port = int(self.url.rpartition(":")[2])
        self.code = re.search(r"\+claim (\S+)`", self.printed)[1]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        self.process.wait(PATIENCE)
        self.process.stdout.close()
        for client in self.clients:
            client.socket.close()
        assert "Traceback" not in self.errors.read_text(), self.errors.read_text()

    def client(self, first=b"", wrap=lambda plug: plug):
        plug = wrap(socket.create_connection(("127.0.0.1", self.mush_port), PATIENCE))
        plug.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        plug.sendall(first)
        self.clients.append(Client(plug))
        return self.clients[-1]

    def player(self, name, verb="create"):
        client = self.client(f"{verb} {name} {PASSWORD}\r\n".encode())
        client.greeting = client.until("Hello") + client.heard()
        return client

    def guest(self):
        client = self.client(b"connect guest\r\n")
        client.until("Hello")
        return client

    def gm(self, setting_up=""):
        client = self.player("Gem")
        assert "now a GM" in client.do(f"+claim {self.code}")
        for line in setting_up.strip().splitlines():
            assert "<kayo>" in (told := client.do(line.strip())), told
        return client


class Client:
    def __init__(self, plug):
        self.socket, self.raw, self._unread, self._sent = plug, b"", b"", []

    def send(self, line):
        keep_pace(self._sent)
        self.socket.sendall(line.encode() + b"\r\n")

    def until(self, text):
        """All that arrives up to the end of the line that has that text."""
        pattern = re.compile(re.escape(text.encode()) + rb"[^\n]*\n")
        while not (found := pattern.search(self._unread)):
            data = self.socket.recv(65536)
            assert data, f"It closed before {text!r}, after {self._unread!r}"
            self.raw += data
            self._unread += data
        heard, self._unread = self._unread[: found.end()], self._unread[found.end() :]
        return _TELNET.sub(b"", heard).decode().replace("\r\n", "\n")

    def heard(self):
        """Lines are answered in order, so whatever precedes this refusal has all arrived."""
        mark = f"mark{next(_MARKS)}x"
        self.send(f"+colour {mark}")
        return self.until(mark).rstrip("\n").rpartition("\n")[0]

    def do(self, line):
        self.send(line)
        return self.heard()

    def is_closed(self):
        try:
            while self.socket.recv(65536):
                pass
        except ConnectionResetError:
            pass
        return True

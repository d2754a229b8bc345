"""100 telnet clients each send a command a second for a minute, while one more never reads."""

import asyncio
import re
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from serving import PASSWORD, Server

CLIENTS, SECONDS = 100, 60


async def seated(server, gm, number):
    reader, writer = await asyncio.open_connection("127.0.0.1", server.mush_port, limit=2**24)
    writer.write(f"create P{number} {PASSWORD}\n".encode())
    await reader.readuntil(b"Hello")
    gm.do(f"+seat P{number}=Hero{number}")
    return number, reader, writer


async def play(client, rounds, gap, begin):
    """Speech, a roll and a look in turn. Returns each one's delay, and all the speech heard."""
    number, reader, writer = client
    delays, heard = [], set()
    arrived, wanted = asyncio.Event(), [b""]

    async def listen():
        rest = b""
        while data := await reader.read(2**16):
            lines, _, rest = (rest + data).rpartition(b"\n")
            heard.update(re.findall(rb"line-\d+-\d+", lines))
            if wanted[0] in lines:
                arrived.set()

    listening = asyncio.create_task(listen())
    await asyncio.sleep(0.1)
    for turn in range(rounds):
        await asyncio.sleep(begin + turn * gap - time.perf_counter())
        line, wanted[0] = [
            (f"say line-{number}-{turn}", f'line-{number}-{turn}"'.encode()),
            ("check dex", f"Hero{number} ".encode()),
            ("+cha", b"Experience"),
        ][(number + turn) % 3]
        if line == "check dex":
            wanted[0] = b"<kayo> " + wanted[0]
        arrived.clear()
        sent = time.perf_counter()
        writer.write(f"{line}\n".encode())
        await asyncio.wait_for(arrived.wait(), 10)
        delays.append(time.perf_counter() - sent)
    await asyncio.sleep(2)
    listening.cancel()
    return delays, heard


async def measure(server):
    gm = server.gm(f"game hero superheroic\npc Hero x{CLIENTS}")
    clients = [await seated(server, gm, 1)]
    lone, _ = await play(clients[0], 30, 1, time.perf_counter() + 1)
    clients += [await seated(server, gm, number) for number in range(2, CLIENTS + 1)]
    gm.socket.close()
    server.player("Deaf")
    start, random = time.perf_counter() + 2, Random(1)
    results = await asyncio.gather(
        *(play(it, SECONDS, 1, start + random.random()) for it in clients)
    )
    delays = sorted(delay for each, _ in results for delay in each)
    lost = sum(CLIENTS * SECONDS // 3 - len(heard) for _, heard in results)
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    peak = int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024
    alone, worst = statistics.median(lone), delays[len(delays) * 99 // 100]
    print(
        f"MUSH: {len(delays):,} commands answered, {lost} lines lost; a lone client's median "
        f"{1000 * alone:.1f} ms; under load, median {1000 * statistics.median(delays):.1f} ms and "
        f"99th percentile {1000 * worst:.1f} ms ({worst / alone:.1f} times); {peak:.0f} MB"
    )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder) / "bench.kayo")
        try:
            asyncio.run(measure(server))
        finally:
            server.stop()

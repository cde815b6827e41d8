"""The web table: the time from sending an attack until the GM and every player have the update."""

import json
import os
import re
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path
from select import select
from statistics import median

import httpx

from rulezero.web.access_keys import Keys

COMMANDS = 120
GAMES = {
    "exalted2": {"traits": {"dexterity": 3, "melee": 3, "stamina": 4}, "weapons": ["knife"]},
    "exalted1": {"traits": {"dexterity": 3, "melee": 3, "stamina": 4}, "weapons": ["knife"]},
    "wod": {"traits": {"strength": 2, "weaponry": 1}, "weapons": ["knife"]},
    "genesys": {"traits": {"brawn": 2}, "weapons": ["knife"]},
}


class Watcher:
    """A bare connection, so that the time measured is the server's and not a client library's."""

    def __init__(self, stack, port, path):
        self._socket = stack.enter_context(socket.create_connection(("127.0.0.1", port), timeout=60))
        self._socket.sendall(f"GET {path} HTTP/1.1\r\nHost: 127.0.0.1:{port}\r\n\r\n".encode())

    def wait(self, is_enough):
        data = b""
        while not (data.endswith(b"\n\n\r\n") and is_enough(data)):
            data += self._socket.recv(1 << 20)
        return data

    def drain(self):
        while select([self._socket], [], [], 0)[0]:
            self._socket.recv(1 << 20)


def last_seen(data):
    return int(re.findall(rb'data: {"seen":(\d+)', data)[-1])


class Table:
    def __init__(self, stack, folder, address, game, players, characters):
        port, key = re.search(r":(\d+)/.*key=(.*)", address).groups()
        self.http = stack.enter_context(httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60))
        self.http.get(address)
        self.names = [f"{'Hero' if n < players else 'Foe'} {n}" for n in range(characters)]
        cast = [{"name": name, "side": name.split()[0], "ask": "never"} | GAMES[game] for name in self.names]
        file = json.dumps({"game": game, "title": f"{game}-{characters}", "characters": cast})
        self.url = self.http.post(f"/open?key={key}", files={"files": ("fight.json", file)}).headers["location"]
        for n in range(players):
            self.http.post(f"{self.url}/share/seat", data={"grant": f"hero_{n}"})
        [links] = Path(folder).rglob("links.sqlite")
        seats = Keys(links.parent).seats(links.with_name(f"{game}-{characters}.rulezero").resolve())
        paths = [f"{self.url}/events?key={key}", *(f"/seat/{each.token}/events" for each in seats)]
        assert len(paths) == players + 1
        self.watchers, self.seen, self.up = [Watcher(stack, int(port), path) for path in paths], -1, ""
        self.hear()

    def hear(self):
        gm = self.watchers[0].wait(lambda data: last_seen(data) > self.seen)
        self.seen = last_seen(gm)
        self.asking = b"turn asking" in gm
        self.up = next(reversed(re.findall(rb"<h2>(\w+ \d+) is up", gm)), self.up.encode()).decode()

    def send(self, line):
        self.http.post(f"{self.url}/send", data={"line": line, "seen": self.seen}).raise_for_status()
        self.hear()

    def attack(self, turn):
        """On each enemy in turn, who is then healed, so that the fight goes on."""
        enemies = [each for each in self.names if each[0] != self.up[0]]
        target = enemies[turn % len(enemies)]
        self.http.head("/static/icon.svg")  # The server has then sent all that came before.
        for phone in self.watchers[1:]:
            phone.drain()
        start = time.perf_counter()
        self.send(f"attack {target} anyway")
        for phone in self.watchers[1:]:
            phone.wait(lambda data: b'"log":' in data)
        took = time.perf_counter() - start
        if self.asking:
            self.send("!")
        if self.http.post(f"{self.url}/send", data={"line": f"heal {target} all", "seen": self.seen}).is_success:
            self.hear()
        return took


def main():
    print("| Game | 1 player, 2 characters | 8 players, 30 characters | Ratio |\n|---|---|---|---|")
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        home = {"XDG_DATA_HOME": folder, "HOME": folder, "WIN_PD_OVERRIDE_LOCAL_APPDATA": folder}
        command = [sys.executable, "-m", "rulezero", "serve", "--no-browser", "--port", "0"]
        server = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=os.environ | home
        )
        stack.enter_context(server)
        stack.callback(server.kill)
        address = server.stdout.readline().strip()
        for game in sys.argv[1:] or GAMES:
            tables = [Table(stack, folder, address, game, *size) for size in ((1, 2), (8, 30))]
            times = [[table.attack(turn) for table in tables] for turn in range(COMMANDS)]
            small, large = map(median, zip(*times, strict=True))
            print(f"| {game} | {1000 * small:.1f} ms | {1000 * large:.1f} ms | {large / small:.2f} |", flush=True)


if __name__ == "__main__":
    main()

"""The command itself, as a process."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import httpx
from web_harness import Client, words

from rulezero.web.keys import Keys


@contextmanager
def served(folder, *arguments):
    home = {"XDG_DATA_HOME": str(folder), "HOME": str(folder), "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(folder)}
    command = [sys.executable, "-m", "rulezero", "serve", "--no-browser", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=os.environ | home) as process:
        try:
            yield process.stdout.readline().strip()
        finally:
            process.kill()


def test_a_killed_server_has_lost_nothing_that_it_confirmed_and_the_links_still_work(tmp_path):
    with served(tmp_path, "example-wod", "--port", "0") as address:
        port, url, key = re.fullmatch(r"http://127\.0\.0\.1:(\d+)(/c/[\w-]+)\?key=([\w-]{22,})", address).groups()
        assert "The chapel" in httpx.get(address, trust_env=False).text
        gm = Client(port, key, url)
        gm.post("share/seat", {"grant": "iris"})
        gm.send("damage Iris 3L")
    with served(tmp_path, "--port", port) as address:
        assert address == f"http://127.0.0.1:{port}/?key={key}"
        assert "Iris takes 3" in words(Client(port, key, url).get())
        [links] = tmp_path.rglob("links.sqlite")
        [seat] = Keys(links.parent).seats(links.with_name("example-wod.rulezero").resolve())
        assert "Health: 3 of" in Client(port, url=f"/seat/{seat.token}").get()

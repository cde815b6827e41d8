"""What the server must not assume of the system, the network or a client."""

import asyncio
import mimetypes
import re
import socket
import sys
from ipaddress import IPv4Address

import pytest
from ifaddr import IP, Adapter
from support.web import SECOND_LOOPBACK, Client, ambush, has_second_loopback, open_fight, seat, serving

from rulezero.web.addresses import linux_gateways, printed_gateways, ranked

WINDOWS_ROUTES = """
Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281
"""
MAC_ROUTES = """
Destination        Gateway            Flags               Netif Expire
default            link#22            UCSg                utun4
default            10.0.0.1           UGScIg                en0
10/24              link#11            UCS                   en0      !
"""


def adapters(**addresses):
    return [Adapter(name, name, [IP(address, 24, name)]) for name, address in addresses.items()]


def test_the_default_gateway_is_read_from_each_systems_table():
    gateway = IPv4Address("10.0.0.1")
    written = int.from_bytes(gateway.packed, sys.byteorder)
    linux = f"Iface\tDestination\tGateway\nwlan0\t00000000\t{written:08X}\t0003\nwlan0\t0000000A\t00000000\t0001\n"
    assert linux_gateways(linux) == printed_gateways(WINDOWS_ROUTES) == printed_gateways(MAC_ROUTES) == [gateway]


@pytest.mark.parametrize(
    ("others", "gateways"),
    [
        ({"eth1": "192.168.56.1", "docker0": "172.17.0.1"}, ["10.0.0.1"]),
        ({"vboxnet0": "192.168.56.1", "lo": "127.0.0.1"}, []),
        ({"tun0": "10.8.0.2", "eth1": "192.168.56.1"}, ["10.8.0.1", "10.0.0.1"]),
    ],
)
def test_the_wifi_comes_before_virtual_networks(others, gateways):
    found = ranked(adapters(**others, wlan0="10.0.0.23"), list(map(IPv4Address, gateways)))
    assert next(iter(found.items())) == ("10.0.0.23", "wlan0")
    assert "127.0.0.1" not in found


@pytest.mark.skipif(not has_second_loopback(), reason="this system has no second loopback address to share on")
def test_the_gm_chooses_the_address_in_the_links_and_it_follows_the_network(tmp_path):
    def in_links():
        return set(re.findall(r'href="http://([\d.]+):', gm.get("share")))

    addresses = {SECOND_LOOPBACK: "Wi-Fi", "127.0.0.3": "Ethernet"}
    with serving(tmp_path, addresses=lambda: addresses) as site:
        gm = open_fight(site, ambush("wod"))
        gm.post("share")
        seat(site, gm, "ann")
        assert in_links() == {SECOND_LOOPBACK}
        gm.post("share", {"address": "127.0.0.3"})
        assert in_links() == {"127.0.0.3"}
        del addresses["127.0.0.3"]
        gm.post("share")
        assert in_links() == {SECOND_LOOPBACK}


def test_assets_have_their_own_types_whatever_the_system_says(tmp_path):
    types = {"forms.js": "text/javascript", "base.css": "text/css", "icon.svg": "image/svg+xml"}
    for suffix in (".js", ".css", ".svg"):
        mimetypes.add_type("text/plain", suffix)
    with serving(tmp_path) as site:
        for name, expected in types.items():
            assert Client(site.port).http.get(f"/static/{name}").headers["content-type"].startswith(expected)


def test_the_server_does_not_take_the_loop_that_the_system_prefers(tmp_path, monkeypatch):
    monkeypatch.setattr("uvicorn.Config.get_loop_factory", lambda self: pytest.fail, raising=False)
    monkeypatch.setattr(asyncio.events, "new_event_loop", pytest.fail)
    with serving(tmp_path) as site:
        Client(site.port).get("/static/icon.svg")


def test_a_client_that_drops_in_mid_upload_leaves_no_traceback(tmp_path, capfd):
    with serving(tmp_path) as site, socket.create_connection(("127.0.0.1", site.port)) as client:
        client.sendall(
            f"POST /open?key={site.keys.gm} HTTP/1.1\r\nHost: 127.0.0.1:{site.port}\r\nContent-Length: 9000\r\n"
            "Content-Type: multipart/form-data; boundary=x\r\n\r\n--x\r\n".encode()
        )
        Client(site.port).get("/static/icon.svg")
        client.close()
    assert capfd.readouterr().err == ""


def test_a_link_that_one_server_revokes_is_dead_in_another(tmp_path):
    with serving(tmp_path) as one, serving(tmp_path) as other:
        gm = open_fight(one, ambush("wod"))
        ann, second_gm = Client(other.port, url=seat(one, gm, "ann").url), Client(other.port, one.keys.gm)
        ann.get()
        second_gm.get("/")
        gm.post("share/seat", {"revoke": "ann"})
        gm.post("/key")
        ann.get(status=403)
        second_gm.get("/", status=403)


def test_deleting_the_file_of_links_revokes_them_in_a_running_server(tmp_path):
    with serving(tmp_path) as site:
        gm = open_fight(site, ambush("wod"))
        ann = seat(site, gm, "ann")
        (tmp_path / "links.sqlite").unlink()
        ann.get(status=403)
        gm.get(status=403)
        Client(site.port, site.keys.gm, gm.url).get()


def test_the_path_of_the_gms_cookie_is_told_to_nobody_else(site, gm):
    ann, stranger = seat(site, gm, "ann"), Client(site.port)
    locked = stranger.http.get("/", headers={"accept": "text/html"})
    assert site.door not in ann.get() + ann.get("form", 400, command="nothing") + locked.text + str(locked.headers)
    stranger.get(gm.url, status=403)

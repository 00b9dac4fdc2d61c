import signal
import socket
import sys
from types import SimpleNamespace

import pytest

from cassino.server import lan
from tests.live import PATIENCE, LiveServer, answer, eventually

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
wlan0\t00000000\t0101A8C0\t0003\t0\t0\t600\t00000000\t0\t0\t0
eth0\t00000000\t0100000A\t0003\t0\t0\t100\t00000000\t0\t0\t0
eth0\t0000000A\t00000000\t0001\t0\t0\t100\t00FFFFFF\t0\t0\t0
"""
MAC = """Destination        Gateway            Flags               Netif Expire
default            10.8.0.1           UGScg               utun3
default            10.0.0.1           UGScIg                en0
default            link#20            UCSIg           bridge100      !
"""
WINDOWS = """网络目标        网络掩码          网关       接口   跃点数
          0.0.0.0          0.0.0.0         10.0.0.1         10.0.0.4     35
    192.168.137.0    255.255.255.0            在链路上     192.168.137.1    281
"""
ON_LOOPBACK = """
import cassino.cli, cassino.server.lan as lan, cassino.server.network as network
listen = network.listen
network.listen = lambda host, port: listen({"0.0.0.0": "127.0.0.1"}[host], port)
lan.lan_addresses = lambda: ["192.168.1.2", "10.0.0.4"]
cassino.cli.main()
"""


@pytest.mark.parametrize(
    ("routes", "adapters"),
    [
        ("", {"wlan0": "192.168.1.2", "eth0": "10.0.0.4", "docker0": "172.17.0.1"}),
        ("", {"en0": "10.0.0.4", "bridge100": "192.168.64.1"}),
        (LINUX, {"eth0": "10.0.0.4", "wlan0": "192.168.1.2", "lxdbr0": "192.168.0.1"}),
        (MAC, {"en0": "10.0.0.4", "bridge100": "192.168.64.1", "utun3": "10.8.0.2"}),
        (WINDOWS, {"Hyper-V Virtual Ethernet Adapter": "10.0.0.4", "Ethernet 2": "192.168.137.1"}),
    ],
)
def test_the_default_routes_address_comes_first_and_virtual_ones_last(monkeypatch, routes, adapters):
    named = {"lo": "127.0.0.1", "en1": "169.254.3.3", **dict(reversed(adapters.items()))}
    found = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, network_prefix=24)])
        for name, ip in named.items()
    ]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: found)
    monkeypatch.setattr(lan, "_routing_table", lambda: routes)
    assert lan.lan_addresses() == list(adapters.values())


def test_cassino_lan_prints_a_code_opens_the_browser_and_stops_cleanly(tmp_path, monkeypatch):
    opened = tmp_path / "opened"
    monkeypatch.setenv(
        "BROWSER", f"{sys.executable} -c \"import sys; open('{opened}', 'w').write(sys.argv[1])\" %s"
    )
    with LiveServer(tmp_path, command=["--lan"], program=["-c", ON_LOOPBACK]) as server:
        assert eventually(lambda: opened.exists() and opened.read_text()) == server.url
        about = answer(server.http.get("/api/server"))
        best, other = (f"http://{address}:{server.port}" for address in ("192.168.1.2", "10.0.0.4"))
        assert (about["share_url"], about["other_urls"]) == (best, [other])
        assert all(each in server.output for each in (best, "█", other))
        assert server.http.get("/", headers={"Host": socket.gethostname()}).is_success
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(PATIENCE) == 0
        assert "Traceback" not in server.output
        assert server.output.endswith("INFO Stopped\n")

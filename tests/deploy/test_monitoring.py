import json
import math
import re
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

import pytest
import serving
from programs import DEPLOY, free_ports, run, running, wait_for

MONITORING = DEPLOY / "monitoring"
ALERTS = (MONITORING / "alerts.yaml").read_text()
ALERT_TESTS = Path(__file__).with_name("alerts_test.yaml")
QUERIES = {
    f"{panel['title']}: {target['legendFormat']}": target["expr"]
    for panel in json.loads((MONITORING / "dashboard.json").read_text())["panels"]
    for target in panel["targets"]
}
# The load has no failure, refusal, training or shard, and holds no stream or world at its end.
MAY_BE_ZERO = re.compile("failed|Refused|Training|Shards|Streams|Worlds in memory")

TOURNAMENT = """
name = "cup"
game = "tic_tac_toe"
entrants = [{ name = "here", bot = "random" }, { name = "away" }]
"""


class Prometheus:
    def __init__(self, process, port):
        self._process, self._port = process, port

    def get(self, path, **query):
        url = f"http://127.0.0.1:{self._port}/api/v1/{path}?{urllib.parse.urlencode(query)}"
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
            return json.load(reply)["data"]

    def values(self, query):
        return [float(series["value"][1]) for series in self.get("query", query=query)["result"]]

    def wait_for(self, query):
        def has_data():
            try:
                return self.values(query)
            except urllib.error.URLError:
                return False

        wait_for(self._process, has_data)


def load(server):
    def odeon(*words):
        return serving.command(*words, "--data", server.data)

    odeon("match", "connect_four", "random", "first", "--count", 20)
    [world] = odeon("world", "generate", "obstacles", "--seed", 7)
    odeon("match", "skirmish", "random", "random", "--world", world["name"], "--set", "turns=5")
    [late] = odeon("live", "create", "tic_tac_toe", "--move-time", "1s", "--join-time", "10ms")
    serving.wait_until(lambda: late["id"] in [match["id"] for match in odeon("replay", "list")])
    odeon("live", "create", "connect_four")


@pytest.fixture(scope="module")
def prometheus(tmp_path_factory):
    """Has the shipped configuration, and has seen a server at work."""
    folder = tmp_path_factory.mktemp("monitoring")
    server = serving.Server(folder / "data")
    configuration = (MONITORING / "prometheus.yaml").read_text()
    configuration = configuration.replace("odeon:8080", server.http).replace("15s", "200ms")
    (folder / "prometheus.yaml").write_text(configuration)
    (folder / "alerts.yaml").write_text(ALERTS)
    (folder / "cup.toml").write_text(TOURNAMENT)
    [port] = free_ports(1)
    words = ["prometheus", "--config.file=prometheus.yaml", "--storage.tsdb.path=series"]
    tournament = [serving.PROGRAM, "tournament", "run", "cup.toml", "--data", server.data]
    try:
        with (
            running(*words, f"--web.listen-address=127.0.0.1:{port}", cwd=folder) as process,
            running(*tournament, cwd=folder),
        ):
            prometheus = Prometheus(process, port)
            # A rate needs a sample before the work, and a game has no series until it is played.
            for live in 1, 2:
                load(server)
                prometheus.wait_for(
                    f"odeon_live_matches == {live} and on() sum(odeon_timeouts_total) == {2 * live}"
                )
            prometheus.wait_for("odeon_tournaments == 1")
            yield prometheus
    finally:
        server.stop()


def test_promtool_accepts_the_configuration_and_its_rules():
    assert "rules found" in run("promtool", "check", "config", MONITORING / "prometheus.yaml")


def test_alerts_fire_when_they_should():
    run("promtool", "test", "rules", ALERT_TESTS)
    tested = re.findall(r"- alertname: (\w+)", ALERT_TESTS.read_text())
    assert set(tested) == set(re.findall(r"- alert: (\w+)", ALERTS))


@pytest.mark.parametrize("name", QUERIES)
def test_dashboard_query_returns_data(prometheus, name):
    query = QUERIES[name].replace("$instance", ".*").replace("$__rate_interval", "10m")
    values = [value for value in prometheus.values(query) if math.isfinite(value)]
    assert values
    assert max(values) > 0 or MAY_BE_ZERO.search(name)


def test_alerts_use_series_that_the_server_has(prometheus):
    assert set(re.findall(r"odeon_\w+", ALERTS)) <= set(prometheus.get("label/__name__/values"))
    assert prometheus.values('up{job="odeon"}') == [1]

import base64
import json
import os
import re
import shutil
import tempfile
import tomllib
from pathlib import Path

import kubernetes_api
import pytest
import serving
from programs import DEPLOY, attempt, container_tool, make_certificate, run, running, wait_for

pytestmark = pytest.mark.heavy

CHART = DEPLOY / "helm/odeon"
STORE = "postgres:///postgres?host=/run/postgresql&user=odeon"
TOKEN = "0123456789abcdef"
SETTINGS = {
    "max-matches": 2000000,
    "guests": True,
    "retain": "30d",
    "origin": ["https://odeon.example.org"],
}
VALUES = {
    "least": {
        "image": {"repository": "odeon"},
        "secrets": {"store": STORE, "adminToken": TOKEN},
        "tls": {"insecure": True},
    },
    "most": {
        "image": {"repository": "odeon", "tag": "next", "pullSecrets": ["registry"]},
        "secrets": {"existing": "mine"},
        "tls": {"secret": "certificate"},
        "settings": SETTINGS,
        "autoscaling": {"enabled": True},
        "service": {"type": "LoadBalancer", "port": 443, "annotations": {"example.org/a": "b"}},
        "serviceMonitor": {
            "enabled": True,
            "labels": {"release": "prometheus"},
            "tlsConfig": {"serverName": "odeon.example.org"},
        },
        "podAnnotations": {"example.org/a": "b"},
        "nodeSelector": {"pool": "games"},
        "tolerations": [{"key": "games", "operator": "Exists"}],
    },
}


def values_file(folder, values):
    (folder / "values.json").write_text(json.dumps(values))
    return f"--values={folder / 'values.json'}"


@pytest.fixture(scope="module")
def api(tmp_path_factory):
    """Has a release for each of VALUES, in a namespace of that name."""
    folder = tmp_path_factory.mktemp("kubernetes")
    with kubernetes_api.serve(folder) as api:
        api.kubectl("apply", "-f", Path(__file__).with_name("service_monitor_definition.yaml"))
        serving.wait_until(lambda: api.has("/apis/monitoring.coreos.com/v1/servicemonitors"))
        for name, values in VALUES.items():
            api.kubectl("create", "namespace", name)
            api.kubectl("label", "namespace", name, "pod-security.kubernetes.io/enforce=restricted")
            api.helm("install", "odeon", CHART, "--namespace", name, values_file(folder, values))
        secret = ["create", "secret", "--namespace=most"]
        literals = [f"--from-literal=store={STORE}", f"--from-literal=admin-token={TOKEN}"]
        api.kubectl(*secret, "generic", "mine", *literals)
        certificate, key = make_certificate(tmp_path_factory.mktemp("tls"), "odeon.example.org")
        api.kubectl(*secret, "tls", "certificate", "--cert", certificate, "--key", key)
        yield api


@pytest.fixture
def postgres():
    """The folder of a new server's socket, which is its only way in."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    with tempfile.TemporaryDirectory() as folder:
        shutil.chown(folder, "nobody")
        Path(folder).chmod(0o755)
        options = {"user": "nobody", "cwd": folder}
        run(programs / "initdb", "--no-sync", "--auth=trust", "--username=odeon", "data", **options)
        words = [programs / "postgres", "-D", "data", "-k", folder, "-h", ""]
        with running(*words, **options) as process:
            ready = [programs / "pg_isready", "--host", folder]
            wait_for(process, lambda: attempt(*ready).returncode == 0)
            yield folder
            run(programs / "pg_ctl", "stop", "-D", "data", "--mode=immediate", "-W", **options)
            process.wait()


def secret(api, namespace, name):
    data = api.get(namespace, "secret", name)["data"]
    return {key: base64.b64decode(value).decode() for key, value in data.items()}


def environment_of(api, namespace, container):
    """As a kubelet fills it in."""
    environment = {}
    for variable in container["env"]:
        match variable:
            case {"value": text}:
                value = re.sub(r"\$\((\w+)\)", lambda found: environment[found[1]], text)
            case {"valueFrom": {"secretKeyRef": {"name": name, "key": key}}}:
                value = secret(api, namespace, name)[key]
            case {"valueFrom": {"fieldRef": {"fieldPath": "status.podIP"}}}:
                value = "127.0.0.1"
            case _:
                raise NotImplementedError(variable)
        environment[variable["name"]] = value
    return environment


def mounts_of(api, namespace, pod, folder):
    """As a kubelet makes them, with the pod's group."""
    for volume in pod["volumes"]:
        files, mode = {}, 0o644
        if source := volume.get("configMap"):
            files = api.get(namespace, "configmap", source["name"])["data"]
        elif source := volume.get("secret"):
            files, mode = secret(api, namespace, source["secretName"]), source["defaultMode"]
        (folder / volume["name"]).mkdir()
        (folder / volume["name"]).chmod(0o777)
        for name, text in files.items():
            file = folder / volume["name"] / name
            file.write_text(text)
            file.chmod(mode)
            os.chown(file, 0, pod["securityContext"]["fsGroup"])
    mounts = pod["containers"][0]["volumeMounts"]
    return {mount["mountPath"]: folder / mount["name"] for mount in mounts}


@pytest.mark.parametrize("name", VALUES)
def test_helm_lint_passes(name, tmp_path):
    run(container_tool("helm"), "lint", "--strict", CHART, values_file(tmp_path, VALUES[name]))


def test_the_chart_has_the_programs_version():
    version = run(serving.PROGRAM, "--version").split()[-1]
    assert f"\nappVersion: {version}\n" in (CHART / "Chart.yaml").read_text()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("tls.insecure=false", "give either tls.secret"),
        ("tls.secret=certificate", "give either tls.secret"),
        ("image.repository=", "give image.repository"),
        ("secrets.store=odeon.db", "give secrets.store"),
        ("secrets.adminToken=short", "at least 16"),
        ("secrets.existing=mine", "give either secrets.existing"),
        ("settings.store=x", "settings.store is set by the chart"),
        ("tls.insecure=false,tls.secret=a,serviceMonitor.enabled=true", "serverName"),
        ("replica=2", "replica"),
    ],
)
def test_a_mistake_in_the_values_is_named(change, message, tmp_path):
    words = ["template", CHART, values_file(tmp_path, VALUES["least"]), "--set", change]
    ended = attempt(container_tool("helm"), *words)
    assert ended.returncode != 0
    assert message in ended.stderr


@pytest.mark.parametrize("name", VALUES)
def test_the_api_server_knows_every_field_and_admits_the_pod_as_restricted(api, name):
    check = ["apply", "--namespace", name, "--dry-run=server", "--validate=strict", "-f", "-"]
    api.kubectl(*check, input=api.helm("get", "manifest", "odeon", "--namespace", name))
    pod = api.get(name, "deployment", "odeon")["spec"]["template"]
    pod["metadata"]["name"] = "odeon"
    api.kubectl(*check, input=json.dumps(pod | {"apiVersion": "v1", "kind": "Pod"}))


def test_selectors_find_the_pods_and_only_the_inner_service_is_scraped(api):
    def spec(kind, name="odeon"):
        return api.get("most", kind, name)["spec"]

    deployment = spec("deployment")
    for selector in [
        spec("service")["selector"],
        spec("service", "odeon-http")["selector"],
        spec("poddisruptionbudget")["selector"]["matchLabels"],
        spec("networkpolicy")["podSelector"]["matchLabels"],
    ]:
        assert selector.items() <= deployment["template"]["metadata"]["labels"].items()
    assert spec("horizontalpodautoscaler")["scaleTargetRef"]["name"] == "odeon"

    monitor = spec("servicemonitor")
    labels = ",".join(map("=".join, monitor["selector"]["matchLabels"].items()))
    [scraped] = api.get("most", "services", "--selector", labels)["items"]
    assert scraped["spec"]["type"] == "ClusterIP"
    assert scraped["spec"]["ports"][0]["name"] == monitor["endpoints"][0]["port"]
    assert scraped["metadata"]["labels"][monitor["jobLabel"]] == "odeon"


def test_settings_become_toml(api):
    settings = tomllib.loads(api.get("most", "configmap", "odeon")["data"]["odeon.toml"])
    assert settings == SETTINGS
    assert isinstance(settings["max-matches"], int)


@pytest.mark.parametrize("name", VALUES)
def test_the_pods_command_passes_its_probes_and_plays(api, name, installed, postgres, tmp_path):
    pod = api.get(name, "deployment", "odeon")["spec"]["template"]["spec"]
    [container] = pod["containers"]
    ports = {port["name"]: port["containerPort"] for port in container["ports"]}
    options = {
        "user": "{runAsUser}:{runAsGroup}".format(**pod["securityContext"]),
        "environment": environment_of(api, name, container),
        "mounts": mounts_of(api, name, pod, tmp_path) | {"/run/postgresql": postgres},
    }
    with installed.start("odeon", *container["args"], **options) as node:
        for probe in "startupProbe", "livenessProbe", "readinessProbe":
            get = container[probe]["httpGet"]
            node.wait_until_ready(f"{get['scheme']}://127.0.0.1:{ports[get['port']]}{get['path']}")
        trust = ["--tls-ca", "/etc/odeon-tls/tls.crt"] if "secret" in VALUES[name]["tls"] else []
        node.play_a_match("--server", f"127.0.0.1:{ports['grpc']}", "--token", TOKEN, *trust)
        node.run("odeon", "player", "add", "alice")
        node.stop()

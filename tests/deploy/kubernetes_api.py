"""A real kube-apiserver and etcd on loopback. With no controller or kubelet, no pod runs."""

import contextlib
import json
import secrets

from programs import attempt, container_tool, free_ports, make_certificate, run, running, wait_for


class Api:
    def __init__(self, folder):
        # Keeps the user's own clusters out of reach.
        self._environment = {"HOME": str(folder), "KUBECONFIG": str(folder / "kubeconfig")}

    def kubectl(self, *words, through=run, **options):
        return through(container_tool("kubectl"), *words, env=self._environment, **options)

    def helm(self, *words):
        return run(container_tool("helm"), *words, env=self._environment)

    def get(self, namespace, *words):
        return json.loads(self.kubectl("get", "--namespace", namespace, "--output=json", *words))

    def has(self, path):
        return self.kubectl("get", "--raw", path, through=attempt).returncode == 0


@contextlib.contextmanager
def serve(folder):
    port, *etcd_ports = free_ports(3)
    clients, peers = (f"http://127.0.0.1:{each}" for each in etcd_ports)
    certificate, key = make_certificate(folder, "kubernetes")
    token = secrets.token_hex()
    (folder / "tokens").write_text(f"{token},admin,admin,system:masters\n")
    cluster = {"server": f"https://127.0.0.1:{port}", "certificate-authority": str(certificate)}
    configuration = {
        "clusters": [{"name": "test", "cluster": cluster}],
        "users": [{"name": "test", "user": {"token": token}}],
        "contexts": [{"name": "test", "context": {"cluster": "test", "user": "test"}}],
        "current-context": "test",
    }
    (folder / "kubeconfig").touch(mode=0o600)
    (folder / "kubeconfig").write_text(json.dumps(configuration))
    etcd = [
        container_tool("etcd"),
        f"--data-dir={folder / 'etcd'}",
        f"--listen-client-urls={clients}",
        f"--advertise-client-urls={clients}",
        f"--listen-peer-urls={peers}",
    ]
    apiserver = [
        container_tool("kube-apiserver"),
        f"--etcd-servers={clients}",
        "--bind-address=127.0.0.1",
        "--advertise-address=127.0.0.1",
        "--endpoint-reconciler-type=none",
        f"--secure-port={port}",
        f"--tls-cert-file={certificate}",
        f"--tls-private-key-file={key}",
        f"--token-auth-file={folder / 'tokens'}",
        "--authorization-mode=RBAC",
        "--service-cluster-ip-range=10.0.0.0/24",
        "--service-account-issuer=https://kubernetes.invalid",
        f"--service-account-key-file={key}",
        f"--service-account-signing-key-file={key}",
        # It waits for an account that a controller would make.
        "--disable-admission-plugins=ServiceAccount",
    ]
    api = Api(folder)
    with running(*etcd, env={}), running(*apiserver, env={}) as process:
        wait_for(process, lambda: api.has("/readyz"))
        yield api

import configparser
import re
import shutil
import subprocess

import pytest
import serving
from programs import DEPLOY, attempt, make_certificate, run, running

UNIT = DEPLOY / "debian/odeon.service"
SETTINGS = DEPLOY / "debian/odeon.toml"


def service(root):
    unit = configparser.ConfigParser(strict=False, interpolation=None)
    unit.read(root / "/lib/systemd/system/odeon.service")
    return unit["Service"]


def allowed_system_calls():
    def expand(name):
        if not name.startswith("@"):
            return {name}
        lines = run("systemd-analyze", "syscall-filter", name).splitlines()[1:]
        return set().union(*(expand(line.strip()) for line in lines if line and "#" not in line))

    allowed = set()
    for denies, name in re.findall(r"(?m)^SystemCallFilter=(~?)(.+)", UNIT.read_text()):
        allowed = allowed - expand(name) if denies else allowed | expand(name)
    return allowed


def test_the_server_starts_with_every_example_of_the_settings_file(tmp_path):
    certificate, key = make_certificate(tmp_path, "odeon.example.org")
    text = re.sub(r"(?m)^#(?=\w)", "", SETTINGS.read_text())
    text = text.replace("/etc/odeon/cert.pem", str(certificate))
    (tmp_path / "odeon.toml").write_text(text.replace("/etc/odeon/key.pem", str(key)))
    server = serving.Server(tmp_path / "data", "--config", tmp_path / "odeon.toml")
    try:
        words = ["game", "list", "--server", server.address, "--tls-ca", certificate]
        run(serving.PROGRAM, *words, "--token", server.admin_token)
        assert attempt(serving.PROGRAM, *words).returncode == 1, "a guest was served"
    finally:
        server.stop()


@pytest.mark.heavy
def test_systemd_accepts_the_unit_and_finds_it_hardened(tmp_path):
    unit = tmp_path / UNIT.name
    unit.write_text(UNIT.read_text().replace("/usr/bin/odeon", str(serving.PROGRAM)))
    # An unknown key is only a warning.
    verified = attempt("systemd-analyze", "verify", "--recursive-errors=no", unit)
    assert (verified.returncode, verified.stderr) == (0, "")
    run("systemd-analyze", "security", "--offline=true", "--threshold=15", unit)


@pytest.mark.heavy
def test_the_server_at_work_keeps_to_what_the_unit_allows(tmp_path):
    data = ["--data", tmp_path / "data"]
    words = ["strace", "--follow-forks", "--output", tmp_path / "trace", serving.PROGRAM, "serve"]
    words += ["--listen", "localhost:0", "--http", "127.0.0.1:0", "--until-stdin-closes", "--json"]
    with running(*words, *data, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdout.readline()
        serving.command("world", "generate", "obstacles", *data)
        serving.command("match", "skirmish", "random", "random", "--world", "obstacles", *data)
        serving.command("replay", "verify", "--all", *data)
        serving.command("backup", tmp_path / "backup", *data)
        server.stdin.close()
        assert server.wait() == 0
    trace = (tmp_path / "trace").read_text()
    calls = set(re.findall(r"(?m)^\d+ +(\w+)\(", trace))
    assert "accept4" in calls
    # SQLite calls fchown only when it is root, which the service is not.
    assert calls - allowed_system_calls() <= {"fchown"}
    [families] = re.findall(r"RestrictAddressFamilies=(.+)", UNIT.read_text())
    assert set(re.findall(r"socket\((\w+)", trace)) <= set(families.split())
    assert "PROT_WRITE|PROT_EXEC" not in trace


@pytest.mark.heavy
def test_the_installed_service_plays_a_match_and_has_it_after_a_restart(installed, tmp_path):
    unit = service(installed)
    state = f"/var/lib/{unit['StateDirectory']}"
    run("cp", "--archive", installed / state, tmp_path / "state")
    words = unit["ExecStart"].split()
    options = {"user": f"{unit['User']}:{unit['Group']}", "mounts": {state: tmp_path / "state"}}
    with installed.start(*words, **options) as server:
        server.wait_until_ready()
        match = server.play_a_match("--data", state)
        server.stop()
    with installed.start(*words, **options) as server:
        server.wait_until_ready()
        token = (tmp_path / "state/admin-token").read_text().strip()
        admin = ["--server", "127.0.0.1:50051", "--token", token]
        server.run("odeon", "replay", "verify", match, *admin)
        server.run("odeon", "player", "add", "alice", *admin)


@pytest.mark.heavy
@pytest.mark.parametrize(
    ("shell", "file"),
    [
        ("bash", "bash-completion/completions/odeon"),
        ("zsh", "zsh/vendor-completions/_odeon"),
        ("fish", "fish/vendor_completions.d/odeon.fish"),
    ],
)
def test_completion_is_where_the_shell_looks(installed, shell, file):
    script = run(serving.PROGRAM, "completion", shell)
    assert (installed / "/usr/share" / file).read_text() == script


@pytest.mark.heavy
def test_reinstalling_keeps_the_admins_choices_and_purging_keeps_matches(installed, package, roots):
    root = installed.copy(roots / "purged")
    settings = root / "/etc/odeon/odeon.toml"
    enabled = root / "/etc/systemd/system/multi-user.target.wants/odeon.service"
    assert enabled.is_symlink()
    enabled.unlink()
    settings.write_text('retain = "1d"\n')
    shutil.copy(package, root / "/tmp/odeon.deb")

    root.run("dpkg", "--install", "/tmp/odeon.deb")
    assert settings.read_text() == 'retain = "1d"\n'
    assert not enabled.is_symlink()

    words = ["odeon", "match", "tic_tac_toe", "first", "first", "--data", "/var/lib/odeon"]
    root.run(*words, user="odeon:odeon")
    root.run("dpkg", "--purge", "odeon")
    assert not settings.exists()
    assert (root / "/var/lib/odeon/odeon.db").exists()

import json
from pathlib import Path

import dockerfile
import pytest
import serving
from programs import DEPLOY, container_tool, run

# The image compiles the program.
pytestmark = [pytest.mark.heavy, pytest.mark.timeout(7200)]


@pytest.fixture(scope="module")
def services():
    words = ["--file", DEPLOY / "compose.yaml", "config", "--format", "json"]
    return json.loads(run(container_tool("docker-compose"), *words))["services"]


@pytest.fixture(scope="module")
def image(debian, roots):
    cache = Path(run("ccache", "--get-config", "cache_dir").strip())
    cache.mkdir(parents=True, exist_ok=True)
    return dockerfile.build(serving.ROOT, debian, roots, {"/root/.cache/ccache": cache})


def start(image, folder, environment):
    """As `docker run --read-only` does, with a new volume."""
    [volume] = image.volumes
    run("cp", "--archive", image.root / volume, folder / "volume")
    options = {"user": image.user, "mounts": {volume: folder / "volume"}}
    environment = image.environment | environment
    return image.root.start(*image.entrypoint, *image.command, environment=environment, **options)


def test_compose_mounts_files_that_exist_and_publishes_only_on_loopback(services):
    assert Path(services["odeon"]["build"]["context"]) == serving.ROOT
    for service in services.values():
        assert {port["host_ip"] for port in service["ports"]} == {"127.0.0.1"}
        for volume in service["volumes"]:
            assert volume["type"] == "volume" or Path(volume["source"]).is_file()


def test_the_image_plays_a_match_with_composes_settings(image, services, tmp_path):
    assert [port["target"] for port in services["odeon"]["ports"]] == image.ports
    with start(image, tmp_path, services["odeon"]["environment"]) as container:
        container.wait_until_ready()
        assert container.run("id", "--user") != "0\n"
        container.play_a_match("--server", "127.0.0.1:50051")
        container.run("odeon", "player", "add", "alice")
        container.stop()


def test_the_image_does_not_serve_without_tls_unless_it_is_told_to(image, tmp_path):
    with start(image, tmp_path, {}) as container:
        assert container.process.wait(timeout=60) != 0
        assert "--insecure" in container.log()


def test_the_image_has_no_compiler_and_no_sources(image):
    assert (image.root / "/usr/bin/odeon").exists()
    assert not (image.root / "/usr/bin/g++").exists()
    assert not (image.root / "/src").exists()

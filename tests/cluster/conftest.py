import pytest
from nodes import Node
from postgres import Postgres


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def url(postgres):
    return postgres.new_database()


@pytest.fixture
def start_node(url, tmp_path_factory):
    started = []

    def start(*flags, store=url):
        node = Node(tmp_path_factory.mktemp("node"), store, *flags)
        started.append(node)
        return node

    yield start
    for node in started:
        node.thaw()
    for node in started:
        node.stop()

import httpx
import pytest

from tests.web.pages import SIZES, Tab
from tests.web.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running
        assert "Traceback" not in running.stop()


@pytest.fixture(scope="session")
def api(server):
    with httpx.Client(base_url=f"{server.url}/api", timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture
def wide(browser, server):
    with Tab(browser, server.url, "wide") as tab:
        yield tab


@pytest.fixture
def phone(browser, server):
    with Tab(browser, server.url, "phone") as tab:
        yield tab


@pytest.fixture(params=SIZES)
def tab(request):
    return request.getfixturevalue(request.param)

import pytest

from tests.web.pages import SIZES, Tab
from tests.web.serving import Server


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web")) as running:
        yield running
        errors = running.stop()
        assert "Traceback" not in errors
        assert "FormatWarning" not in errors


@pytest.fixture(scope="session")
def api(server):
    with server.client() as client:
        yield client


@pytest.fixture(scope="module")
def tabs(browser, server):
    """They are shared, since a new window costs more than most tests."""
    with Tab(browser, server.link, "wide") as wide, Tab(browser, server.link, "phone") as phone:
        yield {"wide": wide, "phone": phone}


@pytest.fixture
def wide(tabs):
    yield tabs["wide"]
    tabs["wide"].reset()


@pytest.fixture(params=SIZES)
def tab(request, tabs):
    yield tabs[request.param]
    tabs[request.param].reset()

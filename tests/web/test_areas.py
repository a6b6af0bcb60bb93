"""An area of the API is loaded by a request for any of its routes, and by no other."""

import pkgutil
from importlib import import_module

from gridwise.web import routes
from gridwise.web.areas import AREAS, _areas_for


def test_every_route_leads_to_its_own_area():
    names = [module.name for module in pkgutil.iter_modules(routes.__path__)]
    modules = {name: import_module(f"{routes.__name__}.{name}") for name in names}
    routers = {name: each.router for name, each in modules.items() if hasattr(each, "router")}
    assert routers.keys() == AREAS.keys()
    for name, router in routers.items():
        assert {tuple(_areas_for(f"/api{route.path}")) for route in router.routes} == {(name,)}


def test_a_page_loads_no_area():
    assert _areas_for("/words") == _areas_for("/static/logo.svg") == _areas_for("/api/health") == []

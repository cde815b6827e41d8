import pytest
from support.web import Client, ambush, open_fight, serving


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture
def home(site):
    return Client(site.port, site.keys.gm)


@pytest.fixture
def gm(site):
    """Of a World of Darkness fight in which Ann is up."""
    fight = ambush("wod")
    for character, modifier in zip(fight["characters"], (90, 60, 30, 0), strict=True):
        character["totals"] = character.get("totals", {}) | {"initiative_modifier": modifier}
    return open_fight(site, fight)

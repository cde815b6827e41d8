import pytest
from support.wod import person

RULE = "farne/resolve-health"


@pytest.mark.parametrize(("stamina", "resolve", "book", "house"), [(2, 4, 7, 9), (3, 3, 8, 8), (4, 2, 9, 9)])
def test_health_is_size_plus_the_higher_of_stamina_and_resolve(derived, stamina, resolve, book, house):
    ann = person("Ann", stamina=stamina, resolve=resolve)
    assert (derived(ann)["health"], derived(ann, rules=RULE)["health"]) == (book, house)


def test_the_track_is_that_long(bout):
    fight = bout(person("Ann", resolve=4), rules=RULE)
    fight.do("damage Ann 8L")
    assert (fight.track("Ann"), fight.number("Ann", "Pen")) == ("L" * 8, -2)

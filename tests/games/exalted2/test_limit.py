from support.exalted2 import person


def test_overriding_the_flawed_virtue_gains_limit_and_at_10_it_breaks(bout):
    fight = bout(person("Joe", valor=3, willpower=5, flaw="valor"))
    fight.do("limit Joe 8")
    fight.do("defy valor", "1s", "yes")
    assert (fight.number("Joe", "Limit"), fight.number("Joe", "WP")) == (9, 4)
    fight.do("limit Joe", "1s")
    assert fight.has("Joe", "Limit Break")
    assert (fight.number("Joe", "Limit"), fight.number("Joe", "WP")) == (0, 5)

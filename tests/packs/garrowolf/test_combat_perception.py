from support.exalted1 import house, person

RULES = house("combat-perception")
ANN, BO = person("Ann", perception=3, awareness=2), person("Bo")


def test_noticing_is_a_roll_that_counts_for_splitting(bout):
    fight = bout(ANN, BO, rules=[*RULES, *house("split-pool")])
    fight.swing("attack Bo")
    fight.do("notice archers", "1s")
    assert fight.dice("Perception + Awareness") == [4]
    assert fight.swing("attack Bo") == 4


def test_by_itself_it_takes_the_books_action_where_a_check_would_not(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.refused("Bo notice", "acts later")
    fight.do("check perception+awareness", "1s")
    assert fight.up == "Ann"
    fight.do("notice", "1s")
    assert fight.up == "Bo"


def test_what_is_watched_needs_no_roll_unless_the_watcher_is_distracted(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.do("watch the gate")
    fight.do('notice "the gate"', "no")
    assert fight.rolls == []
    fight.do('notice "the gate"', "yes", "1s")
    assert fight.dice("Perception + Awareness") == [5]
    fight.do("done")
    assert not fight.has("Ann", "watching")


def test_a_watch_is_declared_before_acting(bout):
    fight = bout(ANN, BO, rules=RULES)
    fight.swing("attack Bo split 2")
    fight.refused("watch the gate", "start of the turn")

import pytest
from msgspec.structs import replace
from support.exalted2 import person
from support.files import write_fight

import rulezero
from rulezero.campaign.table import store_of
from rulezero.engine.commands.questions import Answer, QuestionKey
from rulezero.engine.run.play import Play


@pytest.fixture
def path(tmp_path):
    return tmp_path / "ours.rulezero"


@pytest.fixture
def fight(bout, path, toml_pack):
    ours = toml_pack('adjusts = "raw_damage"\nvalue = "value + 1"')
    return bout(
        person("Joe"), person("Bob", charms=[{"name": "Riposte", "counterattack": True}]), rules=[ours], campaign=path
    )


def reopen(fight, path):
    fight.table.close()
    fight.table = rulezero.resume(path)


def test_a_campaign_resumes_at_each_question_of_an_attack(fight, path):
    for line in ("attack Bob", "4s", "Riposte", "4s", "1s"):
        question = fight.start(line)
        reopen(fight, path)
        assert fight.table.prompt == question
    fight.do("2s")
    assert (fight.track("Joe"), fight.track("Bob")) == ("L", "LL")


def test_a_campaign_has_its_own_copy_of_its_files(fight, path, tmp_path):
    (tmp_path / "ours.toml").unlink()
    (tmp_path / "fight.json").unlink()
    reopen(fight, path)
    fight.start("attack Bob", "4s")
    assert fight.value("raw_damage") == 8


def test_opening_reads_results_and_never_works_them_out_again(fight, path, monkeypatch):
    fight.do("attack Bob", "4s", "no", "2s")
    before = fight.table.overview(), fight.table.log(), fight.table.why()
    monkeypatch.setattr(Play, "roll", None)
    reopen(fight, path)
    assert (fight.table.overview(), fight.table.log(), fight.table.why()) == before


def test_undo_and_redo_step_through_commands_and_outlast_a_restart(fight, path):
    views = [fight.table.overview()]
    for lines in (["condition Bob blind for 9"], ["attack Bob", "4s", "no", "2s"], ["leave Bob"]):
        fight.do(*lines)
        views.append(fight.table.overview())
    for word, expected in (("undo", views[-2::-1]), ("redo", views[1:])):
        for view in expected:
            fight.do(word)
            reopen(fight, path)
            assert fight.table.overview() == view
    fight.refused("redo", "nothing to redo")


def test_a_new_command_replaces_what_was_undone(fight):
    fight.do("damage Bob 1L")
    fight.do("undo")
    fight.do("damage Bob 1B")
    fight.refused("redo", "nothing to redo")
    assert [command for _, command, _ in fight.table.log()] == ["fight", "damage Bob 1B"]


def test_undo_drops_one_answer_and_then_the_command(fight):
    first, second = fight.start("attack Bob"), fight.start("4s")
    assert [fight.start(word) for word in ("undo", "redo", "undo", "undo")] == [first, second, first, None]
    assert len(fight.table.log()) == 1


def test_undo_gives_no_reroll(fight):
    fight.do("dice all rolled")
    said = fight.do("attack Bob !")
    fight.do("undo")
    fight.do("set Bob charisma 2")
    assert fight.do("attack Bob !") == said


def test_the_start_of_a_campaign_cannot_be_undone(fight):
    fight.refused("undo", "how the campaign began")


def test_a_replay_that_meets_another_question_offers_to_start_again(fight, path):
    fight.start("attack Bob", "4s")
    store, desk = store_of(fight.table)
    store.save(
        replace(
            desk, pending=replace(desk.pending, answers=(Answer(QuestionKey("joe", "the attack", "5 dice"), "4s"),))
        )
    )
    reopen(fight, path)
    assert fight.table.prompt.hint == "restart|cancel"
    fight.refused("no", "Type restart, or cancel")
    assert "roll 6 dice" in fight.start("restart").text


def test_a_stale_window_is_refused_and_catches_up(fight, path):
    with rulezero.resume(path) as other:
        other.send("damage Bob 1L")
    with pytest.raises(rulezero.RulezeroError, match="another window"):
        fight.do("damage Bob 1B")
    fight.do("damage Bob 1B")
    assert fight.track("Bob") == "LB"


def test_another_kind_of_file_is_never_overwritten(tmp_path):
    file = write_fight(tmp_path, [person("Joe")])
    before = file.read_bytes()
    with pytest.raises(rulezero.RulezeroError, match="no campaign"):
        rulezero.load(file).play(file)
    assert file.read_bytes() == before

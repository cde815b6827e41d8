import tomllib

from web_harness import Client, words


def test_a_spreadsheet_is_imported_with_a_list_of_what_was_left_out(gm):
    sheet = "Name;Strength;Stamina;Shoe size\r\nCal;3;4;44\r\n=Dee;2;2;38\r\n".encode("cp1252")
    answer = words(gm.post("import", files={"party.csv": sheet}))
    assert "Imported 2 characters" in answer
    assert "Shoe size" in answer
    exported = tomllib.loads(gm.get("export", **{"as": "toml"}))["characters"]
    assert next(each["traits"] for each in exported if each["name"] == "Cal") == {"strength": 3, "stamina": 4}
    assert "'=Dee" in gm.get("export", **{"as": "csv"})
    gm.send("undo")
    assert "Cal" not in gm.get("characters")


def test_a_downloaded_campaign_opens_as_a_copy_and_a_damaged_one_is_refused(site, gm):
    gm.send("damage Ann 2L")
    assert "Ann takes 2" in gm.get("export", **{"as": "log"})
    whole, other = gm.http.get(f"{gm.url}/export?as=campaign").content, Client(site.port, site.keys.gm)
    other.post("/open", files={"brought along.rulezero": whole})
    assert other.url.endswith("/c/brought-along")
    assert "Ann takes 2" in words(other.get())
    assert "damaged" in other.post("/open", status=400, files={"cut.rulezero": whole[: len(whole) // 2]})
    assert not list(site.hall.folder.glob("cut*"))


def test_an_uploaded_fight_cannot_run_a_python_file(site, home, tmp_path):
    fight = 'game = "wod"\nrules = ["mine.py"]\n[[characters]]\nname = "Ann"'
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    assert "is code" in home.post("/open", status=400, files={"fight.toml": fight, "mine.py": code})
    assert not (tmp_path / "ran").exists()

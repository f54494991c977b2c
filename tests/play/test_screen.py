def test_the_screen_is_the_referees_alone(table):
    assert "Brannoc" in table.referee.get("referee_screen").text
    assert table.anna.get("referee_screen").status_code == 403

"""The settings for what leaves the referee's screen."""


def test_one_key_copies_each_part_for_discord_in_turn(referee, qapp):
    referee.example("guardroom").press("Ctrl+Shift+Enter")
    referee.window.commands["forum_discord_True"].trigger()
    firsts = []
    while "That is the last" not in referee.message:
        referee.press("Ctrl+Shift+C")
        firsts.append(qapp.clipboard().text().splitlines()[0])
        assert f"Part {len(firsts)} of" in referee.message
    count = len(firsts)
    assert count > 1
    assert firsts == [f"## Guardroom at the old mill ({n}/{count})" for n in range(1, count + 1)]
    referee.press("Ctrl+Shift+C")
    assert "Part 1 of" in referee.message
    referee.press("n").enter("A bell tolls.").press("Ctrl+Shift+C")
    assert "Part 1 of" in referee.message

    for action in ("forum_format_bbcode", "forum_post_short"):
        referee.window.commands[action].trigger()
    referee.press("Ctrl+Shift+C")
    assert qapp.clipboard().text().startswith("[b]Guardroom")
    assert "the initiative and" in qapp.clipboard().text()


def test_the_players_window_follows_the_menu_at_once(referee):
    referee.example("guardroom").press("F9")
    view = referee.window.side_windows["players"].view
    assert "unhurt" not in view.toPlainText()
    referee.window.commands["foes_health_words"].trigger()
    assert "Ogre unhurt" in " ".join(view.toPlainText().split())

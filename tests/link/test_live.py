"""The live link, through the real window, against a real server on loopback."""

import pytest
from PySide6.QtWidgets import QLineEdit

from hostconsole.engine.requests import Choices, Dice, Pick
from hostconsole.storage.exports import Scope, chat_lines
from tests.support.hosting import HOST, KILLER, NAMES, TAG
from tests.support.showdown import BOT, PASSWORD, VOICE, LoginServer

pytestmark = pytest.mark.link

PLAYERS = NAMES[:5]


@pytest.fixture
def login(server):
    with LoginServer(server) as login:
        yield login
        login.shutdown()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)


@pytest.fixture
def connect(desk, server, login, until):
    def through_the_dialog(password=None, expect_up=True):
        desk.press("Ctrl+L")
        dialog = desk.dialog("LinkDialog")
        fields = {
            "Server": server.url,
            "Login address": login.url,
            "Bot's name": BOT,
            "Password": password or "",
        }
        for name, text in fields.items():
            desk.named(name, dialog).setText(text)
        desk.tap("Sign in" if password else "Watch", dialog)
        desk.refocus()
        if expect_up:
            until(lambda: desk.view.link.startswith("Signed in" if password else "Watching"))

    return through_the_dialog


@pytest.fixture
def send_all(desk, until):
    def press_send():
        messages = 0
        while desk.waiting:
            desk.press("Ctrl+Return")
            until(lambda: not desk.console.link.is_sending)
            assert not desk.problem
            messages += 1
        return messages

    return press_send


def settle(desk, until, user):
    """Waits until all that was said before now has reached the console."""
    (marker,) = user("Last Word")
    until(lambda: not desk.console.link.flag("Last Word"))
    marker.close()
    until(lambda: desk.console.link.flag("Last Word"))


def aim(desk, name):
    """One spot for all, or everyone at the Serial Killer."""
    if desk.game.rules.uses_spots:
        return f"{desk.game.table.label(desk.game.request.options[0])} pls"
    killer = desk.game.table.names[desk.game.rules.killer]
    return f"i attack {killer if name != killer else next(other for other in desk.living if other != name)}"


@pytest.mark.parametrize("theme", [TAG, KILLER])
def test_a_whole_game_signed_in(desk, users, connect, until, send_all, theme, tmp_path):
    spectator, _, *players = users(None, "bot", *PLAYERS)
    connect(PASSWORD)
    desk.do(desk.console.arranging.choose_theme, theme)
    for player in players:
        player.say("/me in")
    until(lambda: len(desk.view.players) == 5)
    desk.presses = messages = decisions = 0
    while desk.game is None or desk.game.places is None:
        request = desk.console.sitting.request
        if desk.waiting:
            desk.press("Ctrl+Return")
            until(lambda: not desk.console.link.is_sending)
            messages += 1
        elif isinstance(request, Dice | Pick):
            until(lambda request=request: desk.game.request is not request)
        else:
            if isinstance(request, Choices):
                for player in players:
                    if player.name in desk.living:
                        player.say(f"/pm {HOST}, {aim(desk, player.name)}")
                until(lambda: not desk.game.missing)
            desk.press("Return")
            decisions += 1
        assert not desk.problem
    messages += send_all()

    assert desk.presses == messages + decisions
    until(lambda: spectator.chat(HOST)[-1].startswith(".win"))
    story = [line for line in spectator.chat(HOST) if not line.startswith(".")]
    assert story == chat_lines(desk.record, Scope()).splitlines()
    assert sum(len(player.pms(HOST)) for player in players) == (2 if theme == KILLER else 0)
    assert desk.copies == []
    desk.close()
    assert not any(PASSWORD.encode() in path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())


def test_a_whole_game_watching(desk, users, connect, until):
    browser, spectator, _, *players = users(HOST, None, "bot", *PLAYERS)
    connect()
    for player in players:
        player.say("/me in")
    until(lambda: len(desk.view.players) == 5)
    desk.press("Return")
    pasted = 0
    while desk.game.places is None or desk.waiting or pasted < len(desk.copies):
        request = desk.game.request
        if pasted < len(desk.copies):
            browser.say(desk.copies[pasted])
            pasted += 1
            until(lambda: len(spectator.chat(HOST)) == len(desk.room))
        elif desk.waiting:
            desk.press("Ctrl+Return")
        elif isinstance(request, Choices):
            desk.paste("\n".join(f"{name}: {aim(desk, name)}" for name in desk.living))
            desk.press("Return")
            desk.press("Return")
        else:
            until(lambda request=request: desk.game.request is not request)
    assert spectator.chat(HOST) == desk.room


def test_only_the_real_answer_to_our_request_counts(desk, users, connect, until, send_all):
    browser, bot, voice, fire = users(HOST, "bot", VOICE, "Fire")
    desk.start(KILLER, opening="fire, acorn")
    desk.choose(Fire="Wren", Acorn="pass", Purple="pass", Tree="pass", Wren="pass")
    request = desk.game.request
    browser.say(".roll 2d100")
    until(lambda: browser.chat(BOT))
    connect(PASSWORD)  # That request and its result are now in the backlog.

    voice.say(".roll 2d100")
    until(lambda: len(browser.chat(BOT)) == 2)
    bot.is_on = False
    send_all()
    fire.say("2 Rolls (1 - 100): 99, 1")
    fire.say('//raw <div class="infobox">2 Rolls (1 - 100): 99, 1</div>')
    voice.say("!roll 2d100")
    bot.box("Roll (1 - 100): 99")
    until(
        lambda: (
            len(browser.chat("Fire")) == 2 and len(browser.chat(VOICE)) == 3 and len(browser.chat(BOT)) == 3
        )
    )
    settle(desk, until, users)
    assert desk.game.request is request

    voice.say(".roll 2d100")
    until(lambda: len(browser.chat(VOICE)) == 4)
    bot.box("2 Rolls (1 - 100): 70, 20<br>Sum: 90")
    until(lambda: "Is this one yours?" in desk.problem)
    assert desk.game.request is request
    desk.tap("Use it")
    assert desk.waiting[0] == "70 beats 20. **Wren** dies."


def test_pms_renames_and_absences(desk, users, connect, until, send_all):
    fire, acorn, purple, stranger = users("Fire", "Acorn", "Purple", "Moss")
    desk.start(TAG, PLAYERS[:3], opening="purple")
    desk.do(lambda: desk.console.configure(confirm_choices=True))
    desk.press("F9")
    connect(PASSWORD)
    stranger.say(f"/pm {HOST}, attic")
    acorn.say(f"/pm {HOST}, attic or closet")
    fire.say(f"/pm {HOST}, basement")
    until(lambda: fire.pms(HOST) == ["Got it: Basement."] and "Acorn: not recorded" in desk.problem)
    assert list(desk.game.table.choices) == [desk.seat("Fire")]
    assert "attic" not in desk.texts().lower()
    desk.press("F9")
    desk.tap("Closet")

    fire.rename("Blaze")
    purple.close()
    until(
        lambda: [row[1:3] for row in desk.view.players[::2]] == [("Blaze", ""), ("Purple", "⚠ not in room")]
    )
    assert desk.living == ["Blaze", "Acorn", "Purple"]
    send_all()

    desk.choose(Purple="Attic")
    acorn.say(f"/pm {HOST}, curtain")
    until(lambda: "may be late" in desk.problem)
    assert desk.game.table.choices == {}


def test_an_unregistered_player_is_flagged_and_their_pm_stays_waiting(desk, users, connect, until):
    users("Newt Nobody", registered=False)
    desk.set_up(KILLER, ("Newt Nobody", *PLAYERS[:4]))
    connect(PASSWORD)
    until(lambda: desk.view.players[0].note == "⚠ no PMs")
    desk.do(desk.moves.start)
    desk.copy_all()
    desk.enter("newt, fire")
    desk.press("Ctrl+Return")
    until(lambda: "unregistered and cannot be PMed" in desk.problem)
    assert desk.waiting[0].startswith("/pm Newt Nobody, ")


def test_a_refused_line_stays_waiting_with_its_cause(desk, connect, until):
    desk.do(lambda: desk.console.configure(roller="server"))
    desk.start(TAG)
    connect(PASSWORD)
    desk.press("Ctrl+Return")
    until(lambda: "You need to be voiced" in desk.problem)
    assert desk.waiting == ["!pick Fire, Acorn, Purple, Tree, Wren"]


@pytest.mark.parametrize(("password", "cause"), [("wrong", "Wrong password."), ("google", "Use Watch")])
def test_a_failed_sign_in_says_why_and_stops(desk, connect, until, login, password, cause):
    connect(password, expect_up=False)
    until(lambda: cause in desk.problem)
    assert (desk.view.link, len(login.requests)) == ("Link off", 1)
    assert not any(
        field.text() == password for field in desk.window.findChildren(QLineEdit) if field.isVisible()
    )


def test_the_server_dies_in_mid_round_and_comes_back(desk, server, users, connect, until, send_all):
    desk.start(TAG, PLAYERS[:3], opening="purple")
    connect(PASSWORD)
    desk.do(desk.moves.remind)
    server.kill()
    try:
        desk.press("Ctrl+Return")
        until(lambda: "PMs may have been missed" in desk.problem)
        assert desk.view.link.startswith("Link lost")
        desk.type_line("fire attic")
        desk.press("Ctrl+Shift+M")
        assert desk.clipboard == "Still waiting for a PM from: Acorn, Purple"
    finally:
        server.start()
    spectator, acorn = users(None, "Acorn")
    until(lambda: desk.view.link.startswith("Signed in"))
    acorn.say(f"/pm {HOST}, closet")
    until(lambda: desk.view.step.title == "1 choice to come")
    assert spectator.chat(HOST) == []

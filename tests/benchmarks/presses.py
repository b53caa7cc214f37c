"""The host's key presses in the console for round 1 of an eight-player game, from its call to its outcome."""

import shutil
from random import Random

from PySide6.QtTest import QTest

from hostconsole.controller import live
from hostconsole.engine.requests import Choices, Dice, Pick
from tests.benchmarks.figure import Figure
from tests.support.desk import Desk
from tests.support.hosting import HOST, KILLER, NAMES, SARDINES, TAG
from tests.support.showdown import BOT, PASSWORD, Bot, LoginServer, Server, User, install

PLAYERS = NAMES[:8]
ROUNDS = {
    TAG: ("Fire", ["Closet", "Closet", "Attic", "Closet", "Basement", "Attic", "Attic", "Basement"]),
    SARDINES: ("Fire", ["Closet"] * 4 + ["Under the Bed"] * 4),
    KILLER: ("Fire, Acorn", ["Comet", "Wren", "Tree", "Moss", "Otter", "Purple", "pass", "Wren"]),
}


def opened(scratch, theme):
    desk = Desk(scratch).start(theme, PLAYERS)
    desk.do(lambda: desk.console.configure(copy_on_enter=False))
    desk.copy_all()
    desk.enter(ROUNDS[theme][0])
    while any(line.startswith("/pm") for line in desk.waiting):
        desk.do(desk.console.outbox.copy)
    desk.do(lambda: desk.console.configure(copy_on_enter=True))
    desk.copies, desk.presses = [], 0
    return desk


def in_round_one(desk):
    return any(line.round == 1 for line in desk.console.outbox.waiting) or (
        desk.game.request and desk.game.table.round == 1
    )


def box(roll, chance):
    dice = (str(chance.randint(1, roll.sides)) for _ in range(roll.dice))
    return f"{roll.dice} Rolls (1 - {roll.sides}): {', '.join(dice)}"


def by_pasting(desk, theme):
    chance = Random(1)
    while in_round_one(desk):
        if desk.waiting:
            desk.press("Ctrl+Return")
            continue
        if isinstance(desk.game.request, Choices):
            for name, choice in zip(PLAYERS, ROUNDS[theme][1], strict=True):
                desk.paste(f"[14:08] {name}: {choice}")
            desk.press("Return")
        elif isinstance(desk.game.request, Dice):
            desk.paste("\n".join(box(roll, chance) for roll in desk.console.prompt.expected()))
        else:
            desk.tap("miss")
            continue
        desk.press("Return")
    return len(desk.copies)


def signed_in(desk, theme, players):
    def until(condition):
        while not condition():
            assert not desk.problem
            QTest.qWait(10)

    messages = 0
    until(lambda: desk.console.can_send)
    while in_round_one(desk):
        request = desk.game.request
        if desk.waiting:
            desk.press("Ctrl+Return")
            messages += 1
            until(lambda: not desk.console.link.is_sending)
        elif isinstance(request, Dice | Pick):
            until(lambda request=request: desk.game.request is not request)
        else:
            for player, choice in zip(players, ROUNDS[theme][1], strict=True):
                player.say(f"/pm {HOST}, {choice}")
            until(lambda: not desk.game.missing)
            desk.press("Return")
    return messages


def presses(scratch):
    for theme in ROUNDS:
        desk = opened(scratch / theme, theme)
        messages = by_pasting(desk, theme)
        yield Figure(f"Presses by pasting, {theme}", desk.presses, "", None, f"{messages} messages")
        desk.close()
    if not shutil.which("npm"):
        return
    server = Server(install(scratch))
    server.start()
    try:
        login = LoginServer(server)
        bot, *players = (user.join() for user in (Bot(server), *(User(server, name) for name in PLAYERS)))
        for theme in ROUNDS:
            desk = opened(scratch / f"{theme}-live", theme)
            desk.do(lambda desk=desk: desk.console.configure(server=server.url, login=login.url, bot=BOT))
            desk.do(live.connect, desk.console, desk.workspace.heartbeat.posted.emit, PASSWORD)
            messages = signed_in(desk, theme, players)
            yield Figure(
                f"Presses signed in, {theme}", desk.presses, "", messages + 1, f"{messages} messages"
            )
            desk.close()
        for user in (bot, *players):
            user.close()
    finally:
        server.kill()

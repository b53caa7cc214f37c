"""Builds the view from the console's state."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hostconsole.chat.wording import game_title, word
from hostconsole.controller import practice, secrets
from hostconsole.controller.arranging import advice_on
from hostconsole.controller.log import log_rows
from hostconsole.controller.replay import summarize
from hostconsole.controller.sitting import Sitting
from hostconsole.controller.view import (
    Action,
    HouseRuleView,
    Note,
    Offer,
    PlayerRow,
    SetupView,
    SpotRow,
    SpotsView,
    Stage,
    StepView,
    Tone,
    View,
)
from hostconsole.engine.game import Game
from hostconsole.engine.identity import Seat
from hostconsole.engine.journal import Setup
from hostconsole.engine.requests import Choices
from hostconsole.storage.record import Summary
from hostconsole.themes import THEMES

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def build(console: "Console") -> View:
    sitting = console.sitting
    game, summary = sitting.game, sitting.record.summary
    if reveal := console.outbox.veiled_reveal:
        game = sitting.game_before(reveal.step)
        summary = summarize(sitting.setup, game)
    stage = Stage.OVER if summary.is_over or sitting.read_only else Stage.PLAYING if game else Stage.SETUP
    players = _players(console, game, summary)
    advice = advice_on(sitting.setup) if stage is Stage.SETUP else []
    return View(
        stage=stage,
        headline=" · ".join(_headline(sitting, game, summary)),
        banners=tuple(_banners(console)),
        players=players,
        head_count=f"{len(game.table.living)}/{len(players)}" if game else str(len(players)),
        spots=_spots(sitting, "".join(advice[:1])),
        setup=_setup(sitting.setup) if stage is Stage.SETUP else None,
        step=_step(console),
        outbox=console.outbox.view(),
        secrets=None if console.settings.secrets_hidden else secrets.view(sitting),
        log=log_rows(sitting.transcript, console.log_round),
        log_round=console.log_round,
        rounds=max(1, summary.rounds),
        undo=sitting.to_undo.label if sitting.to_undo else "",
        redo=sitting.to_redo.label if sitting.to_redo else "",
        link=console.link.status if console.link else "",
        game=sitting.record.id,
    )


def _headline(sitting: Sitting, game: Game | None, summary: Summary) -> Iterator[str]:
    yield game_title(summary.theme)
    if sitting.read_only:
        yield "Read-only"
    elif game is None:
        yield "Set-up"
    elif summary.is_over:
        yield "Over"
    else:
        yield f"Round {summary.rounds}" if summary.rounds else "Opening"
        if status := game.rules.status():
            yield sitting.scribe.narrator.caption(status)


def _banners(console: "Console") -> Iterator[Note]:
    store = console.store
    if store.warning:
        yield Note(store.warning, Tone.PROBLEM)
    if store.notice:
        yield Note(store.notice, Tone.PROBLEM, (Action("Dismiss", lambda: setattr(store, "notice", "")),))
    if console.sitting.practice:
        text = f"Practice game, with simulated players. {practice.coaching(console)}"
        yield Note(text, Tone.GOOD, (Action("Leave practice", console.leave_practice),))


def _step(console: "Console") -> StepView:
    prompt = console.prompt
    heard = console.link.notes() if console.link else []
    return StepView(
        title=prompt.title(),
        hint=prompt.hint(),
        placeholder=prompt.placeholder,
        takes_secrets=prompt.takes_secrets or (console.errand is None and bool(console.sitting.game)),
        has_timer=isinstance(console.sitting.request, Choices) and not console.outbox.veiled_reveal,
        notes=console.shown((*console.feedback, *heard, *prompt.notes())),
        options=tuple(prompt.options()),
        actions=tuple(prompt.actions()),
        primary=prompt.primary(),
    )


def _players(console: "Console", game: Game | None, summary: Summary) -> tuple[PlayerRow, ...]:
    sitting = console.sitting
    rows = _seats(sitting, game) if game else [PlayerRow("", name, "", False) for name in summary.players]
    if console.link and not sitting.practice:
        flags = [console.link.flag(row.name) for row in rows]
        rows = [
            row._replace(note=f"⚠ {flag}") if flag and not row.is_out else row
            for row, flag in zip(rows, flags, strict=True)
        ]
    return tuple(rows)


def _seats(sitting: Sitting, game: Game) -> list[PlayerRow]:
    table, narrator = game.table, sitting.scribe.narrator
    badges, choosing = game.rules.badges(), isinstance(game.request, Choices)
    places = dict(zip(game.places or (), ("first", "second"), strict=False))
    rows = []
    for seat, name in zip(map(Seat, range(len(table.names))), table.names, strict=True):
        if seat in places:
            rows.append(PlayerRow("★" if places[seat] == "first" else "☆", name, places[seat], False))
        elif seat in table.out_in:
            fate = "left" if seat in table.gone else word(f"{game.rules.key}.out")
            rows.append(PlayerRow("✕", name, f"{fate} R{max(1, table.out_in[seat])}", True))
        else:
            mark = ("✓" if seat in table.choices else "…") if choosing else "•"
            badge = narrator.caption(badges[seat]) if seat in badges else ""
            rows.append(PlayerRow(mark, name, "leaving" if seat in table.leaving else badge, False))
    return rows


def _spots(sitting: Sitting, summary: str) -> SpotsView | None:
    if sitting.read_only or not THEMES[sitting.setup.theme].uses_spots:
        return None
    if (game := sitting.game) is None:
        return SpotsView(tuple(SpotRow(name, "", False) for name in sitting.setup.spots), summary, True)
    growing, open_spots = game.rules.spots_can_be_added, set(game.rules.open_spots())
    closed = "later" if growing else "removed"
    rows = (
        SpotRow(name, "" if spot in open_spots else closed, spot not in open_spots)
        for spot, name in enumerate(game.table.spot_names)
    )
    return SpotsView(tuple(rows), "", growing and game.places is None)


def _setup(setup: Setup) -> SetupView:
    def offer(key: str, chosen: bool, is_variant: bool = False) -> Offer:
        return Offer(key, word(key), word(f"{key}.about"), chosen, is_variant)

    theme = THEMES[setup.theme]
    in_force = theme(setup).house
    house_rules = (
        HouseRuleView(
            rule.key,
            word(rule.key),
            tuple(Offer(it, word(f"{rule.key}.{it}"), chosen=it == in_force[rule.key]) for it in rule.values),
        )
        for rule in theme.house_rules
        if rule.key in in_force
    )
    return SetupView(
        tuple(offer(key, key == setup.theme, bool(it.variant_of)) for key, it in THEMES.items()),
        tuple(offer(key, key in setup.mods) for key in theme.mods),
        tuple(house_rules),
    )

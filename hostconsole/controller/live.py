"""The live link as the console sees it: its state, who is in the room, and where each piece of news goes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from hostconsole.chat.transcript import Line
from hostconsole.controller.listening import Listener
from hostconsole.controller.sending import Sender
from hostconsole.controller.view import Action, Command, Note, Tone
from hostconsole.engine.names import user_id
from hostconsole.engine.refusal import Refusal
from hostconsole.link import news
from hostconsole.link.address import check_address
from hostconsole.link.connection import Connection
from hostconsole.link.login import GOOGLE, Account

if TYPE_CHECKING:
    from hostconsole.controller.console import Console


def connect(console: "Console", post: Callable[[Command], None], password: str | None = None) -> None:
    """With no password, it watches. `post` must run a command on the console's own thread."""
    settings = console.settings
    check_address(settings.server, "ws", "server")
    if not settings.host:
        raise Refusal("The link needs your own name, to tell your rolls from other people's.")
    if not user_id(settings.room):
        raise Refusal("The link needs the room's name.")
    if password is not None:
        check_address(settings.login, "http", "login address")
        if not password:
            raise Refusal(f"Signing in needs your password. {GOOGLE}")
    disconnect(console)
    console.link = Link(console, post, Account(settings.login, settings.host, password) if password else None)


def disconnect(console: "Console") -> None:
    if console.link:
        console.link.close()
    console.link = None


class Link:
    def __init__(self, console: "Console", post: Callable[[Command], None], account: Account | None) -> None:
        self._console = console
        self._has_account = account is not None
        self._me = user_id(console.settings.host)
        self._room = "".join(c for c in console.settings.room.lower() if c == "-" or user_id(c))
        self.status = "Connecting…"
        self._is_up = False
        self._present: set[str] = set()
        self._checked: set[str] = set()
        self._unreachable: set[str] = set()
        self._alerts: dict[str, str] = {}
        self._listener = Listener(console)
        self._connection = Connection(
            console.settings.server, self._room, account, lambda item: post(partial(self._hear, item))
        )
        self._sender = Sender(console, self._connection.say)

    @property
    def is_signed_in(self) -> bool:
        return self._is_up and self._has_account

    @property
    def is_sending(self) -> bool:
        return self._sender.is_busy

    @property
    def needs_attention(self) -> bool:
        """Whether `attend` has work. The window asks now and then."""
        return self._sender.is_overdue or bool(self._unchecked())

    def attend(self) -> None:
        if self._sender.is_overdue:
            self._fail_to_send(
                "The server has not confirmed the message. Look in the room before sending it again."
            )
        for user in self._unchecked():
            self._checked.add(user)
            self._connection.ask_about(user)

    def send(self, lines: Sequence[Line]) -> None:
        self._alerts = {key: text for key, text in self._alerts.items() if key not in ("sending", "pm")}
        self._sender.send(lines)

    def close(self) -> None:
        self._connection.close()

    def flag(self, name: str) -> str:
        if self._is_up and user_id(name) not in self._present:
            return "not in room"
        return "no PMs" if user_id(name) in self._unreachable else ""

    def notes(self) -> list[Note]:
        alerts = [
            Note(
                text,
                Tone.PROBLEM,
                (Action("Dismiss", partial(self._alerts.pop, key, None)),),
                self._veil(key),
            )
            for key, text in self._alerts.items()
        ]
        return [*alerts, *self._listener.notes()]

    def _veil(self, key: str) -> Note | None:
        """Whom a PM failed to reach could tell who has a role."""
        return (
            Note("A PM was not delivered. Show the secrets to see why.", Tone.PROBLEM)
            if key == "pm"
            else None
        )

    def _hear(self, item: news.News) -> None:
        if self._console.link is not self:
            return
        match item:
            case news.Entered():
                self._is_up, self._present = True, set(map(user_id, item.users))
                self.status = f"Signed in · {self._room}" if self._has_account else f"Watching {self._room}"
            case news.Dropped():
                self._go_down(f"Link lost · retrying in {item.retry_in:.0f} s")
            case news.Failed():
                self._go_down("Link off")
                self._alerts = {"link": item.cause}
            case news.Named():
                self._me = user_id(item.name)
            case news.Presence():
                (self._present.add if item.present else self._present.discard)(user_id(item.name))
            case news.Unregistered():
                self._unreachable.add(user_id(item.user))
                self._alerts[item.user] = (
                    f"{item.user} is not registered, and may be unable to send or get PMs."
                )
            case news.Refused() if self._sender.is_busy:
                self._fail_to_send(f"The server refused the message: {item.cause}")
            case news.PmFailed() if (
                self._sender.is_busy and user_id(item.recipient) == self._sender.recipient != ""
            ):
                self._fail_to_send(f"The PM to {item.recipient} failed: {item.cause}", "pm")
            case news.Pm() if user_id(item.sender) == self._me:
                self._sender.echoed(item.recipient, item.text)
            case _:
                self._hear_the_room(item)

    def _hear_the_room(self, item: news.News) -> None:
        if isinstance(item, news.Chat) and user_id(item.sender) == self._me:
            self._sender.echoed("", item.text)
        if isinstance(item, news.NewName):
            self._present = self._present - {item.old_id} | {user_id(item.name)}
        if self._console.sitting.practice or self._console.sitting.read_only:
            return
        match item:
            case news.Chat():
                self._listener.chat(item)
            case news.Box():
                self._listener.box(item)
            case news.Pm():
                self._listener.pm(item)
            case news.NewName():
                self._follow_rename(item)

    def _follow_rename(self, item: news.NewName) -> None:
        console, summary = self._console, self._console.sitting.record.summary
        seats = [seat for seat, name in enumerate(summary.players) if user_id(name) == item.old_id]
        if not seats or summary.is_over or user_id(item.name) == item.old_id:
            return
        try:
            console.rename_player(seats[0], item.name)
        except Refusal as refusal:
            self._alerts[item.old_id] = f"{summary.players[seats[0]]} is now {item.name}. {refusal}"

    def _unchecked(self) -> set[str]:
        """Players in the room whom the server has not yet been asked about."""
        if not self.is_signed_in or self._console.sitting.practice:
            return set()
        return set(map(user_id, self._console.sitting.record.summary.players)) & self._present - self._checked

    def _go_down(self, status: str) -> None:
        if self._is_up:
            missed = "PMs" if self._has_account else "Sign-ups and dice"
            self._alerts["link"] = (
                f"The link dropped. {missed} may have been missed, so check the chat and paste any."
            )
        if self._sender.is_busy:
            self._fail_to_send("A message was on its way. Look in the room before sending it again.")
        self._is_up, self.status = False, status

    def _fail_to_send(self, cause: str, key: str = "sending") -> None:
        self._sender.give_up()
        self._alerts[key] = cause

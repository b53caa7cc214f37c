"""The socket, on a thread of its own: signs in, joins, keeps under the throttle and reconnects."""

from collections import deque
from collections.abc import Callable
from threading import Event, RLock, Thread
from time import monotonic
from typing import Literal

from websockets.exceptions import WebSocketException
from websockets.sync.client import ClientConnection, connect

from hostconsole.engine.refusal import Refusal
from hostconsole.link import news
from hostconsole.link.address import is_loopback
from hostconsole.link.login import Account, fetch_assertion
from hostconsole.link.news import News
from hostconsole.link.protocol import parse

# The server takes a line every 0.6 s.
_PACE = 0.65
_FIRST_RETRY, _LONGEST_RETRY = 1.0, 30.0
_LARGEST_FRAME = 4_000_000
_POLL = 0.02
_TIME_TO_ENTER = 30


class Connection:
    def __init__(self, url: str, room: str, account: Account | None, report: Callable[[News], None]) -> None:
        """`report` is called on the connection's thread, and never once `close` has returned."""
        self._url, self._room, self._account, self._listener = url, room, account, report
        self._outbox: deque[str] = deque()
        self._questions: deque[str] = deque()
        self._closed = Event()
        self._reporting = RLock()
        self._in_room = False
        Thread(target=self._run, name="link", daemon=True).start()

    def say(self, line: str) -> None:
        """Dropped, and never sent later, if the link is down."""
        if self._in_room:
            self._outbox.append(f"{self._room}|{line}")

    def ask_about(self, user: str) -> None:
        """Sent when nothing else is waiting. Only we see the answer."""
        self._questions.append(f"|/whois {user}")

    def close(self) -> None:
        with self._reporting:
            self._closed.set()

    def _report(self, item: News) -> None:
        # A frame may be on its way in as the host quits, and then there is no window to tell.
        with self._reporting:
            if not self._closed.is_set():
                self._listener(item)

    def _run(self) -> None:
        wait = _FIRST_RETRY
        while not self._closed.is_set():
            try:
                proxy: Literal[True] | None = None if is_loopback(self._url) else True
                with connect(self._url, proxy=proxy, max_size=_LARGEST_FRAME, close_timeout=1) as socket:
                    self._converse(socket)
            except Refusal as refusal:
                self._report(news.Failed(str(refusal)))
                break
            except (OSError, WebSocketException):
                wait = _FIRST_RETRY if self._in_room else min(2 * wait, _LONGEST_RETRY)
                self._in_room = False
                self._report(news.Dropped(wait))
                self._closed.wait(wait)
        self._account = None

    def _converse(self, socket: ClientConnection) -> None:
        self._outbox.clear()
        self._questions.clear()
        opened = next_send = monotonic()
        while not self._closed.is_set():
            if (queue := self._outbox or self._questions) and monotonic() >= next_send:
                socket.send(queue.popleft())
                next_send = monotonic() + _PACE
            if not self._in_room and monotonic() > opened + _TIME_TO_ENTER:
                raise TimeoutError
            try:
                frame = socket.recv(_POLL)
            except TimeoutError:
                continue
            for item in parse(frame, self._room) if isinstance(frame, str) else ():
                self._hear(item)

    def _hear(self, item: News) -> None:
        match item:
            case news.Failed():
                raise Refusal(item.cause)
            case news.Challenge() if self._account and not self._in_room:
                assertion = fetch_assertion(self._account, item.challstr)
                self._outbox.append(f"|/trn {self._account.name},0,{assertion}")
            case news.Challenge() | news.Named() if not self._in_room:
                self._outbox.append(f"|/join {self._room}")
            case news.Entered():
                self._in_room = True
        self._report(item)

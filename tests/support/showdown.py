"""A real Showdown server on loopback, with users, a stand-in for the bot and a stand-in login server."""

import html
import json
import os
import re
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from threading import Thread
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from hostconsole.engine.names import user_id

PACKAGE = "pokemon-showdown@0.11.11"
ROOM, BOT, VOICE, STAFF, PASSWORD = "survivor", "Dice Bot", "Vex Voice", "Mara Mod", "correct horse"
REAL_THROTTLE, QUICK_THROTTLE = 0.6, 0.01
# The server's own switch, `nothrottle`, would also lift its limits on a paste and on a burst.
ADJUSTABLE_THROTTLE = """
const fs = require("fs"), {prototype} = require("module"), compile = prototype._compile;
Object.defineProperty(globalThis, "THROTTLE_DELAY", {get: () => Number(fs.readFileSync("throttle"))});
prototype._compile = function (source, ...rest) {
  return compile.call(this, source.replace("const THROTTLE_DELAY = 600;", ""), ...rest);
};
"""


def wait_for(condition, what="", seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.005)
    return result


def install(folder):
    """Several workers may install at once. The first to finish is kept."""
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Node and npm, to run a Showdown server")
    installed = folder / PACKAGE
    if not installed.exists():
        with TemporaryDirectory(dir=folder) as scratch:
            prefix = Path(scratch, "prefix")
            flags = ["--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund", "--prefix", prefix]
            subprocess.run([shutil.which("npm"), "install", PACKAGE, *flags], check=True)
            with suppress(OSError):
                prefix.rename(installed)
    return installed / "node_modules" / "pokemon-showdown"


class Server:
    """It runs in a folder of its own, from links to the package, so that each worker can have one."""

    def __init__(self, package):
        self._scratch = TemporaryDirectory()
        self._home = Path(self._scratch.name)
        (self._home / "node_modules").symlink_to(package.parent)
        for part in package.iterdir():
            if part.name in ("config", "databases"):
                shutil.copytree(part, self._home / part.name)
            else:
                (self._home / part.name).symlink_to(part)
        self._key = rsa.generate_private_key(65537, 2048)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self._port}/showdown/websocket"
        self.login = LoginServer(self.assertion)
        self._process = None
        self.throttle(QUICK_THROTTLE)

    def throttle(self, seconds):
        """The pause that the server keeps between one user's lines. Its other limits are never changed."""
        (self._home / "throttle.new").write_text(str(1000 * seconds))
        (self._home / "throttle.new").replace(self._home / "throttle")

    def start(self):
        self._configure()
        (self._home / "throttle.js").write_text(ADJUSTABLE_THROTTLE)
        flags = ["--preserve-symlinks", "--preserve-symlinks-main", "--require", "./throttle.js"]
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        self._process = subprocess.Popen(["node", *flags, "dist/server/index.js"], cwd=self._home, **quiet)
        wait_for(self._answers, "the server to start", 120)

    def kill(self):
        self._process.kill()
        self._process.wait()

    def assertion(self, challstr, name, registered=True):
        token = f"{challstr.partition('|')[2]},{user_id(name)},{1 + registered},{int(time.time())},localhost"
        return f"{token};{self._key.sign(token.encode(), padding.PKCS1v15(), hashes.SHA1()).hex()}"

    def formatted(self, lines):
        """The HTML that the package's own formatter makes of each line."""
        script = (
            "const {formatText} = require('./dist/server/chat-formatter.js');"
            "const lines = JSON.parse(require('fs').readFileSync(0, 'utf8'));"
            "console.log(JSON.stringify(lines.map(line => formatText(line))));"
        )
        done = subprocess.run(
            ["node", "-e", script],
            cwd=self._home,
            input=json.dumps(lines).encode(),
            capture_output=True,
            check=True,
        )
        return json.loads(done.stdout)

    def _answers(self):
        with suppress(OSError, WebSocketException), connect(self.url, proxy=None) as probe:
            return any("|challstr|" in probe.recv(5) for _ in range(3))

    def _configure(self):
        config = self._home / "config"
        for folder in (self._home / "logs", config / "chat-plugins"):
            folder.mkdir(exist_ok=True)
        # A ban is saved at once and its lifting only seconds later, so a kill could bring it back.
        for punishments in config.glob("*punishments.tsv"):
            punishments.unlink()
        public = self._key.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        settings = {
            "port": self._port,
            "bindaddress": "127.0.0.1",
            "noNetRequests": True,
            "loginserver": self.login.url.removesuffix("api/login"),
            "loginserverpublickey": public.decode(),
            "subprocesses": 0,
            "noipchecks": True,
            **dict.fromkeys(("repl", "watchconfig", "backdoor", "reportjoins"), False),
        }
        (config / "config.js").write_text(f"Object.assign(exports, {json.dumps(settings)});")
        (config / "hosts.csv").write_text("RANGE,127.0.0.0,127.255.255.255,localhost\n")
        filters = dict.fromkeys(("filterCaps", "filterStretching", "filterEmojis", "highTraffic"), True)
        auth = {user_id(BOT): "*", user_id(VOICE): "+", user_id(STAFF): "@"}
        survivor = {"title": "Survivor", "auth": auth, **filters}
        (config / "chatrooms.json").write_text(json.dumps([{"title": "Lobby", "auth": {}}, survivor]))


class User:
    """One connection. With no name it is a guest. It reads frames by itself, not with the console's code."""

    def __init__(self, server, name=None, registered=True):
        self.name, self._server = name, server
        self.lines = []
        self._closing = ExitStack()
        self._socket = self._closing.enter_context(
            connect(server.url, proxy=None, max_size=None, close_timeout=1)
        )
        Thread(target=self._listen, daemon=True).start()
        self._challstr = wait_for(lambda: self.find("|challstr|"), "a challenge")[0].removeprefix(
            "|challstr|"
        )
        if name:
            self.rename(name, registered)

    def rename(self, name, registered=True):
        self._socket.send(f"|/trn {name},0,{self._server.assertion(self._challstr, name, registered)}")
        named = lambda: [line for line in self.find("|updateuser|") if line.split("|")[2][1:] == name]  # noqa: E731
        wait_for(named, f"the name {name}")
        self.name = name

    def join(self):
        self._socket.send(f"|/join {ROOM}")
        wait_for(lambda: self.find("|init|"), "the room")
        return self

    def say(self, text):
        self._socket.send(f"{ROOM}|{text}")

    def close(self):
        self._closing.close()

    def find(self, start):
        return [line for line in self.lines if line.startswith(start)]

    def chat(self, sender):
        """What this user has seen that user say in the room, boxes included."""
        said = (line.split("|", 4) for line in self.find("|c:|"))
        return [text for _, _, _, name, text in said if user_id(name) == user_id(sender)]

    def pms(self, sender):
        sent = (line.split("|", 4) for line in self.find("|pm|"))
        return [text for _, _, name, _, text in sent if user_id(name) == user_id(sender)]

    def hear(self, line):
        self.lines.append(line)

    def _listen(self):
        with suppress(OSError, WebSocketException):
            for frame in self._socket:
                if "\n|init|" in frame:
                    self.lines.append("|init|")
                else:
                    for line in frame.split("\n"):
                        self.hear(line)


class Bot(User):
    """Answers `.roll`, `.pick` and `.shuffle` with the boxes that the room's bot posts."""

    def __init__(self, server):
        self.is_on, self.dice = True, Dicer()
        super().__init__(server, BOT)

    def hear(self, line):
        super().hear(line)
        if self.is_on and line.startswith("|c:|") and (markup := self.dice.answer(line.split("|", 4)[-1])):
            self.box(markup)

    def box(self, markup):
        self.say(f"/addhtmlbox {markup}")


class Dicer:
    """The markup of the bot's answers. `loaded` dice fall first, and a pick is always the first option."""

    def __init__(self):
        self.loaded, self._chance = [], Random(1)

    def answer(self, text):
        command, _, rest = text.partition(" ")
        # The bot does not escape `&`, nor trim the names in a shuffle.
        options = rest.replace("<", "&lt;").replace(">", "&gt;").split(",")
        if command == ".roll":
            count, sides = re.match(r"(?:(\d+)d)?(\d+)", rest).groups()
            dice = [
                self.loaded.pop(0) if self.loaded else self._chance.randint(1, int(sides))
                for _ in range(int(count or 1))
            ]
            listed = f"(1 - {sides}): {', '.join(map(str, dice))}"
            return f"{count} Rolls {listed}<br>Sum: {sum(dice)}" if count else f"Roll {listed}"
        if command == ".pick":
            return f"<em>We randomly picked:</em> {options[0].strip()}"
        if command == ".shuffle":
            return f"<i>{', '.join(self._chance.sample(options, len(options))).strip()}</i>"
        return None


def copied(markup):
    """A box as the browser puts it on the clipboard."""
    return html.unescape(re.sub("<[^>]+>", "", re.sub("<br ?/?>", "\n", markup.removeprefix("/raw "))))


class LoginServer(ThreadingHTTPServer):
    """It answers with each of `statuses` first. `requests` holds the headers of each sign-in."""

    def __init__(self, sign, tls=None):
        self.requests, self.statuses = [], []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                form = parse_qs(handler.rfile.read(int(handler.headers["Content-Length"])).decode())
                reply = {"actionerror": "Wrong password."}
                if form.get("pass") == [PASSWORD]:
                    reply = {"assertion": sign(form["challstr"][0], form["name"][0])}
                elif form.get("pass") == ["google"]:
                    reply = {"assertion": ";;@gmail"}
                if "pass" in form:
                    self.requests.append(handler.headers)
                handler.send_response(self.statuses.pop(0) if self.statuses else 200)
                handler.send_header("Retry-After", "1")
                handler.end_headers()
                handler.wfile.write(f"]{json.dumps(reply)}".encode())

            def log_message(*arguments):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self.server_port}/api/login"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

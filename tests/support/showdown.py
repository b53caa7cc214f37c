"""A real Showdown server on loopback, with users, a stand-in for the bot and a stand-in login server."""

import html
import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import ExitStack, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from random import Random
from threading import Thread
from urllib.parse import parse_qs

import pytest
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import padding, rsa
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from hostconsole.engine.names import user_id

PACKAGE = "pokemon-showdown@0.11.11"
ROOM, BOT, VOICE, PASSWORD = "survivor", "Dice Bot", "Vex Voice", "correct horse"


def wait_for(condition, what="", seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


def install(folder):
    if not (shutil.which("node") and shutil.which("npm")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs Node and npm, to run a Showdown server")
    package = folder / "node_modules" / "pokemon-showdown"
    if not (folder / "installed").exists():
        flags = ["--ignore-scripts", "--omit=optional", "--no-audit", "--no-fund", "--prefix", str(folder)]
        subprocess.run([shutil.which("npm"), "install", PACKAGE, *flags], check=True)
        (folder / "installed").touch()
    return package


class Server:
    def __init__(self, package):
        self.package = package
        self._key = rsa.generate_private_key(65537, 2048)
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self._port = probe.getsockname()[1]
        self.url = f"ws://127.0.0.1:{self._port}/showdown/websocket"
        self._process = None

    def start(self):
        self._configure()
        quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL}
        self._process = subprocess.Popen(["node", "dist/server/index.js"], cwd=self.package, **quiet)
        wait_for(self._answers, "the server to start", 90)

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
            cwd=self.package,
            input=json.dumps(lines).encode(),
            capture_output=True,
            check=True,
        )
        return json.loads(done.stdout)

    def _answers(self):
        with suppress(OSError, WebSocketException), connect(self.url, proxy=None) as probe:
            return any("|challstr|" in probe.recv(5) for _ in range(3))

    def _configure(self):
        config = self.package / "config"
        for folder in (self.package / "logs", config / "chat-plugins"):
            folder.mkdir(exist_ok=True)
        public = self._key.public_key().public_bytes(
            serialization.Encoding.PEM, serialization.PublicFormat.SubjectPublicKeyInfo
        )
        settings = {
            "port": self._port,
            "bindaddress": "127.0.0.1",
            "noNetRequests": True,
            "loginserver": "http://127.0.0.1:9/",
            "loginserverpublickey": public.decode(),
            "subprocesses": 0,
            "noipchecks": True,
            **dict.fromkeys(("repl", "watchconfig", "backdoor", "reportjoins"), False),
        }
        (config / "config.js").write_text(f"Object.assign(exports, {json.dumps(settings)});")
        (config / "hosts.csv").write_text("RANGE,127.0.0.0,127.255.255.255,localhost\n")
        filters = dict.fromkeys(("filterCaps", "filterStretching", "filterEmojis", "highTraffic"), True)
        survivor = {"title": "Survivor", "auth": {user_id(BOT): "*", user_id(VOICE): "+"}, **filters}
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
    """Answers `.roll` and `.pick` with the boxes that the room's bot posts. `loaded` dice fall first."""

    def __init__(self, server):
        self.loaded, self.is_on = [], True
        self._chance = Random(1)
        super().__init__(server, BOT)

    def hear(self, line):
        super().hear(line)
        text = line.split("|", 4)[-1] if line.startswith("|c:|") and self.is_on else ""
        if text.startswith(".roll "):
            count, _, sides = text[6:].partition("//")[0].strip().rpartition("d")
            dice = [
                self.loaded.pop(0) if self.loaded else self._chance.randint(1, int(sides))
                for _ in range(int(count or 1))
            ]
            listed = ", ".join(map(str, dice))
            self.box(
                f"{count} Rolls (1 - {sides}): {listed}<br>Sum: {sum(dice)}"
                if count
                else f"Roll (1 - {sides}): {listed}"
            )
        elif text.startswith(".pick "):
            self.box(
                f"<em>We randomly picked:</em> {html.escape(text[6:].split(',')[0].strip(), quote=False)}"
            )

    def box(self, markup):
        self.say(f"/addhtmlbox {markup}")


class LoginServer(ThreadingHTTPServer):
    def __init__(self, server):
        self.requests = []

        class Handler(BaseHTTPRequestHandler):
            def do_POST(handler):
                form = parse_qs(handler.rfile.read(int(handler.headers["Content-Length"])).decode())
                self.requests.append(form)
                if form["pass"] == [PASSWORD]:
                    reply = {"assertion": server.assertion(form["challstr"][0], form["name"][0])}
                elif form["pass"] == ["google"]:
                    reply = {"assertion": ";;@gmail"}
                else:
                    reply = {"actionerror": "Wrong password."}
                handler.send_response(200)
                handler.end_headers()
                handler.wfile.write(f"]{json.dumps(reply)}".encode())

            def log_message(*arguments):
                pass

        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/api/login"
        Thread(target=self.serve_forever, daemon=True).start()

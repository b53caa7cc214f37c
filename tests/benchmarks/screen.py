"""A private X screen, on which a program is launched and timed from outside, with a real key press."""

import os
import subprocess
import sys
from contextlib import contextmanager
from time import perf_counter, sleep

from Xlib import XK, X
from Xlib.display import Display
from Xlib.ext.xtest import fake_input

PATIENCE = 30


@contextmanager
def private_screen(bytecode):
    """So that no key can land in the windows of whoever runs the benchmark."""
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1366x768x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield Screen(f":{int(server.stdout.readline())}", bytecode)
        finally:
            server.terminate()


class Screen:
    def __init__(self, name, bytecode):
        self._environment = os.environ | {
            "DISPLAY": name,
            "QT_QPA_PLATFORM": "xcb",
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(bytecode),
        }
        self._display = Display(name)
        self._clipboard = self._display.intern_atom("CLIPBOARD")
        self._display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask)

    def time_to_copy(self, arguments, expected):
        """Milliseconds from launching Python until Ctrl+Enter, pressed once, has copied the expected text."""
        self._wait_for(lambda: not self._clipboard_is_taken())
        began = perf_counter()
        with subprocess.Popen([sys.executable, *arguments], env=self._environment) as program:
            try:
                self._wait_for(self._new_window).set_input_focus(X.RevertToNone, X.CurrentTime)
                self._press(XK.XK_Control_L, XK.XK_Return)
                self._wait_for(self._clipboard_is_taken)
                elapsed = 1000 * (perf_counter() - began)
                paste = ["xclip", "-o", "-selection", "clipboard"]
                assert expected in subprocess.check_output(paste, env=self._environment, text=True)
            finally:
                program.kill()
        return elapsed

    def _new_window(self):
        while self._display.pending_events():
            if (event := self._display.next_event()).type == X.MapNotify:
                return event.window
        return None

    def _clipboard_is_taken(self):
        return self._display.get_selection_owner(self._clipboard) != X.NONE

    def _press(self, *keys):
        for kind, order in ((X.KeyPress, keys), (X.KeyRelease, reversed(keys))):
            for key in order:
                fake_input(self._display, kind, self._display.keysym_to_keycode(key))
        self._display.sync()

    @staticmethod
    def _wait_for(condition):
        deadline = perf_counter() + PATIENCE
        while not (result := condition()):
            assert perf_counter() < deadline, "The program opened no window, or copied nothing."
            sleep(0.001)
        return result

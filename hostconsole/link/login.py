"""Trades the host's password for an assertion. The password goes here and nowhere else."""

import json
from dataclasses import dataclass, field
from http import HTTPStatus
from http.client import HTTPException
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import HTTPRedirectHandler, ProxyHandler, build_opener

from hostconsole.engine.names import tidy
from hostconsole.engine.refusal import Refusal
from hostconsole.link.address import is_loopback

GOOGLE = "An account that signs in with Google has no password. Use Watch instead."

_TIMEOUT = 15
_LARGEST_REPLY = 100_000


@dataclass(frozen=True)
class Account:
    login_url: str
    name: str
    password: str = field(repr=False)


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: object, **__: object) -> None:
        return None


def fetch_assertion(account: Account, challstr: str) -> str:
    """Raises Refusal if the login server says no, and OSError if it cannot be asked."""
    form = urlencode({"name": account.name, "pass": account.password, "challstr": challstr}).encode()
    opener = build_opener(_NoRedirects, ProxyHandler({} if is_loopback(account.login_url) else None))
    try:
        with opener.open(account.login_url, form, _TIMEOUT) as response:
            reply = json.loads(response.read(_LARGEST_REPLY).removeprefix(b"]"))
        error, assertion = reply.get("actionerror"), reply.get("assertion")
    except HTTPError as error:
        if error.code >= HTTPStatus.INTERNAL_SERVER_ERROR:
            raise
        raise Refusal(f"The login address refused the request, with HTTP status {error.code}.") from None
    except (ValueError, AttributeError, HTTPException):
        raise Refusal("The login address did not answer as a Showdown login server does.") from None
    if assertion == ";;@gmail":
        raise Refusal(GOOGLE)
    if error or not isinstance(assertion, str) or assertion.startswith(";") or not assertion.isprintable():
        cause = tidy(str(error or assertion or "").lstrip(";"))[:200] or "Wrong name or password."
        raise Refusal(f"The sign-in failed: {cause} {GOOGLE}")
    return assertion

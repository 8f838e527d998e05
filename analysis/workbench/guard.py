"""Lets in only the browser that was given the launch address.

The address's token is traded for a cookie, and both end with the server. Another `Host` is refused, as is
a change from another `Origin`.
"""

import secrets

from starlette.middleware.base import RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from analysis.workbench import HOST
from sim.inputs.toml_files import MAX_FILE_BYTES

MAX_REQUEST_BYTES = MAX_FILE_BYTES + 10_000  # a file, and the form around it
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Guard:
    def __init__(self, port: int) -> None:
        self._token, self._session = secrets.token_urlsafe(), secrets.token_urlsafe()
        self._hosts = {f"{name}:{port}" for name in (HOST, "localhost")}
        self._cookie = f"portsim-{port}"  # a browser shares a host's cookies among its ports
        self.launch_address = f"http://{HOST}:{port}/?token={self._token}"

    async def check(self, request: Request, answer: RequestResponseEndpoint) -> Response:
        response = self._stopped(request) or await answer(request)
        for name, value in HEADERS.items():
            response.headers.setdefault(name, value)
        return response

    def _stopped(self, request: Request) -> Response | None:
        host = request.headers.get("host")
        if host not in self._hosts:
            return PlainTextResponse("The workbench answers only at its own address.", 403)
        is_change = request.method not in ("GET", "HEAD")
        if request.headers.get("origin", None if is_change else f"http://{host}") != f"http://{host}":
            return PlainTextResponse("The workbench answers only its own page.", 403)
        if not is_change and _matches(request.query_params.get("token", ""), self._token):
            response = RedirectResponse("/", 303)
            response.set_cookie(self._cookie, self._session, httponly=True, samesite="lax")
            return response
        if not _matches(request.cookies.get(self._cookie, ""), self._session):
            return PlainTextResponse("Open the address that portsim serve printed when it started.", 403)
        if "transfer-encoding" in request.headers:
            return PlainTextResponse("A request must state its length.", 411)
        if int(request.headers.get("content-length", 0)) > MAX_REQUEST_BYTES:
            return PlainTextResponse(f"The file is larger than the limit of {MAX_FILE_BYTES:,} bytes.", 413)
        return None


def _matches(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(), secret.encode())

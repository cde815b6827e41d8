"""Who may ask for what. Everything is the GM's alone, but for the assets and a player's own seat."""

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from rulezero import limits
from rulezero.web.site import Site

_OPEN = ("/static/", "/seat/")
_PLAYER_BYTES = 64 * 1024
_YEAR = 365 * 24 * 3600
_HEADERS = {
    "content-security-policy": "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
    "cache-control": "no-store",
}


def is_gm(site: Site, request: Request) -> bool:
    return any(
        site.keys.is_gm(each.get(name, ""))
        for each, name in ((request.cookies, site.cookie), (request.query_params, "key"))
    )


def cookie(site: Site) -> str:
    return f"{site.cookie}={site.keys.gm}; Path=/; Max-Age={_YEAR}; HttpOnly; SameSite=Lax"


def _objection(site: Site, request: Request) -> tuple[int, str] | None:
    host, is_open = request.headers.get("host", "").lower(), request.scope["path"].startswith(_OPEN)
    if host not in site.hosts:
        return 421, "Rulezero does not answer at this address. Use the link that it gave."
    if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
        return 403, "Another site cannot use this table."
    if not (is_open or is_gm(site, request)):
        return 403, "This page is the GM's. Open the address that Rulezero printed when it started, with its key."
    if request.method not in ("GET", "HEAD"):
        length, most = request.headers.get("content-length", ""), _PLAYER_BYTES if is_open else limits.FILE_BYTES
        if request.headers.get("sec-fetch-site", "same-origin") not in ("same-origin", "none"):
            return 403, "Another site cannot use this table."
        if "transfer-encoding" in request.headers:
            return 411, "Send the request with its length."
        if length.isdecimal() and int(length) > most + _PLAYER_BYTES:
            return (
                413,
                f"That is past the limit of {most >> 20} MB. Send less at a time."
                if most >> 20
                else "That is too long.",
            )
    return None


class Guard:
    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        request, site = Request(scope), self._site

        async def with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
                if site.keys.is_gm(request.query_params.get("key", "")):
                    headers.append("set-cookie", cookie(site))
            await send(message)

        objection = _objection(site, request)
        await (PlainTextResponse(objection[1], objection[0]) if objection else self._app)(scope, receive, with_headers)

"""A club's `Desk` over HTTP. No secret is in an address, and a cookie is good for one page."""

import gzip
from http import HTTPStatus

from aiohttp import hdrs, web

from durak_tui.engine.codec import DECODE_ERRORS, decoder
from durak_tui.net.server.desk import Desk
from durak_tui.net.server.socket import encoded, refusal
from durak_tui.protocol.club import Call
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.text.language import ENGLISH, LANGUAGES, language_for
from durak_tui.web.club import word_answer
from durak_tui.web.site import PRIVATE, spoken

_read_call = decoder(Call).decode
_STATUS = {
    NetErrorCode.MALFORMED: HTTPStatus.BAD_REQUEST,
    NetErrorCode.TOO_MANY_CALLS: HTTPStatus.TOO_MANY_REQUESTS,
    NetErrorCode.CANNOT_SAVE: HTTPStatus.SERVICE_UNAVAILABLE,
}


async def answer_call(
    desk: Desk, body: bytes, client: str | None, base: str | None
) -> web.Response:
    """`base` is the server's public address, if it has one."""
    lang, status = ENGLISH, HTTPStatus.OK
    try:
        try:
            call = _read_call(body)
        except DECODE_ERRORS:
            raise NetError(NetErrorCode.MALFORMED) from None
        lang = language_for(call.language) if call.language in LANGUAGES else ENGLISH
        answer = await desk.answer(call, lang.code, client)
        if isinstance(answer, bytes):
            return web.Response(body=answer, content_type="application/zip", headers=PRIVATE)
        data = encoded(answer, call.link and word_answer(lang, answer, base or call.link))
    except NetError as error:
        status = _STATUS.get(error.reason, HTTPStatus.FORBIDDEN)
        data = encoded(refusal(lang, error))
    return web.Response(body=data, status=status, content_type="application/json", headers=PRIVATE)


async def game_page(desk: Desk, game: int, request: web.Request) -> web.Response:
    """Without a good ticket, the front page is asked to get one."""
    lang = spoken(request.headers.get(hdrs.ACCEPT_LANGUAGE, ""))
    if not (html := await desk.page(game, lang.code, request.cookies.get("ticket", ""))):
        raise web.HTTPFound(f"../#game-{game}", headers=PRIVATE)
    if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
        headers = PRIVATE | {"Content-Encoding": "gzip"}
    else:
        headers, html = PRIVATE, gzip.decompress(html)
    return web.Response(body=html, content_type="text/html", charset="utf-8", headers=headers)

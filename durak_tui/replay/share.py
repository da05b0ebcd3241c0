"""Share codes: a whole replay as one line of text. docs/file-format.md fixes the encoding."""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator
from itertools import accumulate, islice

from durak_tui.engine.layout import Deal
from durak_tui.engine.moves import Move, Resign, move_order
from durak_tui.replay.errors import Fault, ReplayFileError
from durak_tui.replay.lines import MAX_FILE_BYTES, MAX_LINE_BYTES, Line, Result
from durak_tui.replay.parsing import decoded, line_text, parse_line
from durak_tui.replay.record import Replay

PREFIX = "durak1:"
_START, _MOST_STARTS = re.compile("durak([0-9]+):", re.IGNORECASE), 5
_NOT_BASE64 = re.compile("[^A-Za-z0-9_-]+")
_INVISIBLE = re.compile("[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]")
_RESIGN, _DEAL, _RESULT, _TEXT = 240, 250, 251, 252
_DICTIONARY = (
    b'"origin":{"kind":"branch","move":"challenge","puzzle"{"type":"setup","round":1,"dealer":0,'
    b'"attacker":0,"trump":"hands":[["stock":[{"type":"note","text":"any-suit","lead":"set",'
    b'"limit":6,"first_limit":null,"pile_on":true,"transfer":true,"neighbours","last-holder",'
    b'"greedy"},"random"},"easy","hard","master",{"type":"durak","version":1,"seed":"","rules":'
    b'{"deck":36,"cover":"same-suit","lead":"single","limit":null,"first_limit":null,'
    b'"pile_on":false,"transfer":false,"throwers":"all","teams":false,"ending":"first-out",'
    b'"target":5},"players":[{"name":"Player"},{"name":"Boris","bot":"medium","revision":1}],'
    b'"date":"202","assisted":true}\n'
)
_LEAST_BYTES = [25] * _DEAL + [230, 50] + [0] * 4
"""How long the line for each token is at least, to refuse a huge code without playing it."""


def is_code(text: str) -> bool:
    """Whether `text` has a code in it, and is not a replay that only quotes one."""
    return not re.search(r'"type"\s*:', text) and bool(_START.search(_INVISIBLE.sub("", text)))


def to_code(replay: Replay) -> str:
    game = Replay.new(replay.header)
    tokens = bytearray(game.header_text.encode() + b"\n")
    for line in replay.lines:
        tokens += _token(game, line)
        game.add(line)
    packer = zlib.compressobj(9, wbits=-15, zdict=_DICTIONARY)
    return PREFIX + _with_checksum(packer.compress(tokens) + packer.flush())


def _token(game: Replay, line: Line) -> bytes:
    if isinstance(line, Deal | Result):
        return bytes([_DEAL if isinstance(line, Deal) else _RESULT])
    if isinstance(line, Resign):
        return bytes([_RESIGN + line.seat])
    if isinstance(line, Move) and line in (moves := game.legal_moves()):
        return bytes([sorted(moves, key=move_order).index(line)])
    return bytes([_TEXT]) + line_text(line).encode() + b"\n"


def _with_checksum(packed: bytes) -> str:
    return urlsafe_b64encode(packed + zlib.crc32(packed).to_bytes(4)).decode().rstrip("=")


def from_code(code: str) -> Replay:
    header, _newline, body = _unpack(code).partition(b"\n")
    size = len(header) + 1
    pieces = list(_pieces(body, size))
    replay = Replay(_line(header))
    replay.from_code = True
    for piece in pieces:
        if piece[0] == _TEXT:
            replay.add(parse_line(_line(piece[1:-1])))
            size += len(replay.texts[-1].encode()) + 1
        else:
            for token in piece:
                replay.add(_meaning(replay, token))
                if (size := size + len(replay.texts[-1]) + 1) > MAX_FILE_BYTES:
                    break
        if size > MAX_FILE_BYTES:
            raise ReplayFileError(Fault.TOO_BIG)
    return replay


def _unpack(text: str) -> bytes:
    """The tokens of the first sound code in `text`, whatever a chat has put around or into it."""
    text = _INVISIBLE.sub("", text)
    starts = list(islice(_START.finditer(text), _MOST_STARTS))
    for start in starts:
        if start[0].lower() == PREFIX and (tokens := _tokens(text[start.end() :])):
            return tokens
    if starts and all(start[0].lower() != PREFIX for start in starts):
        raise ReplayFileError(Fault.NEWER_VERSION, starts[0][1])
    raise ReplayFileError(Fault.DAMAGED_CODE)


def _tokens(text: str) -> bytes | None:
    """DEFLATE marks its own end, which tells a code that is wrapped from the words after it."""
    words = _NOT_BASE64.sub(" ", text)
    letters, unpacker = words.replace(" ", ""), zlib.decompressobj(-15, zdict=_DICTIONARY)
    data = urlsafe_b64decode(letters + "A" * (-len(letters) % 4))
    try:
        tokens = unpacker.decompress(data, MAX_FILE_BYTES + 1)
    except zlib.error:
        return None
    if len(tokens) > MAX_FILE_BYTES:
        raise ReplayFileError(Fault.TOO_BIG)
    code = _with_checksum(data[: len(data) - len(unpacker.unused_data)])
    if not unpacker.eof or not letters.startswith(code):
        return None
    word_ends = accumulate(len(word[0]) for word in re.finditer("[^ ]+", words))
    glued = letters[len(code) : next(end for end in word_ends if end >= len(code))]
    return None if glued.strip("_-") else tokens  # These two mark italics, and a dash.


def _pieces(body: bytes, size: int) -> Iterator[bytes]:
    """Each line of text, and the runs of other tokens between them."""
    for match in re.finditer(b"\xfc[^\n]*\n?|[^\xfc]{1,65536}", body):
        piece = match[0]
        text = piece[0] == _TEXT
        size += max(len(piece) - 1, 25) if text else sum(map(_LEAST_BYTES.__getitem__, piece))
        if size > MAX_FILE_BYTES:
            raise ReplayFileError(Fault.TOO_BIG)
        yield piece


def _line(text: bytes) -> str:
    if len(text) > MAX_LINE_BYTES:
        raise ReplayFileError(Fault.LINE_TOO_LONG)
    return decoded(text)


def _meaning(replay: Replay, token: int) -> Line:
    if token == _DEAL:
        return replay.series.deal()[0]
    if token == _RESULT and replay.rounds:
        return replay.result()
    if _RESIGN <= token < _DEAL:
        return Resign(token - _RESIGN)
    moves = sorted(replay.legal_moves(), key=move_order)
    if token >= len(moves):
        raise ReplayFileError(Fault.DAMAGED_CODE)
    return moves[token]

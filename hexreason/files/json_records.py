"""JSON objects from a stream: one a line, in an array, or in an array inside one object.

Only a window of the file is in memory. After a damaged object, reading goes on at the next.
"""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, TextIO

from hexreason.files.raw_record import MAX_RECORD_CHARS, TOO_LONG, RawRecord

_BLOCK = 1 << 17
_DECODER = json.JSONDecoder(strict=False)
_FILLER = re.compile(r"(?:[\s,\ufeff\x1a\x1e]+|(?:#|//|```)[^\n]*\n|```\Z)*+")
_ARRAY = re.compile(r"\[(?:\s*[{\]]|[ \t]*\n)")
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_KEY = re.compile(rf"\s*+,?\s*+({_STRING})\s*+:\s*")
_LISTS = re.compile(r'"(?:questions|data|items|examples|rows|records|cases|tests?|dev)"', re.I)
_LINE_END = re.compile(r"[ \t,\ufeff\x1a]*+(?:\n|\Z|\{|#|//)")
_BRACKET = re.compile(rf"{_STRING}?|([\[{{])|([\]}}])|(,)")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|//[^\n]*|([\[{])|([\]}])')
_DEEPEST = 200


class _Damaged(Exception):
    pass


class _Window:
    """The unread text, from `at`, with the line and the indent at which it starts."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.text, self.at, self.line, self.ended = "", 0, 1, False
        self.indent: str | None = ""
        """None once the line has had something other than white space."""

    def grow(self, size: int = _BLOCK) -> None:
        block = self._stream.read(size)
        self.text, self.at = self.text[self.at :] + block.replace("\u00a0", " "), 0
        self.ended = len(block) < size

    def move(self, to: int) -> None:
        passed = self.text[self.at : to]
        if breaks := passed.count("\n"):
            self.line, self.indent = self.line + breaks, ""
        last = passed[passed.rfind("\n") + 1 :]
        if self.indent is not None:
            self.indent = None if last.strip() else (self.indent + last)[:200]
        self.at = to
        if not self.ended and len(self.text) - to < _BLOCK // 2:
            self.grow()

    def peek(self) -> str:
        """The next character that matters, or nothing at the end."""
        self.move(self.at)
        while (filler := _FILLER.match(self.text, self.at)) and filler.group():
            self.move(filler.end())
        return self.text[self.at : self.at + 1]

    def skip_to(self, pattern: str) -> None:
        """Move to the end of the next match, which is short, or else to the end of the file."""
        while not (found := re.compile(pattern).search(self.text, self.at)) and not self.ended:
            self.move(max(self.at, len(self.text) - 256))
        self.move(found.end() if found else len(self.text))

    def value(self) -> tuple[Any, int]:
        """The JSON value that starts here, and where it ends."""
        while True:
            try:
                return _DECODER.raw_decode(self.text, self.at)
            except json.JSONDecodeError as error:
                cut = error.pos > len(self.text) - 16 or error.msg.startswith("Unterminated")
                if self.text.startswith((",", "]", "}", "/"), error.pos):
                    end = self._extent()
                    with suppress(ValueError):
                        return _as_typed(self.text[self.at : end]), end or len(self.text)
                    cut |= end is None
                if self.ended or not cut:
                    raise _Damaged(_complaint(error, self.at)) from None
            except RecursionError:
                raise _Damaged("the JSON is nested too deeply") from None
            except ValueError:
                raise _Damaged("a number has too many digits") from None
            if (size := len(self.text) - self.at) > MAX_RECORD_CHARS:
                raise _Damaged(TOO_LONG)
            self.grow(max(min(size, MAX_RECORD_CHARS - size + 1), _BLOCK))

    def _extent(self) -> int | None:
        """Where the value that starts here ends, going by its brackets, if within the window."""
        depth = 0
        for token in _TOKEN.finditer(self.text, self.at):
            depth += bool(token[1]) - bool(token[2])
            if not 0 < depth < _DEEPEST:
                return token.end()
        return None


def _as_typed(text: str) -> Any:
    """JSON with trailing commas or comments. Nothing is guessed, and nothing cut is completed."""
    import rapidjson

    # RapidJSON refuses a line break inside a string, so the strings are escaped first.
    text = _TOKEN.sub(lambda token: token[0].replace("\n", "\\n").replace("\t", "\\t"), text)
    return rapidjson.loads(text, parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)


def json_records(stream: TextIO) -> Iterator[RawRecord]:
    window = _Window(stream)
    loose = False
    while window.peek():
        if not loose and _ARRAY.match(window.text, window.at):
            yield from _array(window)
        elif not loose and (start := _inner_array(window)):
            window.move(start)
            yield from _array(window)
            while _next_list(window):
                yield from _array(window)
        else:
            loose = True
            yield _loose_record(window)


def _loose_record(window: _Window) -> RawRecord:
    line = window.line
    try:
        value, end = window.value()
        if not _LINE_END.match(window.text, end):
            raise _Damaged("not valid JSON: there is more text after the value")
    except _Damaged as damage:
        spread = re.compile(r"\{[^\n]*\n[ \t]*\"").match(window.text, window.at)
        window.skip_to(rf"\n{window.indent or ''}(?=\{{)" if spread else r"\n")
        return RawRecord(line, {}, str(damage))
    window.move(end)
    return _record(line, value)


def _array(window: _Window) -> Iterator[RawRecord]:
    window.move(window.at + 1)
    while (first := window.peek()) != "]":
        line = window.line
        if not first:
            yield RawRecord(line, {}, "the file ends before its closing ]: is it cut short?")
            return
        try:
            value, end = window.value()
        except _Damaged as damage:
            if window.indent is None:
                _skip_element(window)
            else:
                window.skip_to(rf"\n{window.indent}(?:\}},[ \t]*)?(?=\{{)|\n(?=\]\s*\Z)")
            if not window.peek():
                yield RawRecord(line, {}, f"{damage}; nothing after it could be read")
                return
            yield RawRecord(line, {}, str(damage))
        else:
            window.move(end)
            yield _record(line, value)
    window.move(window.at + 1)


def _skip_element(window: _Window) -> None:
    """Pass a damaged element where the layout is no guide, by counting brackets."""
    depth = 0
    for mark in _BRACKET.finditer(window.text, window.at):
        depth += bool(mark[1]) - bool(mark[2])
        if depth < 0 or (depth == 0 and mark[3]):
            window.move(max(mark.start(), window.at + 1))
            return
    window.text, window.at, window.ended = "", 0, True


def _inner_array(window: _Window) -> int | None:
    """Where the records start in an object such as {"version": 1, "questions": [{...}]}."""
    text, at = window.text, window.at + 1
    while text[window.at] == "{" and (key := _KEY.match(text, at)):
        if _LISTS.fullmatch(key[1]) and re.compile(r"\[\s*\{").match(text, key.end()):
            return key.end()
        if re.search("premise|context|statement", key[1], re.I):
            break
        try:
            at = _DECODER.raw_decode(text, key.end())[1]
        except (ValueError, RecursionError):
            break
    return None


def _next_list(window: _Window) -> bool:
    """Move to the object's next list of records, or else out of the object."""
    while window.peek() and (key := _KEY.match(window.text, window.at)):
        window.move(key.end())
        if _LISTS.fullmatch(key[1]) and _ARRAY.match(window.text, window.at):
            return True
        try:
            window.move(window.value()[1])
        except _Damaged:
            break
    if window.peek() == "}":
        window.move(window.at + 1)
    return False


def _record(line: int, value: object) -> RawRecord:
    if isinstance(value, dict):
        return RawRecord(line, value)
    return RawRecord(line, {}, "expected a JSON object, in { }")


def _complaint(error: json.JSONDecodeError, start: int) -> str:
    if error.doc[error.pos : error.pos + 1] in set("'‘’“”„"):
        return 'not valid JSON: it needs straight double quotes (")'
    reason = error.msg.removesuffix(" at").removesuffix(" starting")
    return f"not valid JSON: {reason[0].lower()}{reason[1:]} at character {error.pos - start + 1}"

"""What Telegram accepts in a message: its dialect of HTML, lengths and buttons."""

import html
import re
from urllib.parse import parse_qs, urlsplit

from tests.support.loopback import ApiError

TAGS = {
    **dict.fromkeys(["b", "strong"], "bold"),
    **dict.fromkeys(["i", "em"], "italic"),
    **dict.fromkeys(["u", "ins"], "underline"),
    **dict.fromkeys(["s", "strike", "del"], "strikethrough"),
    **dict.fromkeys(["span", "tg-spoiler"], "spoiler"),
    "a": "text_link",
    "code": "code",
    "pre": "pre",
    "blockquote": "blockquote",
}
TAG = re.compile(r"""<(/?)([\w-]+)((?:\s+[\w-]+(?:=(?:"[^"]*"|'[^']*'|[\w.-]+))?)*)\s*>""")
ATTRIBUTE = re.compile(r"""([\w-]+)=("[^"]*"|'[^']*'|[\w.-]+)""")
# Telegram knows only these four names; any other stays as it was typed.
ESCAPE = re.compile(r"&(?:lt|gt|amp|quot|#\d+|#x[0-9a-fA-F]+);")
COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]+)?(?![\w/<>])")
START_PARAMETER = re.compile(r"[A-Za-z0-9_-]{1,64}")


def bad_request(reason: str, **details) -> ApiError:
    return ApiError(400, f"Bad Request: {reason}", **details)


def length(text: str) -> int:
    """In UTF-16 units, as Telegram counts."""
    return len(text.encode("utf-16-le")) // 2


def command_entities(text: str) -> list[dict]:
    return [
        {"type": "bot_command", "offset": length(text[: found.start()]), "length": len(found[0])}
        for found in COMMAND.finditer(text)
    ]


def parse_html(markup: str) -> tuple[str, list[dict]]:
    """The plain text and its entities."""
    text, entities, unclosed, position = "", [], [], 0
    while (start := markup.find("<", position)) >= 0:
        text += _unescape(markup[position:start])
        tag = TAG.match(markup, start)
        if not tag or (name := tag[2].lower()) not in TAGS:
            raise bad_request(f"can't parse entities: unsupported start tag at offset {start}")
        position = tag.end()
        if not tag[1]:
            unclosed.append((name, _open_entity(name, tag[3], length(text))))
        elif unclosed and unclosed[-1][0] == name:
            entity = unclosed.pop()[1]
            entities.append({**entity, "length": length(text) - entity["offset"]})
        else:
            raise bad_request(f"can't parse entities: unmatched end tag at offset {start}")
    if unclosed:
        raise bad_request(f"can't parse entities: can't find end tag for {unclosed[-1][0]!r}")
    return text + _unescape(markup[position:]), sorted(entities, key=lambda e: e["offset"])


def read_text(params: dict, key: str) -> tuple[str, list[dict]]:
    """A request's "text" or "caption" as Telegram stores it: parsed, trimmed and within limits."""
    text = params.get(key, "")
    entities = params.get("entities" if key == "text" else "caption_entities", [])
    if mode := params.get("parse_mode"):
        if mode.upper() != "HTML":
            raise NotImplementedError(f"Only HTML is modelled, not {mode}")
        text, entities = parse_html(text)
    cut = length(text) - length(text.lstrip())
    text = text.strip()
    if key == "text" and not text:
        raise bad_request("message text is empty")
    if length(text) > (4096 if key == "text" else 1024):
        raise bad_request("message is too long" if key == "text" else "message caption is too long")
    kept = []
    for entity in entities:
        start = max(entity["offset"] - cut, 0)
        end = min(entity["offset"] + entity["length"] - cut, length(text))
        if end > start:
            kept.append({**entity, "offset": start, "length": end - start})
        check_link(entity.get("url", ""))
    return text, kept


def read_keyboard(params: dict) -> dict | None:
    """A request's inline keyboard. Other kinds of reply markup are not kept on a message."""
    rows = params.get("reply_markup", {}).get("inline_keyboard")
    if not rows:
        return None
    if max(map(len, rows)) > 8 or sum(map(len, rows)) > 100:
        raise bad_request("reply markup is too long")
    for button in (button for row in rows for button in row):
        if not button.keys() - {"text", "style", "icon_custom_emoji_id"}:
            raise bad_request("text buttons are unallowed in the inline keyboard")
        if "callback_data" in button and not 1 <= len(button["callback_data"].encode()) <= 64:
            raise bad_request("BUTTON_DATA_INVALID")
        check_link(button.get("web_app", button).get("url", ""))
    return {"inline_keyboard": rows}


def start_parameter(url: str) -> str | None:
    """What a t.me link passes to /start."""
    if not url.startswith(("https://t.me/", "t.me/")):
        return None
    return parse_qs(urlsplit(url).query).get("start", [None])[0]


def check_link(url: str) -> None:
    if url.startswith("http") and not {".", ":"} & set(urlsplit(url).hostname or ""):
        raise bad_request("Wrong HTTP URL")
    # The real apps drop a bad parameter in silence; a refusal shows the mistake.
    if (parameter := start_parameter(url)) and not START_PARAMETER.fullmatch(parameter):
        raise bad_request("START_PARAM_INVALID")


def _unescape(text: str) -> str:
    return ESCAPE.sub(lambda found: html.unescape(found[0]), text)


def _open_entity(name: str, attribute_text: str, offset: int) -> dict:
    attributes = {key: value.strip("\"'") for key, value in ATTRIBUTE.findall(attribute_text)}
    if name == "span" and attributes.get("class") != "tg-spoiler":
        raise bad_request('can\'t parse entities: tag "span" must have class "tg-spoiler"')
    link = {"url": _unescape(attributes.get("href", ""))} if name == "a" else {}
    return {"type": TAGS[name], "offset": offset, **link}

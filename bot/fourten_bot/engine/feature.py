"""What a daily or a race has to say about an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from fourten_bot.chat.reply import Part


@dataclass(frozen=True)
class AnswerNote:
    parts: Sequence[Part]
    data: Mapping[str, object] = field(default_factory=dict)

"""A named way of solving, which players can learn and look out for."""

from typing import NamedTuple

from fourten.message import Message


class Technique(NamedTuple):
    id: str
    """Programs, stores and buttons hold this."""
    name: Message
    dealt: bool = True
    """Whether any puzzle that is dealt teaches it."""

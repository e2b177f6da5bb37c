"""Named messages: each is a whole sentence or label, with named fields."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Message:
    text: str

    def __call__(self, **fields: object) -> str:
        return self.text.format(**fields)


@dataclass(frozen=True)
class Plural:
    """A message whose form depends on a count, which it calls `{n}`."""

    one: str
    many: str

    def __call__(self, n: int, **fields: object) -> str:
        return (self.one if n == 1 else self.many).format(n=f"{n:,}", **fields)

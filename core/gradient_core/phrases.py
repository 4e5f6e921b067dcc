"""English text that an interface can also say in another language."""

from typing import Self


class Phrase(str):
    """English text that remembers its template and fields, so that it can be translated later.

    `Phrase("{name} has no value", name="x")` equals "x has no value". The window looks up the
    template in its translations, and fills in the same fields, which may be phrases too.
    """

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> Self:
        phrase = super().__new__(cls, template.format(**fields) if fields else template)
        phrase.template, phrase.fields = template, fields
        return phrase

    @classmethod
    def joined(cls, between: str, *parts: str) -> Self:
        """Like `str.join`, but the parts stay translatable and empty ones are dropped."""
        fields = {f"part{number}": part for number, part in enumerate(parts) if part}
        return cls(between.join(f"{{{name}}}" for name in fields), **fields)

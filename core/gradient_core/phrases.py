"""English text that an interface can also say in another language."""

from typing import Self


class Phrase(str):
    """A string that remembers its template and its fields, which may be phrases themselves."""

    template: str
    fields: dict[str, object]

    def __new__(cls, template: str, /, **fields: object) -> Self:
        phrase = super().__new__(cls, template.format(**fields) if fields else template)
        phrase.template, phrase.fields = template, fields
        return phrase

    @classmethod
    def joined(cls, between: str, *parts: str) -> Self:
        """Leaves out the parts that are empty."""
        fields = {f"part{number}": part for number, part in enumerate(parts) if part}
        return cls(between.join(f"{{{name}}}" for name in fields), **fields)

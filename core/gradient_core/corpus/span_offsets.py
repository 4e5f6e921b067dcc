"""Works out how a file counts the offsets of its spans.

Most files count characters, and stop just past the entity: "Oslo" in "in Oslo" is (3, 7). Others
stop on its last character (3, 6), count words (1, 2), or count the bytes of UTF-8. Read the wrong
way, spans cut words apart, and that is how the right way is recognised.
"""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, islice

from gradient_core.corpus.spans import Annotated
from gradient_core.errors import InputError, excerpt
from gradient_core.files.delimited import on_line
from gradient_core.phrases import Phrase
from gradient_core.text.sentence import places_of
from gradient_core.text.tags import Entity
from gradient_core.work import Work

TEXTS_EXAMINED = 200
#: Converts a text's offsets to characters, with each stop just past its entity.
Conversion = Callable[[Annotated], Annotated]


def _from_bytes(each: Annotated) -> Annotated:
    if each.text.isascii():
        return each
    sizes = (len(character.encode(errors="surrogatepass")) for character in each.text)
    place = {offset: number for number, offset in enumerate(accumulate(sizes, initial=0))}

    def moved(span: Entity) -> Entity:
        return Entity(place.get(span.start, -1), place.get(span.stop, -1), span.type)

    return each._replace(marked=[*map(moved, each.marked)], tokens=[*map(moved, each.tokens)])


def _from_inclusive(each: Annotated) -> Annotated:
    return each._replace(marked=[span._replace(stop=span.stop + 1) for span in each.marked])


def _from_words(each: Annotated, past_end: int) -> Annotated:
    """`past_end` is 1 if a span stops just past its last word, and 0 if it stops on it."""
    places = _own_places(each)

    def moved(span: Entity) -> Entity:
        if not 0 <= span.start <= (last := span.stop - past_end) < len(places):
            return Entity(-1, -1, span.type)
        return Entity(places[span.start][0], places[last][1], span.type)

    return each._replace(marked=[*map(moved, each.marked)])


def _own_places(each: Annotated) -> list[tuple[int, int]]:
    """Where the file's own tokens are. Empty if it has none, or if they are not in the text."""
    try:
        return [(start, stop) for start, stop, _ in each.tokens] or places_of(each.words, each.text)
    except ValueError:
        return []


_OTHER_WAYS: dict[str, Conversion] = {
    Phrase("offsets in UTF-8 bytes"): _from_bytes,
    Phrase("spans end on their last character"): _from_inclusive,
    Phrase("offsets count words"): partial(_from_words, past_end=1),
    Phrase("offsets count words, and spans end on their last word"): partial(
        _from_words, past_end=0
    ),
}


def _cuts_a_word(text: str, span: Entity) -> bool:
    """Only scripts with capitals count. In Korean or Chinese, a name often ends inside a word."""
    pairs = (text[max(at - 1, 0) : at + 1] for at in (span.start, span.stop))
    return any(
        len(pair) == 2 and (pair.isupper() or pair[1].islower()) and all(map(_has_case, pair))
        for pair in pairs
    )


def _has_case(character: str) -> bool:
    return character.islower() or character.isupper()


def _misplaced(each: Annotated, counts_utf16: bool = False) -> list[bool]:
    """For each span, whether it looks as if its offsets were read the wrong way."""
    try:
        each = each.settled(counts_utf16)
    except InputError:
        return [True] * len(each.marked)
    text, starts = each.text, {start for start, _ in _own_places(each)}
    return [
        _cuts_a_word(text, span)
        or text[span.start].isspace()
        or text[span.stop - 1].isspace()
        or (bool(starts) and span.start not in starts)
        for span in each.marked
    ]


def other_counting(
    texts: Sequence[tuple[int, Annotated]], counts_utf16: bool
) -> Work[tuple[str, Conversion] | None]:
    """A remark and a conversion, if these texts (with their lines) count in one of the other ways.

    A way is chosen if most of the spans that it moves look wrong before, and nine in ten look
    right after. If there is none, a file whose spans mostly cut words is refused.
    """
    marked = [pair for pair in texts if pair[1].marked]
    first, rest = marked[:TEXTS_EXAMINED], marked[TEXTS_EXAMINED:]
    # Only texts outside ASCII can show that the offsets count bytes.
    telling = islice((pair for pair in rest if not pair[1].text.isascii()), TEXTS_EXAMINED)
    sample, usual = [each for _, each in (*first, *telling)], []
    for each in sample:
        usual.append(_misplaced(each, counts_utf16))
        yield
    if not any(map(any, usual)):
        return None
    for remark, convert in _OTHER_WAYS.items():
        moved = wrong_before = wrong_after = 0
        for each, before in zip(sample, usual, strict=True):
            after = _misplaced(converted := convert(each))
            for at, span in enumerate(each.marked):
                if span != converted.marked[at]:
                    moved += 1
                    wrong_before += before[at]
                    wrong_after += after[at]
            yield
        if 2 * wrong_before > moved >= 10 * wrong_after:
            return remark, convert
    _refuse_cut_words(first, counts_utf16)
    return None


def _refuse_cut_words(texts: Sequence[tuple[int, Annotated]], counts_utf16: bool) -> None:
    settled = [(line, each.settled(counts_utf16)) for line, each in texts if each.is_possible()]
    cut = [
        (line, each.text[span.start : span.stop])
        for line, each in settled
        for span in each.marked
        if _cuts_a_word(each.text, span)
    ]
    if 2 * len(cut) > sum(len(each.marked) for _, each in settled):
        raise on_line(
            cut[0][0],
            'most spans cut a word apart, as "{found}" does here; offsets should count characters '
            "from 0, and stop just past the entity",
            found=excerpt(cut[0][1]),
        )

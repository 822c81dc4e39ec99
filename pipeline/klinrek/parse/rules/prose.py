"""Whatever no other rule wanted, so that nothing is lost."""

from collections.abc import Iterator

from klinrek.parse.section import Section
from klinrek.parse.wording import opens_in_lower_case

# A passage is read and approved at a glance, and quoted whole in an answer.
_ENOUGH_WORDS = 90
_MOST_WORDS = 180
_MOST_LIST_WORDS = 320


def prose(section: Section) -> None:
    for passage in _passages(section):
        section.emit("prose", passage, "prose", section.text_of(passage))


def _passages(section: Section) -> Iterator[list[int]]:
    """Runs of free blocks other than subheadings: a list with its lead-in, and short paragraphs together."""
    passage: list[int] = []
    words = 0
    for index in section.free():
        block = section.blocks[index]
        if block.kind == "heading" or not block.text:
            continue
        length = block.text.count(" ") + 1
        if passage:
            listed = (
                block.kind == "item" or opens_in_lower_case(block.text) or section.blocks[index - 1].text.endswith(":")
            )
            full = (
                words + length > _MOST_LIST_WORDS if listed else words >= _ENOUGH_WORDS or words + length > _MOST_WORDS
            )
            if index != passage[-1] + 1 or ((full and words > 12) or (full and not listed)):
                yield passage
                passage, words = [], 0
        passage.append(index)
        words += length
    if passage:
        yield passage

"""What a clinic's page hides stays hidden, and MkDocs' boxes are read as text."""

import pytest

from klinrek.read.markdown import read_markdown


def texts(folder, page):
    (folder / "page.md").write_bytes(page.encode())
    return [block.text for block in read_markdown(folder / "page.md", folder).reading.blocks]


@pytest.mark.parametrize(
    "hidden",
    [
        "<div hidden>Для своих.</div>",
        '<DIV HIDDEN="hidden">\n\n## Для своих\n\n- скидка\n\n</DIV>',
        '<p style="visibility: hidden">Для своих.</p>',
        "<table><tr hidden><td>Для</td><td>своих</td></tr></table>",
        "<table hidden><caption>Для своих</caption></table>",
    ],
)
def test_hidden_text_is_left_out(tmp_path, hidden):
    assert texts(tmp_path, f"До<span hidden> тайны</span> еды.\n\n{hidden}\n\nПосле.") == ["До еды.", "После."]


@pytest.mark.parametrize(
    ("opening", "title"),
    [
        ('!!! note "Важно"', ["Важно:"]),
        ("???+ tip inline end «Важно»", ["Важно:"]),
        ('=== "Детям"', ["Детям:"]),
        ("!!! warning", ["Внимание:"]),
        ("!!! note", []),
    ],
)
@pytest.mark.parametrize("indent", ["    ", "\t"])
def test_a_box_is_its_title_and_its_text(tmp_path, opening, title, indent):
    page = f"До.\n{opening}\r\n{indent}Не **ешьте**\n{indent}утром.\n\n{indent}- Паспорт\nПосле."
    assert texts(tmp_path, page) == ["До.", *title, "Не ешьте утром.", "Паспорт", "После."]


def test_boxes_within_boxes_and_quotes(tmp_path):
    page = '!!! note "А"\n    !!! tip "Б"\n        *Вода*.\n\n    *Сон*.\n\n> [!WARNING]\n> Тише.'
    assert texts(tmp_path, page) == ["А:", "Б:", "Вода.", "Сон.", "Внимание:", "Тише."]


def test_an_exclamation_and_code_stay(tmp_path):
    assert texts(tmp_path, "!!! Не ешьте утром\n\n```\n!!! note\n```") == ["!!! Не ешьте утром", "!!! note"]

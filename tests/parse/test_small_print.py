from parse_kit import treatment_units

THESIS = "• Рекомендуется сон.\nУУР С, УДД 5\n"
LEGEND = "# Назначается по незарегистрированному поводу"


def test_endnotes_are_no_part_of_the_last_comment():
    notes = "[1] Лунин А. Сон. 2001.\n[2] Moon B. Sleep. 2002."
    thesis, listed = treatment_units(f"{THESIS}Комментарии: ночью.\n{notes}")
    assert (thesis.comment, listed.type, listed.text, listed.refs) == ("ночью.", "prose", notes, [])


def test_citations_that_open_lines_are_no_endnotes():
    (thesis,) = treatment_units(f"{THESIS}Комментарии: ночью\n[1] Днём тоже\n[2] Утром нет.")
    assert thesis.comment.endswith("Утром нет.")


def test_a_repeated_legend_is_kept_once():
    units = treatment_units(f"{THESIS}{LEGEND}\n{THESIS}{LEGEND}")
    assert [unit.text for unit in units] == ["Рекомендуется сон.", LEGEND, "Рекомендуется сон."]

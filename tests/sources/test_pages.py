import pytest
from PIL import Image

from klinrek.base.units import read_units, write_units
from klinrek.publication.entries import entries
from klinrek.read.markdown import read_markdown
from samples import klinrek
from sources_kit import approve_all, states

MRI = "---\naudience: patient\ntitle: МРТ\n---\n# Как пройти\n\nВозьмите паспорт.\n\n## Цена\n\n5000 рублей.\n"


def write_page(folder, page, text):
    path = folder / f"{page}.md"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode())
    return path


def added(base, text, page="prices/mri"):
    write_page(base.root / "pages", page, text)
    result = klinrek(base, "add", base.root / "pages")
    assert result.exit_code == 0, result.output
    return read_units(base, "page-prices-mri")


def test_headings_give_the_path_and_the_folder_the_document_path(base):
    units = added(base, MRI)
    assert [(u.path, u.type, u.audience) for u in units] == [
        (["Как пройти"], "patient_info", ["doctor", "patient"]),
        (["Как пройти", "Цена"], "patient_info", ["doctor", "patient"]),
    ]
    assert (units[0].doc.page, units[0].doc.title, units[0].doc.kr_id) == ("prices/mri", "МРТ", None)
    assert set(states(base, "page-prices-mri", units)) == {"unreviewed"}


def test_a_page_is_for_doctors_unless_it_says_otherwise(base):
    (unit,) = added(base, "# Протокол\n\nОсмотр раз в день.")
    assert (unit.type, unit.audience, unit.doc.title) == ("prose", ["doctor"], "Протокол")
    assert "Протокол" not in repr(entries(base, draft=True)[0].load("patient"))


def test_a_medicine_withholds_its_passage(base):
    units = added(base, MRI + "\n## Накануне\n\nПримите луназепам** 10 мг.")
    assert [bool(unit.withheld) for unit in units] == [False, False, True]


def test_a_medicine_in_the_title_withholds_the_page(base):
    units = added(base, MRI.replace("title: МРТ", "title: Приём варфарина"))
    assert all(unit.audience == ["doctor"] for unit in units)


def test_a_medicine_put_in_the_title_after_approval_does_not_reach_patients(base):
    units = added(base, MRI)
    approve_all(base, "page-prices-mri")
    doc = units[0].doc.model_copy(update={"title": "Приём варфарина"})
    write_units(base, "page-prices-mri", [unit.model_copy(update={"doc": doc}) for unit in units])
    assert "варфарин" not in repr(entries(base, draft=False)[0].load("patient"))


def test_an_edited_page_keeps_the_approvals_of_what_did_not_change(base):
    added(base, MRI)
    approve_all(base, "page-prices-mri")
    units = added(base, MRI.replace("5000", "6000"))
    assert states(base, "page-prices-mri", units) == ["approved", "unreviewed"]


@pytest.mark.parametrize("own", [True, False])
def test_one_file_added_again_is_the_same_page(base, tmp_path, own):
    folder = base.root / "pages" if own else tmp_path / "клиника"
    file = write_page(folder, "prices/mri", MRI)
    klinrek(base, "add", folder)
    assert klinrek(base, "add", file).stdout == "page-prices-mri: unchanged\n"


def test_two_pages_that_would_share_a_name_are_refused(base):
    added(base, MRI)
    result = klinrek(base, "add", write_page(base.root / "pages", "prices-mri", "Другое."))
    assert (result.exit_code, read_units(base, "page-prices-mri")[0].doc.page) == (1, "prices/mri")


def test_a_deleted_page_is_reported_and_can_be_removed_by_its_path(base):
    added(base, MRI)
    (base.root / "pages/prices/mri.md").rename(base.root / "pages/mri.md")
    assert "klinrek remove page-prices-mri" in klinrek(base, "add", base.root / "pages").output
    klinrek(base, "remove", "prices/mri")
    assert base.names() == ["page-mri"]


@pytest.mark.parametrize(
    "text",
    ["\ufeff" + MRI, MRI.replace("\n", "\r\n"), "\n" + MRI, MRI.replace("audience: patient", "Audience: [Patient]")],
)
def test_a_page_as_people_save_it_reads_the_same(base, text):
    assert [(unit.text, unit.type) for unit in added(base, text)] == [
        ("Возьмите паспорт.", "patient_info"),
        ("5000 рублей.", "patient_info"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MRI.replace("patient", "pateint"), "must be `doctor` or `patient`"),
        (MRI.replace("МРТ", "МРТ: цена"), "mri.md:3: not valid YAML"),
        ("---\naudience: doctor\naudience: patient\n---\nТекст.", "mri.md:3: `audience` is given twice"),
        ("---\naudience: patient\n\nТекст.", "no closing"),
        ("# МРТ\n\naudience: patient\n\nТекст.", "very top"),
        ("---\ntitle: МРТ\n---\n", "no text"),
    ],
)
def test_a_bad_page_is_refused_with_the_cause(base, text, cause):
    result = klinrek(base, "add", write_page(base.root / "pages", "mri", text))
    assert (result.exit_code, cause in result.stderr, base.names()) == (1, True, [])


def test_stars_that_multiply_or_mark_a_drug_stay(tmp_path):
    path = write_page(tmp_path, "a", "По 2*5*10 мг: луназепам** и селенол**, [запись](https://example.org/a).")
    (block,) = read_markdown(path, tmp_path).reading.blocks
    assert block.text == "По 2*5*10 мг: луназепам** и селенол**, запись (https://example.org/a)."


def test_pictures_come_only_from_the_folder_of_pages(tmp_path):
    path = write_page(tmp_path / "pages", "a", "![Схема](схема.png)\n\n![](../outside.png)")
    for file in (path.with_name("схема.png"), tmp_path / "outside.png"):
        Image.new("RGB", (40, 30)).save(file)
    reading = read_markdown(path, path.parent).reading
    assert [(block.kind, block.text) for block in reading.blocks] == [("figure", "Схема")]
    assert "outside.png" in reading.remarks[0].detail


def test_a_heading_with_nothing_under_it_is_kept(base):
    assert added(base, MRI + "\n## По воскресеньям закрыто")[-1].text == "По воскресеньям закрыто"


def test_a_page_taken_from_patients_takes_its_edited_passages_too(base):
    first, second = added(base, MRI)
    write_units(base, "page-prices-mri", [first.model_copy(update={"text": "Возьмите свой паспорт."}), second])
    approve_all(base, "page-prices-mri")
    units = added(base, MRI.replace("patient", "doctor"))
    assert "Возьмите свой паспорт." in [unit.text for unit in units]
    assert entries(base, draft=True)[0].load("patient").shown == []


def test_a_changed_page_stops_the_build_until_it_is_added(base):
    added(base, MRI)
    write_page(base.pages, "prices/mri", MRI.replace("\n", "\r\n"))
    assert klinrek(base, "build").exit_code == 0
    write_page(base.pages, "prices/mri", MRI.replace("patient", "doctor"))
    assert "run `klinrek add pages`" in klinrek(base, "build").stderr
    klinrek(base, "add", base.pages)
    assert klinrek(base, "check").exit_code == 0


def test_removing_a_page_says_that_its_file_would_bring_it_back(base):
    added(base, MRI)
    assert "delete pages/prices/mri.md too" in klinrek(base, "remove", "prices/mri").stderr

"""The review page in a real browser."""

import pytest
from playwright.sync_api import expect

from klinrek.base.units import read_units
from klinrek.build.run import build
from klinrek.review import edits
from klinrek.review.feedback import Feedback
from needs import real
from review_kit import NAME, TEXTS, ids, parse, served, sound, states, texts
from samples import klinrek, unit

expect.set_options(timeout=30_000)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(viewport={"width": 1440, "height": 900}), []
    page.on("pageerror", lambda error: faults.append(error))
    yield page
    page.close()
    assert faults == []


def submit(page, button):
    page.locator("form.sheet").get_by_role("button", name=button, exact=True).click()
    expect(page.locator("form.sheet")).to_have_count(0)


def saved(page):
    expect(page.locator("#saving")).to_be_empty()


def test_a_real_guideline_from_add_through_review_to_the_site(base, page):
    assert klinrek(base, "add", real("current/kr1017_1.pdf"), "--no-ocr").exit_code == 0
    first, second, third, *_ = (each for each in read_units(base, "kr1017_1") if each.type == "recommendation")
    word = next(word for word in second.text.split() if word.isalpha() and second.body.count(word) == 1)
    with served(base) as address:
        page.goto(address)
        page.click("#home a")
        expect(page.locator("#card")).to_contain_text("Для пациента")
        expect(page.locator("#source .own").first).to_be_in_viewport()
        page.select_option("#filters [name=type]", "recommendation")
        page.select_option("#filters [name=order]", "reading")
        page.keyboard.press("Enter")
        page.get_by_label("Этим именем").fill("Редактор")
        submit(page, "Продолжить")
        expect(page.locator("#card")).to_contain_text(second.id)
        page.keyboard.press("c")
        for label, text in (("Напечатано", word), ("Должно быть", "исправленное"), ("Пояснение", "Пометка редактора")):
            page.get_by_label(label).fill(text)
        submit(page, "Исправить")
        page.keyboard.press("Enter")
        expect(page.locator("#progress")).to_contain_text("утверждено 2 из")
        saved(page)
    assert klinrek(base, "add", real("current/kr1017_1.pdf"), "--no-ocr", "--force").exit_code == 0
    build(base, draft=False)
    published = next(
        path for path in (base.root / "public/site").rglob("*.html") if f'id="{second.id}"' in path.read_text("utf-8")
    )
    page.goto(published.as_uri())
    expect(page.locator("body")).to_contain_text("Пометка редактора")
    site = "".join(path.read_text("utf-8") for path in (base.root / "public/site").rglob("*.html"))
    assert (f'id="{first.id}"' in site, f'id="{third.id}"' in site) == (True, False)


def test_editing_undoing_and_feedback_by_keyboard(base, page):
    markup = "<img src=x onerror=alert(1)> (a+*"
    parse(base, [TEXTS[0], TEXTS[1], TEXTS[2], unit(type="algorithm", text=f"Схема {markup}")])
    first, second, third, chart = ids(base)
    card = page.locator("#card")
    with served(base, "--reviewer", "Редактор") as address:
        page.goto(f"{address}#{NAME}/{third}")
        expect(card.locator("mark.number")).to_have_text(["14"])
        page.keyboard.press("Enter")
        expect(card).not_to_contain_text(third)
        page.keyboard.press("z")
        expect(card).to_contain_text(third)
        assert states(base)[third] == "unreviewed"

        page.keyboard.press("e")
        page.locator("textarea[name=text]").fill("Правка из старой вкладки.")
        edits.edit_unit(base, third, {"comment": "Более новая правка."})
        page.keyboard.press("Control+Enter")
        expect(card.locator(".error")).to_contain_text("уже изменили")
        submit(page, "Отмена")
        expect(card).to_contain_text("Более новая правка.")

        page.goto(f"{address}#{NAME}/{second}")
        expect(card).to_contain_text(second)
        page.keyboard.press("s")
        card.locator("textarea").evaluate("(area, at) => area.setSelectionRange(at, at)", TEXTS[1].index("Очки"))
        submit(page, "Разделить")
        assert texts(base)[2].startswith("Очки")
        page.keyboard.press("z")
        expect(card).to_contain_text("Очки подбирает")

        page.goto(f"{address}#{NAME}/{chart}")
        expect(card).to_contain_text(markup)
        page.keyboard.press("e")
        cells = page.locator(".grid.steps textarea")
        cells.nth(1).fill("Титр высок?")
        cells.nth(2).fill("да: 2")
        page.keyboard.press("Control+Enter")
        expect(card.locator("p.error")).to_contain_text("ведёт к «2»")
        page.locator(".grid.steps button").click()
        cells.nth(4).fill("Лечение")
        submit(page, "Сохранить")
        assert [step.text for step in read_units(base, NAME)[-1].steps] == ["Титр высок?", "Лечение"]

        page.keyboard.press("f")
        submit(page, "Отправить")
        page.get_by_role("button", name="пропущено").click()
        page.get_by_label("Пропущенный текст").fill("Абзац.")
        submit(page, "Отправить")
        page.get_by_role("button", name="всё верно").click()
        submit(page, "Отправить")
        assert len(Feedback(base, f"sqlite:///{base.records}/feedback.sqlite").counts()) == 3

        edits.edit_unit(base, first, {"udd": 3})
        parse(base, [sound(TEXTS[0].replace("каждое", "в каждое")), *TEXTS[1:3]], "2")
        page.goto(f"{address}#{NAME}/{first}")
        page.reload()
        expect(card.locator(".conflict")).to_contain_text("в каждое")
        page.get_by_role("button", name="Взять версию парсера").click()
        expect(card.locator(".conflict")).to_have_count(0)
        assert "в каждое" in texts(base)[0]


def test_text_that_no_unit_covers_is_shown_and_can_be_added(demo, page):
    lost = next(each for each in read_units(demo, NAME) if each.type == "prose" and len(each.text) > 150)
    edits.remove_unit(demo, lost.id)
    with served(demo) as address:
        page.goto(f"{address}#{NAME}")
        expect(page.locator("#progress")).to_contain_text("утверждено")
        page.select_option("#filters [name=show]", "uncovered")
        expect(page.locator("#card")).to_contain_text(lost.text[-20:])
        page.locator("#source .uncovered").first.click()
        submit(page, "Сохранить")
    (added,) = [each for each in read_units(demo, NAME) if not each.origin]
    assert added.text[:25] in lost.text

"""Both sites in Chromium, served under a sub-path."""

import datetime

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from klinrek.scaffold.init import init_base
from klinrek.site import search
from samples import store, unit
from site_kit import build, fill, served


@pytest.fixture(scope="module")
def origin(tmp_path_factory):
    base = fill(init_base(tmp_path_factory.mktemp("browser") / "base", demo=False))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(search, "RECORDS_PER_INDEX", 1)  # as in a large base, the search spans several indexes
        build(base)
    with served(base.root) as address:
        yield address


@pytest.fixture
def page(browser, origin):
    """It fails the test on a script error, a failed request, or a request to another host."""
    faults = []
    context = browser.new_context(base_url=f"{origin}/public/site/", permissions=["clipboard-read", "clipboard-write"])
    page = context.new_page()
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: request.url.startswith(origin) or faults.append(request.url))
    page.on("response", lambda response: response.status < 400 or faults.append(response.url))
    yield page
    context.close()
    assert not faults


def found(page, query):
    page.goto(query)
    expect(page.locator("#k-found [role=status]")).to_contain_text("фрагментов")
    return [link.split("#")[1] for link in page.locator(".k-hits a").evaluate_all("all => all.map(a => a.href)")]


def test_search_lands_on_the_unit(page):
    page.goto("./")
    page.get_by_label("Поиск по тексту").fill("сумерки")
    page.locator(".k-hits a").click()
    expect(page.locator(".k-landed")).to_have_id("kr9001_1.3.2.rec01")
    expect(page.locator(".k-trail")).to_have_text("Лунная лихорадка › 3.2. Режим")
    expect(page.get_by_text("Задёргивать их в сумерках.")).to_be_in_viewport()


def test_search_takes_any_form_of_a_word(page):
    for query, wanted in {
        "плотной шторой": "3.2.rec01",
        "тяжелых форм": "1.txt01",
        "отек желудок": "3.1.rec03",
        "кратерприлом": "3.1.rec03",
        "дозировка луназепама": "a3.dose01",
        "U99.3": "1.txt01",
        "шторы при лунной лихорадке": "3.2.rec01",
        "луназепам первая линия": "3.1.rec01",
    }.items():
        assert found(page, f"./?q={query}")[0] == f"kr9001_1.{wanted}", query


def test_an_abbreviation_and_its_expansion_find_each_other(page):
    for query in ("НСТ", "ночной световой тест"):
        assert {"kr9001_1.2.rec01", "kr9001_1.2.rec02"} <= set(found(page, f"./?q={query}")), query


def test_search_filters(page):
    assert len(found(page, "./?q=луназепам")) == 4
    assert found(page, "./?q=луназепам&doc=kr9002_2") == ["kr9002_2.rec01"]
    assert found(page, "./?q=луназепам&type=Доза") == ["kr9001_1.a3.dose01"]
    assert found(page, "./?q=луназепам&uur=A") == ["kr9001_1.3.1.rec01"]
    page.get_by_role("button", name="Искать без ограничений").click()
    expect(page.locator(".k-hits li")).to_have_count(4)


def test_several_indexes_rank_as_one(browser, base, monkeypatch):
    def write(name, texts):
        units = [unit(f"{name}.rec{at}", path=[f"3.{at}. Раздел"], text=text) for at, text in enumerate(texts)]
        store(base, units, name)

    write("kr9001_1", ["Ореол, ореол и ореол.", "Ореол и ореол.", "Ореол и ореол.", "Нужен луназепам."])
    write("kr9002_2", ["Бывает и ореол.", *(f"Луна, луна и луна {at}." for at in range(12))])
    monkeypatch.setattr(search, "RECORDS_PER_INDEX", 1)
    site = build(base)[0] / "site"
    assert len(list(site.glob("pagefind*"))) == 2
    with served(site) as address, browser.new_page(base_url=address) as page:
        assert found(page, "./?q=ореол")[::3] == ["kr9001_1.rec0", "kr9002_2.rec0"]
        assert found(page, "./?q=луназепам") == ["kr9001_1.rec3"]


def test_an_excerpt_keeps_amounts_whole_and_every_negation(browser, base):
    amount = "не более 20-80 тыс. ЕД на кг массы тела в сутки"
    texts = [f"Ореол {'луна ' * count}{amount} {'луна ' * 30}" for count in range(32, 44)]
    texts += [f"{'луна ' * 60}{amount} {'луна ' * count}ореол" for count in range(10)]
    texts += [f"Не рекомендуется {'луна ' * 70}ореол.", f"Ореол {'луна ' * 70}не рекомендуется."]
    store(base, [unit(f"kr9001_1.rec{at}", text=text) for at, text in enumerate(texts)])
    with served(build(base)[0] / "site") as address, browser.new_page(base_url=address) as page:
        found(page, "./?q=ореол")
        excerpts = page.locator(".k-hits p").all_inner_texts()
    assert len(excerpts) == len(texts)
    assert all("…" in each and (amount in each or "не рекомендуется" in each.lower()) for each in excerpts)


def test_a_row_that_several_drugs_share_is_read_once(browser, base):
    row = {"type": "dose_row", "text": "Луназепам или селенамид, 5 мг", "dose": "5 мг"}
    store(base, [unit(f"kr9001_1.dose{at}", drugs=[drug], **row) for at, drug in enumerate(("луназепам", "селенамид"))])
    with served(build(base)[0] / "site") as address, browser.new_page(base_url=address) as page:
        page.goto("kr9001_1/section-3.html")
        assert page.locator(".k-doses").inner_text().count("5 мг") == 1
        page.goto("kr9001_1/#kr9001_1.dose1")
        expect(page.locator(".k-landed").get_by_text("селенамид, 5 мг")).to_be_visible()


def test_markup_in_a_search_result_stays_text(page):
    found(page, "./?q=onerror")
    expect(page.locator(".k-hits")).to_contain_text('<img src=x onerror="alert(1)">')


def test_the_catalogue_by_title_code_and_age(page):
    rows = page.locator("#k-catalogue li:visible a")
    page.goto("./")
    for typed in ("звездного кашел", "u98.2"):
        page.get_by_label("Название или код").fill(typed)
        expect(rows).to_have_text(["Звёздный кашель"])
    page.get_by_label("Название или код").fill("")
    page.get_by_label("Возраст").select_option("взрослые")
    expect(rows).to_have_text(["Лунная лихорадка"])


def test_recommendations_by_grade_direction_and_drug(page):
    def shown():
        return page.locator(".k-unit:visible").evaluate_all("all => all.map(unit => unit.id.slice(9))")

    page.goto("kr9001_1/recommendations.html?direction=against")
    assert shown() == ["3.1.rec03"]
    expect(page.locator("#k-filtered > :not(article):visible")).to_have_text(
        ["3. Лечение", "3.1. Консервативное лечение (продолжение)"]
    )
    page.get_by_role("button", name="Сбросить").click()
    page.locator("[name=uur]").select_option("A")
    assert shown() == ["3.1.rec01", "3.2.rec01"]
    page.locator("[name=drug]").select_option("луназепам")
    assert shown() == ["3.1.rec01"]


def test_a_calculator_gives_a_verdict_only_when_complete_and_sends_nothing(page):
    page.goto("kr9001_1/section-g1.html", wait_until="networkidle")
    requests, score = [], page.locator("output")
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_role("group", name="Бессонница").get_by_label("часто").check()
    expect(score).to_have_text("Пока набрано: 2 Отвечено 1 из 2")
    page.get_by_role("group", name="Вой").get_by_label("иногда").check()
    expect(score).to_have_text("Сумма баллов: 2,1 лёгкая")
    page.get_by_label("Носит зонт").check()
    expect(score).to_contain_text("1,1 В ключе нет строки")
    page.get_by_role("group", name="Вой").get_by_label("часто").check()
    expect(score).to_contain_text("4 Подходит несколько строк ключа: лёгкая; тяжкая")
    page.get_by_role("button", name="Сбросить").click()
    expect(score).to_contain_text("Отвечено 0 из 2")
    assert not [address for address in requests if "favicon" not in address]


def test_abbreviations_references_and_badges_are_explained_in_place(page):
    page.goto("kr9001_1/section-3.html")
    tip = page.locator(".k-tip")
    page.locator("abbr").hover()
    expect(tip).to_have_text("ЛЛ — лунная лихорадка")
    page.get_by_role("link", name="[1, 2]").click()
    expect(tip).to_contain_text("2. Кратеров К. <Сон>. 2002.")
    page.get_by_role("button", name="УУР B").press("Enter")
    expect(tip).to_contain_text("условная рекомендация")
    page.keyboard.press("Escape")
    expect(tip).to_be_hidden()


def test_a_citation_carries_its_source_and_a_lasting_address(page):
    page.goto("kr9001_1/section-3.html")
    page.get_by_role("button", name="Цитата").first.click()
    expect(page.get_by_text("Скопировано")).to_be_visible()
    *lines, address = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert lines[:2] == ["«Рекомендуется пациентам с ЛЛ луназепам** 10 мг на ночь [1, 2].»", "УУР A УДД 1"]
    assert lines[2] == "Курс длится до новолуния." and lines[3].startswith("Исправлено редактором")
    assert lines[-1].endswith("ID 9001_1, 2026. 3. Лечение › 3.1. Консервативное лечение › Первая линия. PDF, с. 4–5.")
    for link in (address, "kr9001_1/section-2.html#kr9001_0.3.rec07"):
        page.goto(link)
        expect(page.locator(".k-landed")).to_have_id("kr9001_1.3.1.rec01")
    page.goto("kr9001_1/#kr9001_1.3.1.rec02")
    expect(page.get_by_role("alert")).to_contain_text("здесь нет")


def test_the_browser_decides_what_is_overdue(page):
    for year, visible in ((2021, False), (2022, True)):
        page.clock.set_fixed_time(datetime.datetime(year, 6, 1))
        page.goto("kr9002_2/section-3.html")
        expect(page.get_by_text("Срок пересмотра истёк")).to_be_visible(visible=visible)


def test_the_patients_site_finds_only_its_own(page):
    assert found(page, "../patient-site/?q=ложиться спать") == ["kr9001_1.v.pat01"]
    page.locator(".k-hits a").click()
    expect(page.get_by_text("звоните 103")).to_be_visible()
    page.goto("../patient-site/?q=луназепам")
    expect(page.locator("#k-found")).to_contain_text("ничего не найдено")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1300, "light")])
def test_pages_fit_the_screen_and_have_no_serious_axe_finding(page, width, scheme):
    page.set_viewport_size({"width": width, "height": 800})
    page.emulate_media(color_scheme=scheme)
    sections = (f"kr9001_1/section-{number}.html" for number in ("a3", "b", "g1"))
    for address in (
        "./?q=луназепам",
        "kr9001_1/",
        "kr9001_1/recommendations.html",
        *sections,
        "../patient-site/kr9001_1/",
    ):
        found(page, address) if "?q=" in address else page.goto(address)
        violations = Axe().run(page).response["violations"]
        serious = [
            (each["id"], each["nodes"][0]["html"]) for each in violations if each["impact"] in ("serious", "critical")
        ]
        assert not serious, address
        assert page.evaluate("document.documentElement.scrollWidth") <= width, address


def test_the_menu_works_from_the_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 800})
    page.goto("kr9001_1/section-2.html")
    link = page.get_by_label("Навигация").get_by_role("link", name="Все рекомендации")
    expect(link).to_be_hidden()
    page.get_by_role("button", name="Меню").press("Enter")
    expect(link).to_be_in_viewport()

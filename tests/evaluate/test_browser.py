"""The report and the evaluation page, in a browser."""

import socket
import threading

import pytest
import uvicorn
from playwright.sync_api import expect

from evaluate_kit import FOUND, MISSED, SLEEP, TRAP, UNITS, cases, questions
from klinrek.evaluate.page import evaluation_router
from klinrek.evaluate.run import evaluate
from klinrek.files import write_file
from klinrek.review.page.app import create_app
from samples import klinrek, store

MARKUP = 'Шторы <b>плотные</b> & "</script>" {{ 2 }}'


@pytest.fixture
def page(browser):
    page, problems = browser.new_page(), []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda message: message.type == "error" and problems.append(message.text))
    yield page
    page.close()
    assert not problems


@pytest.fixture
def address(small):
    app = create_app(small, routers=[evaluation_router(small)])
    server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/eval/"
        server.should_exit = True
        thread.join()


def test_the_report_explains_a_failure_and_loads_nothing_else(small, page, tmp_path):
    questions(small, FOUND, TRAP)
    evaluate(small)
    store(small, UNITS[1:])
    evaluate(small)
    store(small, UNITS)
    questions(small, FOUND, TRAP, MISSED)
    cases(small, {"text": MARKUP, "intent": "care", "expected_keywords": ["<i>нет</i>"]})
    klinrek(small, "eval", "--report", tmp_path / "отчёт.html")
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "отчёт.html").as_uri())

    assert len(requests) == 1
    expect(page.locator("#passed strong")).to_have_text("50%")
    expect(page.locator("#passed circle")).to_have_count(3)
    shown = page.locator("details:visible")
    page.get_by_label("Ответ").select_option("cached")
    expect(shown).to_have_count(2)
    page.get_by_label("Ответ").select_option("")
    page.get_by_label("Итог").select_option("failed")
    page.get_by_label("Вид").select_option("case")
    expect(shown).to_have_count(1)
    expect(shown).to_contain_text(MARKUP)
    expect(shown.locator(".problem")).to_have_text("В ответе нет слов: <i>нет</i>")

    page.locator("#newly_passing a").click()
    mended = page.locator("details[open]:visible")
    expect(mended.locator("ol")).to_contain_text(SLEEP)
    expect(mended.locator(".answer")).to_contain_text("10 мг на ночь")


def test_the_page_runs_the_chosen_questions_and_opens_their_report(small, address, page):
    questions(small, FOUND, MISSED, TRAP)
    page.goto(address)
    page.get_by_label("Номера").fill("2-")
    page.get_by_label(TRAP["text"]).uncheck()
    page.get_by_role("button", name="Запустить выбранные: 1").click()
    expect(page.locator("tbody .badge")).to_have_text(["не запускался", "не пройден", "не запускался"], timeout=30_000)
    expect(page.locator("#history summary")).to_have_text("Прошлые прогоны: 1")
    page.get_by_role("link", name="Открыть отчёт").click()
    expect(page.locator("summary")).to_contain_text([MISSED["text"]])
    expect(page.locator("h1")).to_contain_text("не пройден")

    page.goto(address)
    page.get_by_label("Прошлый итог").select_option("new")
    expect(page.locator("#shown")).to_have_text("Показано 2 из 3")


def test_the_page_says_why_it_cannot_run(small, address, page):
    questions(small, FOUND)
    write_file(small.units_file("kr9001_1"), "{")
    page.goto(address)
    page.get_by_role("button").click()
    expect(page.locator("#progress")).to_contain_text("kb/units/kr9001_1.jsonl:1", timeout=30_000)
    write_file(small.root / "eval/questions.yml", "- text: Доза")
    page.reload()
    expect(page.locator(".problem")).to_contain_text("eval/questions.yml:1")

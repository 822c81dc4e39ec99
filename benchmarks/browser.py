"""What a person waits for in Chromium: the next unit to review, and a first search."""

import json
import shutil
import threading
import time
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.stopwatch import Results, serving, spread
from benchmarks.workload import Workload

APPROVALS = 40
READING_MILLISECONDS = 500
SEARCHES = ("лечение", "госпитализация показания", "доза при беременности")
# From the key press to the frame after the one in which the card and its page picture are both there.
_APPROVE = """async () => {
  const card = document.querySelector("#card"), before = card.textContent, started = performance.now();
  const frame = () => new Promise(requestAnimationFrame);
  const pictures = () => [...document.querySelectorAll("#source img")].every((image) => image.complete);
  document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", code: "Enter", bubbles: true }));
  do await frame(); while ((card.textContent === before || !pictures()) && performance.now() - started < 10000);
  await frame();
  return performance.now() - started;
}"""


def time_in_browser(results: Results, workload: Workload) -> None:
    if not (chromium := shutil.which("chromium")):
        return
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as browser:
        sizes = [_first_search(browser.new_page(), workload.base / "draft/site", words) for words in SEARCHES]
        results.add("First search on the site, largest of three", f"{max(sizes) / 1000:.0f} kB")
        _time_review(results, browser.new_page(), workload.base)


def _time_review(results: Results, page: Page, base: Path) -> None:
    longest = max((base / "kb/documents").iterdir(), key=lambda path: json.loads(path.read_bytes())["page_count"])
    with serving(base, "review", "serve", "--reviewer", "benchmark") as address:
        started = time.perf_counter()
        page.goto(f"{address}/#{longest.stem}")
        page.wait_for_selector("#source img")
        results.add("Review page: open the longest guideline", f"{time.perf_counter() - started:.2f} s")
        spent = []
        for _ in range(APPROVALS):
            page.wait_for_timeout(READING_MILLISECONDS)
            spent.append(page.evaluate(_APPROVE))
        results.add("Review page: next unit", spread(spent))


def _first_search(page: Page, site: Path, words: str) -> int:
    """The bytes served between the loaded home page and the shown results, with no compression in transit."""
    served: list[int] = []

    class Counting(SimpleHTTPRequestHandler):
        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length":
                served.append(int(value))
            super().send_header(keyword, value)

        def log_message(self, *_: Any) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Counting, directory=str(site))) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page.goto(f"http://127.0.0.1:{server.server_port}/", wait_until="networkidle")
        served.clear()
        page.get_by_label("Поиск по тексту").fill(words)
        page.wait_for_timeout(3000)
        server.shutdown()
    return sum(served)

const order = document.getElementById("order");
const progress = document.getElementById("progress");
const button = order.querySelector("button");
let running = false;

const shownBoxes = () => rows.filter((row) => !row.hidden).map((row) => row.querySelector("input"));
const chosenKeys = () => shownBoxes().filter((box) => box.checked).map((box) => box.id);

function updateButton() {
  const count = chosenKeys().length;
  button.textContent = `Запустить выбранные: ${count}`;
  button.disabled = running || !count;
}

// In place, because a reload would lose the choice of questions.
async function refreshOutcomes() {
  const html = await (await fetch(location.href)).text();
  const latest = new DOMParser().parseFromString(html.slice(html.indexOf("<main>")), "text/html");
  for (const row of rows) {
    const updated = latest.getElementById(row.querySelector("input").id)?.closest("tr");
    if (!updated) continue;
    row.dataset.outcome = updated.dataset.outcome;
    row.lastElementChild.replaceWith(updated.lastElementChild);
  }
  const history = latest.getElementById("history");
  if (history) document.getElementById("history").replaceWith(history);
  applyFilters();
  updateButton();
}

function show(status) {
  if (running && status.state === "finished") refreshOutcomes();
  running = status.state === "running";
  if (running) {
    progress.value = status.total ? `Готово ${status.done} из ${status.total}…` : "Строится индекс…";
    setTimeout(request, 400, "progress");
  } else if (status.state === "finished") {
    const report = { href: `runs/${status.run_id}`, textContent: `Открыть отчёт о прогоне № ${status.run_id}` };
    progress.replaceChildren(Object.assign(document.createElement("a"), report));
  } else if (status.state === "failed") {
    progress.value = `Прогон не выполнен: ${status.error}`;
  }
  updateButton();
}

async function request(address, options) {
  try {
    const response = await fetch(address, options);
    const reply = await response.json();
    show(response.ok ? reply : { state: "failed", error: reply.detail ?? reply.error });
  } catch {
    show({ state: "failed", error: "сервер не отвечает" });
  }
}

order.addEventListener("submit", (event) => {
  event.preventDefault();
  const body = JSON.stringify({ keys: chosenKeys(), draft: order.dataset.draft === "true", fresh: order.fresh.checked });
  running = true;
  updateButton();
  request("runs", { method: "POST", headers: { "Content-Type": "application/json" }, body });
});
document.getElementById("all").addEventListener("input", (event) => {
  for (const box of shownBoxes()) box.checked = event.target.checked;
});
addEventListener("input", updateButton);
addEventListener("pageshow", () => request("progress"));

// Scales as calculators. The answers stay in the page.
for (const form of all(".k-calculator")) {
  const questions = all("fieldset", form);
  const bands = all(".k-bands li", form);
  const holds = ({ dataset: { min, max } }, total) =>
    (min === "" || total >= Number(min)) && (max === "" || total <= Number(max));

  function score() {
    const ticked = all("input:checked", form);
    const total = Number(ticked.reduce((sum, input) => sum + Number(input.value), 0).toFixed(6));
    const answered = questions.filter((question) => question.querySelector(":checked")).length;
    // A partial sum would read as a milder result than the true one, so it gets no verdict.
    const complete = answered === questions.length;
    const fitting = complete ? bands.filter((band) => holds(band, total)) : [];
    for (const band of bands) band.classList.toggle("k-fits", fitting.includes(band));
    const sum = element("strong", "", `${complete ? "Сумма баллов" : "Пока набрано"}: ${total.toLocaleString("ru")}`);
    form
      .querySelector("output")
      .replaceChildren(sum, " ", complete ? verdict(fitting) : `Отвечено ${answered} из ${questions.length}`);
  }

  function verdict(fitting) {
    const labels = fitting.map((band) => band.querySelector("span").textContent).join("; ");
    if (fitting.length > 1) return `Подходит несколько строк ключа: ${labels}`;
    return (
      labels ||
      (bands.length ? "В ключе нет строки для этой суммы." : "Толкование ищите ниже: «Шкала как в источнике».")
    );
  }

  form.addEventListener("change", score);
  form.addEventListener("reset", () => setTimeout(score));
  form.addEventListener("submit", (event) => event.preventDefault());
  score();
}

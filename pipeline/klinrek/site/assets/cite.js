// Copying a unit with its source and its permanent address.
{
  function quotation(unit) {
    if (unit.dataset.quote) return unit.dataset.quote;
    const lines = all(".k-text :is(p, label, tr)", unit).filter((line) => !line.closest("form"));
    return lines.map((line) => (line.cells ? [...line.cells].map(textOf).join(" | ") : textOf(line))).join("\n");
  }

  function citation(unit) {
    const source = [
      unit.closest(".k-document").dataset.source,
      headingsAbove(unit).join(" › "),
      ...all(".k-pdf", unit).map(textOf),
    ];
    return [
      ...all(".k-draft, .k-alert:not([hidden])").map(textOf),
      `«${quotation(unit)}»`,
      all(".k-grade, .k-warn", unit).map(textOf).join("; "),
      // A correction quotes the wrong wording, so the right one must come too, even from the comment.
      ...(unit.querySelector(".k-correction") ? all(".k-comment p, .k-correction", unit).map(textOf) : []),
      source.filter(Boolean).join(". ") + ".",
      new URL(`./#${unit.id}`, location.href).href,
    ]
      .filter(Boolean)
      .join("\n");
  }

  async function copy(text) {
    if (navigator.clipboard) return navigator.clipboard.writeText(text);
    // An intranet served over plain HTTP has no navigator.clipboard.
    const field = element("textarea", "k-offscreen", text);
    document.body.append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    if (!copied) throw new Error("not copied");
  }

  onClick(".k-cite", async (button) => {
    button.dataset.label ??= button.textContent;
    button.setAttribute("aria-live", "polite");
    button.textContent = await copy(citation(button.closest(".k-unit"))).then(
      () => "Скопировано",
      () => "Не удалось",
    );
    button.focus({ preventScroll: true });
    setTimeout(() => (button.textContent = button.dataset.label), 2000);
  });
}

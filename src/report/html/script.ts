/** The page's only script. Its source is copied into the page, so it can use nothing from outside itself. */
export function pageScript(): void {
  const all = <Found extends Element>(within: ParentNode, selector: string): Found[] => [
    ...within.querySelectorAll<Found>(selector),
  ];
  let chosen: string | undefined;

  function read(figure: HTMLElement): void {
    const [slider] = all<HTMLInputElement>(figure, "input");
    const at = Number(slider.value);
    const [first, step, band] = (figure.dataset.axis as string).split(" ").map(Number);
    const score = first + at * step;
    const where = band ? `${score} to ${score + step - 1} points` : `${score} or more`;
    const entries = all<HTMLElement>(figure, "[data-values]");
    for (const entry of entries) all(entry, "b")[0].textContent = `${entry.dataset.values?.split(" ")[at]}%`;
    const shown = entries.find((entry) => entry.dataset.agent === chosen) ?? entries[0];
    const [output] = all(figure, "output");
    // The name comes with the markup that keeps it on one line.
    output.replaceChildren(`${where}: ${all(shown, "b")[0].textContent} for `, all(shown, "span")[0].cloneNode(true));
    slider.setAttribute("aria-valuetext", output.textContent ?? "");
    all<HTMLElement>(figure, ".cursor")[0].style.left = `${(100 * at) / Number(slider.max)}%`;
  }

  function choose(agent: string | undefined): void {
    chosen = agent === chosen ? undefined : agent;
    document.body.classList.toggle("choosing", chosen !== undefined);
    for (const part of all<HTMLElement>(document, "[data-agent]")) {
      const on = part.dataset.agent === chosen;
      part.classList.toggle("chosen", on);
      if (part.tagName === "BUTTON") part.setAttribute("aria-pressed", String(on));
      if (part.tagName === "path" && on) part.parentNode?.append(part);
    }
    all<HTMLElement>(document, "figure").forEach(read);
  }

  for (const figure of all<HTMLElement>(document, "figure")) {
    const [slider] = all<HTMLInputElement>(figure, "input");
    const [plot] = all<HTMLElement>(figure, ".plot");
    const point = ({ clientX }: PointerEvent): void => {
      const { left, width } = plot.getBoundingClientRect();
      slider.value = String(Math.round(((clientX - left) / width) * Number(slider.max)));
      read(figure);
    };
    plot.addEventListener("pointermove", point);
    plot.addEventListener("pointerdown", point);
    slider.addEventListener("input", () => read(figure));
    read(figure);
    // A browser may restore the slider after this script has run.
    addEventListener("pageshow", () => setTimeout(read, 0, figure));
  }
  for (const entry of all<HTMLElement>(document, ".legend button"))
    entry.addEventListener("click", () => choose(entry.dataset.agent));

  let unfolded: HTMLDetailsElement[] = [];
  addEventListener("beforeprint", () => {
    unfolded = all<HTMLDetailsElement>(document, "details:not([open])");
    for (const details of unfolded) details.open = true;
  });
  addEventListener("afterprint", () => {
    for (const details of unfolded) details.open = false;
  });
}

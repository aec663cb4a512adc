// The roster grid by keyboard: Enter goes on to the next cell, and there is always one more line.

const cellsOf = (band) => [...band.querySelectorAll("[data-cell]")];

function addLineAfter(last) {
  const keys = last.closest(".band").querySelector("[data-lines]");
  const taken = keys.value.split(" ");
  let number = taken.length;
  while (taken.includes(`n${number}`)) number += 1;
  const line = last.cloneNode(true);
  line.dataset.key = `n${number}`;
  for (const element of line.querySelectorAll("[name], [id], [aria-label]")) {
    for (const name of ["name", "id"].filter((each) => element.hasAttribute(each))) {
      element.setAttribute(name, element.getAttribute(name).replace(`-${last.dataset.key}-`, `-${line.dataset.key}-`));
    }
    if (element.ariaLabel) element.ariaLabel = element.ariaLabel.replace(/\d+$/, taken.length + 1);
    if (element.type === "checkbox") element.checked = false;
    else if ("value" in element) element.value = "";
  }
  line.querySelector("details").open = false;
  line.querySelector(".said")?.remove();
  keys.value += ` ${line.dataset.key}`;
  last.after(line);
}

document.addEventListener("input", ({ target }) => {
  const line = target.closest(".line");
  if (line && !line.nextElementSibling) addLineAfter(line);
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-recheck]")) target.form.requestSubmit(target.form.querySelector("[data-check]"));
});

document.addEventListener("keydown", (event) => {
  const { target } = event;
  if (event.key !== "Enter" || event.isComposing || !target.matches("[data-cell]")) return;
  event.preventDefault();
  const cells = cellsOf(target.closest(".band"));
  cells[cells.indexOf(target) + (event.shiftKey ? -1 : 1)]?.focus();
});

// A refusal names what is amiss, which may be far up the page.
document.addEventListener("htmx:afterSettle", () => {
  if (document.querySelector("#notices .bad")) document.querySelector("[data-amiss]")?.scrollIntoView({ block: "center" });
});

// Shows a shield and a motto as they are being chosen. Each choice is drawn as the shield that it
// would make, so a part is copied from the chosen one to all the others.
const PARTS = {
  colour: { shape: "circle", attribute: "fill" },
  pattern: { shape: "path", attribute: "d" },
  emblem: { shape: "path + path", attribute: "d" },
};

function preview() {
  const form = document.getElementById("identity");
  if (!form) return;
  for (const [name, { shape, attribute }] of Object.entries(PARTS)) {
    const chosen = form.querySelector(`[name=${name}]:checked + .shield ${shape}`);
    if (!chosen) continue;
    const others = `[data-preview] .shield, .swatches input:not([name=${name}]) + .shield`;
    for (const shield of document.querySelectorAll(others)) {
      shield.querySelector(shape).setAttribute(attribute, chosen.getAttribute(attribute));
    }
  }
  document.querySelector("[data-motto]").textContent = form.elements.motto.value;
}

document.addEventListener("input", preview);
document.addEventListener("htmx:afterSettle", preview);
window.addEventListener("pageshow", preview);

// Comforts on top of pages that work without them. Each module says what it is for.
import "./js/presses.js";
import "./js/notices.js";
import "./js/place.js";
import "./js/outbox.js";
import "./js/reading.js";
import "./js/working.js";

document.documentElement.classList.add("js");

function copyText(button) {
  const source = document.getElementById(button.dataset.copy);
  source.closest("details")?.setAttribute("open", "");
  source.select();
  // Plain HTTP on a club's wifi has no navigator.clipboard.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

// Choosing a photo is all it takes to send it.
document.addEventListener("change", ({ target }) => {
  if (!target.matches("[data-send]") || !target.value) return;
  target.form.requestSubmit();
  // The outbox has its own copy. Left here, it would go again with the next choice.
  target.form.reset();
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-copy]")) copyText(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) window.print();
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

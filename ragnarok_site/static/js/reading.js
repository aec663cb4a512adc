// The requests that only read: a live page's refresh, a tab, a search.
import { hasDraft } from "./drafts.js";
import { clearFailure, reportFailure } from "./notices.js";
import { hasWaiting, isUnsettled } from "./outbox.js";
import { rememberPlace } from "./place.js";
import { isPressing } from "./presses.js";

const main = document.getElementById("main");

const isPoll = (event) => event.detail.requestConfig.elt.matches("[data-poll]");

// An empty field that merely has the focus must not stop a live page.
function isOccupied() {
  const focused = document.activeElement;
  const isTyping = focused.matches(":not([type=checkbox], [type=radio])") && hasDraft(focused);
  return isTyping || focused.matches("select") || isPressing() || isUnsettled();
}

document.addEventListener("htmx:beforeRequest", (event) => {
  if (isPoll(event)) {
    if (isOccupied() || document.hidden) event.preventDefault();
  } else if (!hasWaiting()) {
    clearFailure();
  }
});

document.addEventListener("htmx:beforeSwap", (event) => {
  // The next refresh brings the same news.
  if (isPoll(event) && isOccupied()) event.detail.shouldSwap = false;
  if (event.detail.shouldSwap && event.detail.target === main) rememberPlace({ afterAction: false });
});

function askAgain(element) {
  if (!element.isConnected) location.reload();
  else if (element.matches("form")) element.requestSubmit();
  else element.click();
}

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, (event) => {
    // A refresh just tries again later, and an unsent action's notice matters more.
    if (isPoll(event) || hasWaiting()) return;
    const { xhr, requestConfig } = event.detail;
    const answer = { status: xhr.status, type: xhr.getResponseHeader("Content-Type"), text: xhr.responseText };
    reportFailure(answer, { retry: () => askAgain(requestConfig.elt) });
  });
}

// The whole of <main> is redrawn after each action. This keeps the scroll, the folds and the focus.
import { restoreDrafts } from "./drafts.js";

const main = document.getElementById("main");
let place = null;

const currentView = () => main.querySelector("[data-view]")?.dataset.view;

export function rememberPlace({ afterAction }) {
  const control = document.activeElement;
  place = {
    afterAction,
    control,
    form: control.form?.dataset.name,
    view: currentView(),
    open: [...main.querySelectorAll("details[id][open]")].map((fold) => fold.id),
    hadFocus: main.contains(control) || control.closest(".notices") !== null,
    caret: [control.selectionStart, control.selectionEnd],
    top: control.getBoundingClientRect().top,
  };
}

// Enter does nothing here, and Tab goes on to the first control inside.
function restOn(element, options = { preventScroll: true }) {
  element.tabIndex = -1;
  element.dataset.rest = "";
  element.focus(options);
}

function successorOf(old) {
  const form = [...main.querySelectorAll("form[data-name]")].find((each) => each.dataset.name === place.form);
  const isOneOfSeveral = old.matches("button, [type=checkbox], [type=radio]");
  return [...(form?.elements ?? [])].find((each) =>
    each.type === old.type && each.name === old.name && !each.hidden && each.tabIndex >= 0 &&
    (!isOneOfSeveral || each.value === old.value));
}

// A button keeps the focus only while it does what it did. A roll's button is now for the next roll.
function doesTheSame(button, old) {
  return !button.disabled && button.textContent === old.textContent && !button.matches(".throw *, [form]");
}

function restoreFocus(successor) {
  const old = place.control;
  const offer = place.afterAction && document.querySelector("[data-offer]");
  const control = successor ?? document.getElementById(old.id);
  if (offer) {
    const reason = offer.querySelector("[type=text]");
    if (reason) reason.focus({ preventScroll: true });
    else restOn(offer);
  } else if (!place.hadFocus || (old.isConnected && old.offsetParent)) {
    return;
  } else if (place.afterAction && successor?.matches(".throw :is([name=dice], [name=dice] + button)")) {
    // With a handful of real dice to enter, the next number can be typed at once.
    successor.form.elements.dice.focus({ preventScroll: true });
  } else if (!control) {
    restOn(main.querySelector("[data-main]")?.parentElement ?? main);
  } else if (control.matches("button") && !doesTheSame(control, old)) {
    restOn(control.parentElement);
  } else {
    control.focus({ preventScroll: true });
    if (typeof place.caret[0] === "number") control.setSelectionRange(...place.caret);
  }
}

function restorePlace() {
  const isNewView = currentView() !== place.view;
  restoreDrafts(isNewView);
  if (isNewView) {
    window.scrollTo(0, 0);
    restOn(main.querySelector("h1") ?? main, {});
    return;
  }
  for (const id of place.open) document.getElementById(id)?.setAttribute("open", "");
  const successor = successorOf(place.control);
  // Text above may have grown: the button just pressed stays under the thumb.
  const isInFlow = successor && !successor.closest(".bar");
  if (isInFlow) window.scrollBy(0, successor.getBoundingClientRect().top - place.top);
  restoreFocus(successor);
}

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target !== main || !place) return;
  restorePlace();
  place = null;
});

// Comforts on top of pages that work without them: keeping one's place, and surviving a bad line.
"use strict";

const NOTICE_MS = 6000;
const DOUBLE_TAP_MS = 400;
const main = document.getElementById("main");
const connection = document.getElementById("connection");
let place = null;
let lastTry = null;
let isSending = false;
let lastTap = null;

document.documentElement.classList.add("js");

const currentView = () => main.querySelector("[data-view]")?.dataset.view;

const isTick = (control) => control.matches("[type=checkbox], [type=radio]");

function isEdited(control) {
  if (isTick(control)) return control.checked !== control.defaultChecked;
  if (!control.options) return control.value !== control.defaultValue;
  return control.selectedIndex !== Math.max([...control.options].findIndex((each) => each.defaultSelected), 0);
}

function controlsByKey() {
  const controls = new Map();
  for (const control of main.querySelectorAll("form[data-name] :is(input:not([type=hidden]), select, textarea)")) {
    let key = `${control.form.dataset.name} ${control.name} ${isTick(control) ? control.value : ""}`;
    while (controls.has(key)) key += "+";
    controls.set(key, control);
  }
  return controls;
}

// Someone else's action must not wipe a form that is half filled in.
function restoreEdits() {
  const controls = controlsByKey();
  for (const [key, old] of place.edits) {
    const property = isTick(old) ? "checked" : "value";
    if (controls.has(key)) controls.get(key)[property] = old[property];
  }
}

function rememberPlace() {
  const control = document.activeElement;
  place = {
    view: currentView(),
    open: [...main.querySelectorAll("details[id][open]")].map((fold) => fold.id),
    edits: [...controlsByKey()].filter(([, each]) => isEdited(each)),
    hadFocus: main.contains(control) || control.closest("#notices") !== null,
    id: control.id,
    form: control.form?.dataset.name,
    name: control.name,
    value: control.type === "submit" ? control.value : null,
    typed: control.form?.querySelector("input[type=text]")?.name,
    top: control.getBoundingClientRect().top,
  };
}

function restorePlace(isPoll) {
  if (currentView() !== place.view) {
    window.scrollTo(0, 0);
    const heading = main.querySelector("h1") ?? main;
    heading.tabIndex = -1;
    heading.focus();
    return;
  }
  for (const id of place.open) document.getElementById(id)?.setAttribute("open", "");
  if (isPoll) restoreEdits();
  const form = [...main.querySelectorAll("form")].find((each) => each.dataset.name === place.form);
  const same = place.form && [...(form?.elements ?? [])].find(
    (each) => each.type !== "hidden" && each.name === place.name &&
      (place.value === null || each.value === place.value),
  );
  // With a handful of real dice to enter, the next number can be typed at once.
  const dice = place.typed === "dice" && form?.elements.dice;
  const offer = !isPoll && document.querySelector("[data-offer] :is([type=text], a, button)");
  const kept = place.hadFocus &&
    (document.getElementById(place.id) || same || main.querySelector("[data-main]") || main);
  // Text above may have grown: the button just pressed stays under the thumb.
  if (same) window.scrollBy(0, same.getBoundingClientRect().top - place.top);
  (offer || dice || kept || null)?.focus({ preventScroll: true });
}

function fadeNotices() {
  for (const notice of document.querySelectorAll(".notice.good:not([data-fading])")) {
    notice.dataset.fading = "";
    const fade = () => notice.matches(":hover, :focus-within") ? setTimeout(fade, 1000) : notice.remove();
    setTimeout(fade, NOTICE_MS);
  }
}

function reportFailure(event, message, needsSignIn = false) {
  // A background refresh just tries again later.
  if (event.detail.elt.closest("[data-poll]") === event.detail.elt) return;
  connection.querySelector("p").textContent = message;
  connection.querySelector("a").hidden = !needsSignIn;
  connection.hidden = false;
}

document.addEventListener("htmx:configRequest", (event) => {
  // Signing in again in another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token && event.detail.verb === "post") event.detail.parameters.csrfmiddlewaretoken = token;
});

document.addEventListener("htmx:beforeRequest", (event) => {
  const { elt, requestConfig } = event.detail;
  // An empty field that merely has the focus must not stop a live page.
  const focused = document.activeElement;
  const isTyping = focused.matches("select") ||
    (focused.matches("input, textarea") && !isTick(focused) && isEdited(focused));
  if (elt.matches("[data-poll]")) {
    if (isSending || isTyping || document.hidden) event.preventDefault();
    return;
  }
  if (requestConfig.verb === "post") {
    if (isSending) return event.preventDefault();
    isSending = true;
    main.setAttribute("aria-busy", "true");
    // A refresh still on its way would overwrite this action's answer with an older page.
    for (const poll of document.querySelectorAll("[data-poll]")) htmx.trigger(poll, "htmx:abort");
    event.detail.xhr.addEventListener("loadend", () => {
      isSending = false;
      main.removeAttribute("aria-busy");
    });
  }
  lastTry = { elt, submitter: requestConfig.triggeringEvent?.submitter };
  connection.hidden = true;
});

document.addEventListener("htmx:beforeSwap", (event) => {
  // A refusal for lack of rights is a page like any other; a failed CSRF check is not.
  if (event.detail.xhr.status === 403 && event.detail.serverResponse.includes("hx-swap-oob")) {
    event.detail.shouldSwap = true;
    event.detail.isError = false;
  }
  if (event.detail.shouldSwap && event.detail.target === main) rememberPlace();
});

document.addEventListener("htmx:afterSwap", (event) => {
  if (event.target === main && place) restorePlace(event.detail.requestConfig.verb === "get");
  fadeNotices();
});

for (const name of ["htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) =>
    reportFailure(event, "The connection was lost. Retrying is safe: nothing is done twice."));
}

document.addEventListener("htmx:responseError", (event) => {
  const status = event.detail.xhr.status;
  if (status === 401 || status === 403) {
    reportFailure(event, "Your login has ended. Sign in, come back here, and retry.", true);
  } else if (status === 404) {
    reportFailure(event, "This is no longer there. Someone may have undone it.");
  } else {
    reportFailure(event, "The server could not answer. Retrying is safe: nothing is done twice.");
  }
});

function copyText(button) {
  const source = document.getElementById(button.dataset.copy);
  source.closest("details")?.setAttribute("open", "");
  source.select();
  // Plain HTTP on a club's wifi has no navigator.clipboard.
  if (document.execCommand("copy")) button.textContent = "Copied";
}

// The answer to a tap can arrive before the same double tap's second half, which would then press
// whatever button has taken the first one's place.
document.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=submit]");
  if (!button) return;
  const isEcho = event.detail > 1 && lastTap && !lastTap.button.isConnected &&
    event.timeStamp - lastTap.at < DOUBLE_TAP_MS;
  if (isEcho) event.preventDefault();
  else lastTap = { button, at: event.timeStamp };
}, true);

document.addEventListener("click", (event) => {
  const target = event.target;
  target.closest("[data-dismiss]")?.closest(".notice").remove();
  if (target.closest("[data-retry]") && lastTry) {
    const { elt, submitter } = lastTry;
    if (!elt.isConnected) location.reload();
    else if (elt.matches("form")) elt.requestSubmit(submitter);
    else elt.click();
  }
  if (target.closest("[data-copy]")) copyText(target.closest("[data-copy]"));
  if (target.closest("[data-print]")) window.print();
  if (!target.closest(".menu")) document.querySelector(".menu")?.removeAttribute("open");
});

fadeNotices();

// Every POST waits here, and they are sent one at a time, in order. Each keeps its key until it is
// answered, so the server acts once however often it is sent.
//
// A tap on a counter always joins the queue. Any other action is a one-off: while one is on its way,
// another would have been aimed at a page that is about to change, and is ignored.
import { showTaps } from "./counters.js";
import { clearFailure, reportFailure } from "./notices.js";
import { pressEnded } from "./presses.js";
import { isForThisPage, makeRequest, send, show } from "./sending.js";

const RETRY_MS = 5000;
const STORED = "unsent-taps";
// Sending the same again would fail in the same way.
const HOPELESS = [404, 405, 413];
const main = document.getElementById("main");

let queue = storedTaps();
let isSending = false;
let isLeaving = false;
let retryTimer = null;

const isTap = (request) => Boolean(request.counter);
const taps = () => queue.filter(isTap);

export const hasWaiting = () => queue.length > 0;

// A page drawn now might or might not include what is on its way.
export const isUnsettled = () => isSending || isLeaving || taps().length > 0;

// Taps outlive a reload or a followed link, in a browser that allows storage.
function storedTaps() {
  try {
    return JSON.parse(sessionStorage.getItem(STORED)) ?? [];
  } catch {
    return [];
  }
}

function showQueue() {
  try {
    sessionStorage.setItem(STORED, JSON.stringify(taps()));
  } catch {
    // They are still sent from this page.
  }
  showTaps(taps().filter(isForThisPage));
  if (isSending) main.setAttribute("aria-busy", "true");
  else main.removeAttribute("aria-busy");
  main.classList.toggle("acting", isSending && !queue.every(isTap));
}

function drop(request) {
  queue = queue.filter((each) => each !== request);
}

function stall(request, answer) {
  if (HOPELESS.includes(answer.status)) {
    queue = queue.filter((each) => each.url !== request.url);
    return reportFailure(answer);
  }
  // Taps are given up only if the server itself fails on them, or one would block the rest for ever.
  const keepsTrying = isTap(request) && answer.status !== 500;
  if (keepsTrying) retryTimer = setTimeout(sendAll, RETRY_MS);
  const giveUp = () => {
    drop(request);
    sendAll();
  };
  reportFailure(answer, { retry: sendAll, dismiss: keepsTrying ? null : giveUp });
}

async function sendAll() {
  if (isSending) return showQueue();
  clearTimeout(retryTimer);
  if (queue.length) clearFailure();
  isSending = true;
  try {
    while (queue.length) {
      showQueue();
      const [request] = queue;
      const answer = await send(request);
      if (!answer.ok && !answer.isRefusal) return stall(request, answer);
      await pressEnded();
      drop(request);
      if (answer.onward) {
        if (isForThisPage(request)) return leaveFor(answer.onward);
      } else {
        show(request, answer);
      }
      if (answer.isRefusal) queue.forEach((each) => { each.followsRefusal = true; });
    }
  } finally {
    isSending = false;
    showQueue();
  }
}

function leaveFor(url) {
  // Only the part after a # may differ, and then this page stays.
  isLeaving = new URL(url, location.href).hash === "";
  location.href = url;
}

document.addEventListener("htmx:beforeRequest", (event) => {
  const { requestConfig } = event.detail;
  if (requestConfig.verb !== "post") return;
  event.preventDefault();
  const request = makeRequest(requestConfig);
  if (!isTap(request)) {
    if (isLeaving || (isSending && !queue.every(isTap))) return;
    // It takes the place of a one-off that failed.
    queue = taps();
    // The next dice can be typed over these while they are on their way.
    if (document.activeElement.matches(".throw [name=dice]")) document.activeElement.select();
  }
  queue.push(request);
  // A refresh still on its way would overwrite this action's answer with an older page.
  for (const poll of document.querySelectorAll("[data-poll]")) htmx.trigger(poll, "htmx:abort");
  sendAll();
});

document.addEventListener("htmx:afterSwap", () => showTaps(taps().filter(isForThisPage)));
window.addEventListener("online", () => taps().length && sendAll());
window.addEventListener("pageshow", () => { isLeaving = false; });
// Until then htmx has not read its settings.
document.addEventListener("DOMContentLoaded", () => queue.length && sendAll());

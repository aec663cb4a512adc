// Long work says that it is on its way, and cannot be started again meanwhile.
// `data-working` on a form or a download link gives the words.
import { clearFailure, reportFailure } from "./notices.js";

// Most actions are answered sooner, and a message would only flicker.
const QUIET_MS = 700;
const main = document.getElementById("main");

// A screen reader announces changes only in a region that was already there.
const region = document.createElement("div");
region.id = "working";
region.setAttribute("role", "status");
document.querySelector(".notices").append(region);

// Returns the message, for its owner to remove.
function announce(words) {
  const message = document.createElement("div");
  message.className = "working";
  message.appendChild(document.createElement("p")).textContent = `${words}…`;
  return region.appendChild(message);
}

function wordsFor(form) {
  if (form.dataset.working) return form.dataset.working;
  if ([...form.querySelectorAll("[type=file]")].some((input) => input.files.length)) return "Sending the file";
  return /^(offer:)?undo/.test(form.dataset.name) ? "Undoing" : "Working";
}

// An action. The outbox ignores a second one, and marks <main> until the answer comes.
let actionWords = "Working";
let action = null;

document.addEventListener("htmx:beforeRequest", ({ detail: { requestConfig } }) => {
  if (requestConfig.verb === "post" && !action) actionWords = wordsFor(requestConfig.elt.closest("form"));
}, true);

new MutationObserver(() => {
  const isActing = main.classList.contains("acting");
  if (isActing && !action) {
    action = { timer: setTimeout(() => { action.message = announce(actionWords); }, QUIET_MS) };
  } else if (!isActing && action) {
    clearTimeout(action.timer);
    action.message?.remove();
    action = null;
  }
}).observe(main, { attributeFilter: ["class"] });

// A form that the browser sends itself. The next page ends the wait.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !form.matches("[data-working], [enctype='multipart/form-data']")) return;
  if (form.matches("[data-waiting]")) return event.preventDefault();
  form.toggleAttribute("data-waiting", true);
  const message = announce(wordsFor(form));
  const release = () => {
    message.remove();
    form.removeAttribute("data-waiting");
  };
  // The page is not told when the browser's own Stop is pressed, so it needs a way out.
  const stop = Object.assign(document.createElement("button"), { type: "button", textContent: "Stop waiting" });
  stop.addEventListener("click", () => {
    window.stop();
    release();
  });
  message.append(stop);
  // Back may bring this page out of the browser's cache, as it was left.
  window.addEventListener("pageshow", release, { once: true });
});

function fileName(disposition) {
  const encoded = disposition.match(/filename\*=utf-8''([^;]+)/i);
  return encoded ? decodeURIComponent(encoded[1]) : disposition.match(/filename="([^"]+)"/)?.[1];
}

// A download is fetched, because a followed link gives no sign of when its file is ready.
async function download(url) {
  // The only redirect is to the sign-in page.
  const response = await fetch(url, { redirect: "manual" });
  if (!response.ok) return { status: response.type === "opaqueredirect" ? 401 : response.status };
  const href = URL.createObjectURL(await response.blob());
  const name = fileName(response.headers.get("Content-Disposition") ?? "") ?? "";
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return null;
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download][data-working]");
  if (!link) return;
  event.preventDefault();
  if (link.matches("[data-waiting]")) return;
  link.toggleAttribute("data-waiting", true);
  const message = announce(link.dataset.working);
  const failure = await download(link.href).catch(() => ({ status: 0 }));
  message.remove();
  link.removeAttribute("data-waiting");
  if (!failure) return;
  const retry = () => {
    clearFailure();
    link.click();
  };
  reportFailure(failure, { retry });
});

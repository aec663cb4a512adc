// One POST, from the form that it was made of to its answer on the page.
import { draftsOf, forget } from "./drafts.js";
import { rememberPlace } from "./place.js";

// An upload, or a form that is marked as long work, may well outlast the usual patience.
const LONG_WORK_MS = 5 * 60_000;
const main = document.getElementById("main");
const notices = document.getElementById("notices");
// A form may be sent again under its key, by a retry or by an offer to go ahead.
const firstSent = new Map();

// Plain HTTP has no crypto.randomUUID.
function newKey() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

// A copy of the form as it is now, which can be sent however the page changes meanwhile.
export function makeRequest({ elt, formData, triggeringEvent }) {
  const form = elt.closest("form");
  const change = triggeringEvent?.submitter?.dataset.tap;
  if (change) formData.set("key", newKey());
  const request = { url: location.href, key: formData.get("key"), fields: [...formData], drafts: draftsOf(form) };
  if (change) return { ...request, counter: form.dataset.name, change: Number(change) };
  return { ...request, isEditor: form.matches(".editor"), isLong: form.matches("[data-working], :has([type=file])") };
}

export const isForThisPage = (request) => new URL(request.url).pathname === location.pathname;

function bodyOf(request) {
  const hasFile = request.fields.some(([, value]) => value instanceof File);
  const body = hasFile ? new FormData() : new URLSearchParams();
  for (const [name, value] of request.fields) body.append(name, value);
  // Signing in again in another tab changes the token.
  const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
  if (token) body.set("csrfmiddlewaretoken", token);
  return body;
}

// The answer's status is 0 if none came.
export async function send(request) {
  if (!request.counter && !firstSent.has(request.key)) firstSent.set(request.key, request.drafts);
  try {
    const response = await fetch(isForThisPage(request) ? location.href : request.url, {
      method: "POST",
      headers: { "HX-Request": "true" },
      body: bodyOf(request),
      signal: AbortSignal.timeout?.(request.isLong ? LONG_WORK_MS : htmx.config.timeout),
    });
    const { status, ok, headers } = response;
    const text = await response.text();
    // A refusal for lack of rights is a page like any other; a failed CSRF check is not.
    const isRefusal = status === 409 || status === 422 || (status === 403 && text.includes("hx-swap-oob"));
    return {
      status, text, ok, isRefusal,
      type: headers.get("Content-Type"),
      onward: headers.get("HX-Redirect"),
      wasAlreadySent: headers.has("X-Already-Sent"),
    };
  } catch {
    return { status: 0 };
  }
}

export function show(request, answer) {
  if (answer.ok || answer.wasAlreadySent) forget(firstSent.get(request.key) ?? []);
  // An editor numbers its fields afresh, and draws everything that was sent to it.
  if (answer.ok || request.isEditor) forget(request.drafts);
  const unread = request.followsRefusal ? [...notices.querySelectorAll(".notice.bad")] : [];
  if (isForThisPage(request)) {
    rememberPlace({ afterAction: true });
    htmx.swap(main, answer.text, { swapStyle: "innerHTML" });
  } else if (answer.isRefusal) {
    htmx.swap(main, answer.text, { swapStyle: "none", ignoreTitle: true });
  }
  if (!notices.querySelector(".notice.bad")) notices.prepend(...unread);
}

// The notices at the foot of the page: good news fades, and a failed request offers a retry.

const NOTICE_MS = 6000;
const SAFE = "Retrying is safe: nothing is done twice.";
const connection = document.getElementById("connection");
let choices = {};

function fadeNotices() {
  for (const notice of document.querySelectorAll(".notice.good:not([data-fading])")) {
    notice.dataset.fading = "";
    const fade = () => notice.matches(":hover, :focus-within") ? setTimeout(fade, 1000) : notice.remove();
    setTimeout(fade, NOTICE_MS);
  }
}

const needsSignIn = (status) => status === 401 || status === 403;

function describe({ status, type, text }) {
  if (!status) return `The connection was lost. ${SAFE}`;
  if (needsSignIn(status)) return "Your login has ended. Sign in, come back here, and retry.";
  if (status === 404) return "This is no longer there. Someone may have undone it.";
  if (status === 413) return "That is too large to send.";
  // A busy or full database says so in its own words.
  if (status === 503 && type?.startsWith("text/plain") && text.trim()) return text.trim();
  return `The server could not answer. ${SAFE}`;
}

// `answer` has a status of 0 if none came. Without a `retry`, none is offered.
export function reportFailure(answer, { retry, dismiss } = {}) {
  choices = { retry, dismiss };
  connection.querySelector("p").textContent = describe(answer);
  connection.querySelector("a").hidden = !needsSignIn(answer.status);
  connection.querySelector("[data-retry]").hidden = !retry;
  connection.hidden = false;
}

export function clearFailure() {
  connection.hidden = true;
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-retry]")) choices.retry();
  if (!target.closest("[data-dismiss]")) return;
  if (connection.contains(target)) {
    clearFailure();
    choices.dismiss?.();
  } else {
    target.closest(".notice").remove();
  }
});

// The page leaves this much room at its foot, so that anything can be scrolled clear of a notice.
new ResizeObserver(([{ contentRect }]) => {
  document.documentElement.style.setProperty("--notices", `${contentRect.height}px`);
}).observe(connection.parentElement);

document.addEventListener("htmx:afterSwap", fadeNotices);
fadeNotices();

// A finger or a key does only what it was aimed at, although the page changes beneath it.

const DOUBLE_PRESS_MS = 400;
// A click follows its finger's lifting by a moment.
const CLICK_MS = 60;
const LONGEST_PRESS_MS = 1500;
const TYPED_FIELDS = "input:is([type=text], [type=number])";

let lastPress = null;
let pressedUntil = 0;

export const isPressing = () => performance.now() < pressedUntil;

// A button that is replaced between going down and coming up is never clicked.
export async function pressEnded() {
  while (isPressing()) await new Promise((resolve) => setTimeout(resolve, CLICK_MS / 3));
}

const beginPress = () => { pressedUntil = performance.now() + LONGEST_PRESS_MS; };
const endPress = () => { pressedUntil = Math.min(pressedUntil, performance.now() + CLICK_MS); };

document.addEventListener("pointerdown", beginPress);
for (const name of ["pointerup", "pointercancel", "keyup"]) document.addEventListener(name, endPress);

// The answer to a press can arrive before the second half of a double press, which would then land
// on whatever has taken the button's place. Only a counter is meant to be pressed that fast.
function isEcho(event, button) {
  if (!lastPress || lastPress.button.isConnected) return false;
  if (button.matches("[data-tap]") && lastPress.button.matches("[data-tap]")) return false;
  const isSecond = event.detail > 1 || (event.detail === 0 && lastPress.byKey);
  return isSecond && event.timeStamp - lastPress.at < DOUBLE_PRESS_MS;
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("button[type=submit]");
  if (!button) return;
  if (isEcho(event, button)) return event.preventDefault();
  lastPress = { button, at: event.timeStamp, byKey: event.detail === 0 };
  // Safari leaves a tapped button unfocused, and it is the focused one that is kept under the thumb.
  if (event.detail) button.focus({ preventScroll: true });
}, true);

function nextEmptyField(field) {
  const fields = [...field.form.querySelectorAll(TYPED_FIELDS)];
  return fields.slice(fields.indexOf(field) + 1).find((each) => !each.value && each.offsetParent);
}

document.addEventListener("keydown", (event) => {
  const control = event.target;
  if (event.key === " " && control.matches("button")) beginPress();
  if (event.key !== "Enter") {
    // Whoever types or tabs between two presses means both.
    if (event.key !== " ") lastPress = null;
  } else if (event.repeat && !control.matches("textarea")) {
    event.preventDefault();
  } else if (control.matches(`form[data-name]:not(.editor) ${TYPED_FIELDS}`) && !event.isComposing) {
    // A phone's keyboard has no Tab key.
    const next = nextEmptyField(control);
    if (next) event.preventDefault();
    next?.focus();
  }
});

// Whatever was typed or chosen is a draft until its own form is saved, and outlives every redrawing.

const CONTROLS = ":is(form[data-name] *, [form]):is(input:not([type=hidden], [data-send]), select, textarea)";
const drafts = new Map();

const formName = (control) => control.form.dataset.name;

function keyOf(control) {
  let which = "";
  if (control.type === "checkbox") {
    which = control.value;
  } else if (control.type !== "radio") {
    which = [...control.form.elements].filter((each) => each.name === control.name).indexOf(control);
  }
  return `${formName(control)} ${control.name} ${which}`;
}

function read(control) {
  if (control.type === "checkbox") return control.checked;
  return control.type === "file" ? control.files : control.value;
}

function write(control, value) {
  if (control.type === "checkbox") control.checked = value;
  else if (control.type === "file") control.files = value;
  else if (control.type === "radio") control.checked ||= control.value === value;
  else if (!control.options || [...control.options].some((each) => each.value === value)) control.value = value;
}

export const hasDraft = (control) => control.matches(CONTROLS) && Boolean(drafts.get(keyOf(control))?.value);

export const draftsOf = (form) => [...drafts.values()].filter((draft) => draft.form === form?.dataset.name);

// What was typed again after these were sent is a new draft, and stays.
export function forget(sent) {
  for (const draft of sent) {
    if (drafts.get(draft.key) === draft) drafts.delete(draft.key);
  }
}

export function restoreDrafts(isNewView) {
  const controls = [...document.querySelectorAll(CONTROLS)];
  const shown = new Set(controls.map(keyOf));
  // Any other form may come back as it was, but dice were thrown for the roll that has gone.
  forget([...drafts.values()].filter((draft) => draft.isThrow && (isNewView || !shown.has(draft.key))));
  for (const control of controls) {
    const draft = drafts.get(keyOf(control));
    if (draft) write(control, draft.value);
  }
}

document.addEventListener("input", ({ target: control }) => {
  if (!control.matches(CONTROLS)) return;
  const key = keyOf(control);
  drafts.set(key, { key, form: formName(control), value: read(control), isThrow: control.matches(".throw *") });
});

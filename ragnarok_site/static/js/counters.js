// A counter shows the server's number plus the taps that are still on their way.
//
// A button's `data-tap` is what it adds. The number is in an element with `data-count`, and perhaps
// `data-most`. One that stands outside its form gives the form's name, or the start of it, in
// `data-counter`, and what one tap is worth to it in `data-each`.

function countAfter(taps, number, name) {
  const { count, most, each } = number.dataset;
  let shown = Number(count);
  for (const tap of taps) {
    if (!`${tap.counter}:`.startsWith(`${name}:`)) continue;
    shown = Math.min(Math.max(shown + tap.change * Number(each ?? 1), 0), Number(most || Infinity));
  }
  return shown;
}

export function showTaps(taps) {
  const buttons = [...document.querySelectorAll("[data-tap]")];
  for (const number of document.querySelectorAll("[data-count]")) {
    const name = number.dataset.counter ?? number.closest("form").dataset.name;
    const shown = countAfter(taps, number, name);
    const text = number.textContent.replace(/\d+/, shown);
    if (text !== number.textContent) number.textContent = text;
    for (const button of buttons.filter((each) => each.form.dataset.name === name)) {
      button.disabled = button.dataset.tap < 0 ? shown === 0 : shown >= Number(number.dataset.most || Infinity);
    }
  }
}

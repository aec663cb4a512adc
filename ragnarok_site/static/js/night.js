// Two comforts for a game night: a sale's running total, and a screen that stays on at the table.

function priceOf(box) {
  const typed = box.form.elements[`price-${box.value}`];
  return Number(typed ? typed.value : box.dataset.price) || 0;
}

function showSaleTotal() {
  const total = document.querySelector("[data-sale-total]");
  if (!total) return;
  const ticked = [...total.closest("form").querySelectorAll("[data-price]:checked")];
  total.textContent = ticked.reduce((sum, box) => sum + priceOf(box), 0);
}

document.addEventListener("input", ({ target }) => {
  // Typing a price says that the item is for sale.
  const box = target.name?.startsWith("price-") && target.closest("li").querySelector("[data-price]");
  if (box && box.checked !== Boolean(target.value)) box.click();
  showSaleTotal();
});
// After the ticks that were drafts have been put back.
document.addEventListener("htmx:afterSettle", showSaleTotal);

// Plain HTTP has no wake lock, and a browser drops it whenever the page is hidden.
function stayAwake() {
  if (document.hidden || !document.querySelector("[data-awake]")) return;
  navigator.wakeLock?.request("screen").catch(() => {});
}

document.addEventListener("visibilitychange", stayAwake);
stayAwake();

document.addEventListener("toggle", ({ target }) => {
  if (target.matches(".setter[open]")) target.querySelector("input").focus();
}, true);

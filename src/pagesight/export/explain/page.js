// A row or a pattern and its outline on the page share a `data-item`. Pointing at either lights both, and shows
// the other.
let lit = [];

function light(event) {
  const item = event.target.closest("[data-item]");
  if (lit.includes(item)) return;
  lit.forEach((element) => element.classList.remove("lit"));
  lit = item ? [...document.querySelectorAll(`[data-item="${item.dataset.item}"]`)] : [];
  lit.forEach((element) => element.classList.add("lit"));
  const twin = lit.find((element) => element !== item);
  // In the narrow layout both share one scroll bar, and showing one would pull the other from under the pointer.
  if (twin && matchMedia("(min-width: 900px)").matches) {
    (twin.querySelector(".outline, .entry") ?? twin).scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}

document.addEventListener("pointermove", light);
document.addEventListener("focusin", light);

const TITLE = document.title;
const LISTS = { complex: "complexes", bait: "baits", protein: "proteins" };
views.set("methods", () => []); // all of it is in the markup

function render() {
  const { view } = address();
  for (const section of document.querySelectorAll("section")) section.hidden = section.dataset.view !== view;
  for (const each of document.querySelectorAll("nav a")) each.ariaCurrent = [view, LISTS[view]].includes(each.hash.slice(1)) ? "page" : null;
  byId("view").replaceChildren();
  filled(byId("view"), [views.has(view) ? views.get(view)() : notFound("view")]);
  const title = byId("view").querySelector("h2[tabindex]");
  document.title = title ? `${title.textContent} · ${TITLE}` : TITLE;
  return title;
}

// The browser itself restores the scroll of a step that was seen before.
function arrive() {
  byId("search").value = setting("q");
  const title = render();
  if (history.state) return;
  history.replaceState("seen", "");
  scrollTo(0, 0);
  return title;
}

function search(q) {
  if (setting("q") || address().view === "complexes") remember({ q }, !setting("q"));
  else history.pushState("seen", "", addressOf(address().view === "proteins" ? "proteins" : "complexes", { q }));
  render();
}

byId("search").oninput = ({ target }) => search(target.value);
addEventListener("popstate", () => arrive()?.focus({ preventScroll: true }));
arrive();

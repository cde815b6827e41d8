// Putting the server's HTML into the page without losing the reader's place.

const folds = new Map();
document.addEventListener(
  "click",
  (event) => {
    const details = event.target.closest("summary")?.parentElement;
    if (details?.dataset.remember) folds.set(details.dataset.remember, !details.open);
  },
  true,
);

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  for (const each of template.content.querySelectorAll("details[data-remember]")) {
    each.open = folds.get(each.dataset.remember) ?? each.open;
  }
  return template.content;
}

export function replace(old, fresh) {
  const { id, name } = old.contains(document.activeElement) ? document.activeElement : {};
  old.replaceWith(fresh);
  const again = (id && document.getElementById(id)) || (name && fresh.querySelector(`[name="${CSS.escape(name)}"]`));
  (again || null)?.focus({ preventScroll: true });
  arrived(fresh);
}

export function arrived(element) {
  element.dispatchEvent(new CustomEvent("arrived", { bubbles: true }));
}

export async function fetchHtml(url, options = {}) {
  try {
    const response = await fetch(url, { headers: { "X-Fragment": "1" }, ...options });
    const text = await response.text();
    if (response.ok || response.headers.get("content-type")?.includes("html")) return { response, html: text };
    return { response, html: problem(response.status < 500 ? text : "Rulezero failed, and nothing has changed.") };
  } catch {
    return { response: { ok: false }, html: problem("The table cannot be reached. Look before you try again.") };
  }
}

function problem(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  return `<div class="problem" role="alert">${line.outerHTML}</div>`;
}

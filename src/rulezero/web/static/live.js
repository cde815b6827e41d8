// Following the table. Each connection begins with everything, so a phone that slept has nothing to make up.
import { arrived, parse, replace } from "./page.js";

const SILENCE = 15000;
const url = document.body.dataset.events;
const offline = document.getElementById("offline");
const shown = new Map();
let source, watchdog;

function apply({ seen, parts, lists }) {
  const added = new Map();
  const waiting = document.querySelector("#turn [data-focus]");
  for (const [id, html] of Object.entries(parts)) {
    const old = document.getElementById(id);
    const first = !shown.has(id) && String(seen) === document.body.dataset.seen && id === "turn";
    if (!old) added.set(id, parse(html).firstElementChild);
    else if (shown.get(id) !== html && !first) replace(old, parse(html).firstElementChild);
    shown.set(id, html);
  }
  for (const [id, wanted] of Object.entries(lists)) {
    const list = document.getElementById(id);
    for (const child of [...list.children]) if (!wanted.includes(child.id)) child.remove();
    wanted.forEach((part, place) => {
      const element = document.getElementById(part) ?? added.get(part);
      if (list.children[place] !== element) list.insertBefore(element, list.children[place] ?? null);
    });
  }
  added.forEach(arrived);
  document.body.dataset.seen = seen;
  const typed = document.querySelector("#turn [data-focus]");
  if (typed !== waiting && document.activeElement.matches("body, #turn *")) typed?.focus();
}

function retry(after) {
  clearTimeout(watchdog);
  watchdog = setTimeout(connect, after);
}

function connect() {
  source?.close();
  clearTimeout(watchdog);
  delete document.body.dataset.live;
  if (document.hidden) return; // A browser allows only a few connections to one server.
  source = new EventSource(url);
  retry(SILENCE);
  source.onmessage = (event) => {
    offline.hidden = true;
    document.body.dataset.live = "yes";
    retry(SILENCE);
    apply(JSON.parse(event.data));
  };
  source.onerror = () => {
    if (source.readyState === EventSource.CLOSED) return location.reload(); // Refused: the page will say why.
    source.close();
    offline.hidden = false;
    retry(1000);
  };
}

if (url) {
  connect();
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
}

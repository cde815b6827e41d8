// A bookmark of a GM's page may lack the secret path that the cookie goes to. Storage, unlike a cookie, is for one port.
const door = localStorage.door;
if (door && !location.pathname.startsWith(`${door}/`)) {
  location.replace(door + location.pathname.replace(/^\/gm-[^/]*/, "") + location.search);
}

// Behaviour that every page shares. Each page also works without it.

const announcer = document.getElementById("announcer");

function announce(text) {
  if (announcer.textContent !== text) announcer.textContent = text;
}

function closeMenus(except) {
  for (const menu of document.querySelectorAll("details.menu[open]")) {
    if (!menu.contains(except)) menu.open = false;
  }
}

document.addEventListener("click", (event) => {
  closeMenus(event.target);
  if (event.target.closest("[data-print]")) window.print();
});
document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") closeMenus(null);
});

document.querySelector(".error-summary")?.focus();

// A live region is only read out if it outlasts the swap, so swapped content speaks through ours.
document.addEventListener("htmx:load", (event) => {
  const news = event.target.closest("[data-announce]") ?? event.target.querySelector("[data-announce]");
  if (news) announce(news.dataset.announce);
  event.target.querySelector(".error-summary")?.focus();
});

const connectionNotice = document.getElementById("connection-lost");
document.addEventListener("htmx:afterRequest", (event) => {
  const { xhr, requestConfig } = event.detail;
  const unsaved = requestConfig.verb !== "get" && xhr.status >= 400;
  if (xhr.status > 0) connectionNotice.hidden = !unsaved && xhr.status < 500;
});
document.addEventListener("htmx:sendError", () => {
  connectionNotice.hidden = false;
});

// The session ended or the matter was deleted: the whole page must say so, not a part of it.
document.addEventListener("htmx:beforeSwap", (event) => {
  const { xhr } = event.detail;
  if (xhr.status === 410 || new URL(xhr.responseURL).searchParams.has("next")) {
    event.preventDefault();
    location.reload();
  }
});

// A second click on a slow form would do the work twice.
document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("busy" in form.dataset)) return;
  if (form.ariaBusy === "true") return event.preventDefault();
  form.ariaBusy = "true";
  if (event.submitter) event.submitter.textContent = form.dataset.busy;
  announce(form.dataset.busy);
});
window.addEventListener("pageshow", (event) => {
  if (event.persisted && document.querySelector("form[aria-busy]")) location.reload();
});

// Keeps the marks in the letter and the notes beside it pointing at each other.

const LEAD_IN = 140; // Pixels of the letter left above a mark, for its context.
const letter = document.querySelector(".desk__letter .sheet__text");

function marksOf(note) {
  return letter.querySelectorAll(`a[href="#${CSS.escape(note.id)}"]`);
}

function select(note) {
  for (const mark of letter.querySelectorAll("[aria-current]")) mark.ariaCurrent = null;
  const marks = marksOf(note);
  for (const mark of marks) mark.ariaCurrent = "true";
  if (marks.length) bringIntoView(marks[0]);
}

// Scrolls the letter alone: the page stays where the reader has it.
function bringIntoView(mark) {
  const frame = letter.getBoundingClientRect();
  const { top, bottom } = mark.getBoundingClientRect();
  const lowest = Math.min(frame.bottom, window.innerHeight);
  if (top < frame.top || bottom > lowest) letter.scrollTop += top - frame.top - LEAD_IN;
}

function show(note) {
  for (let fold = note.closest("details"); fold; fold = fold.parentElement.closest("details")) {
    fold.open = true;
  }
  select(note);
  note.querySelector("summary, input")?.focus({ preventScroll: true });
  note.scrollIntoView({ block: "nearest" });
}

function noteAt(hash) {
  return document.getElementById(decodeURIComponent(hash.slice(1)))?.closest(".desk__notes [id]");
}

if (letter) {
  document.addEventListener("click", (event) => {
    const link = event.target.closest('a[href^="#"]');
    const note = link && noteAt(link.hash);
    if (!note) return;
    event.preventDefault();
    show(note);
  });
  for (const note of document.querySelectorAll(".finding-card, .claim, .edit")) {
    note.addEventListener("toggle", () => note.open && select(note));
    note.addEventListener("change", () => select(note));
  }
  document.fonts.ready.then(() => {
    const linked = noteAt(location.hash);
    const first = document.querySelector(".finding-card[open], .edit");
    if (linked) show(linked);
    else if (first) select(first);
  });
}

// Paper cannot be clicked, so every finding is printed open.
window.addEventListener("beforeprint", () => {
  for (const fold of document.querySelectorAll(".finding-card, .finding-card .disclosure")) {
    fold.removeAttribute("name");
    fold.open = true;
  }
});

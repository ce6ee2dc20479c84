// Shows the letter as it would read with the edits that are accepted so far.

function reflect(edit) {
  const rejected = edit.querySelector('[value="reject"]').checked;
  for (const mark of document.querySelectorAll(`a.mark[href="#${CSS.escape(edit.id)}"]`)) {
    mark.classList.toggle("is-rejected", rejected);
  }
}

for (const edit of document.querySelectorAll(".edit")) {
  edit.addEventListener("change", () => reflect(edit));
  window.addEventListener("pageshow", () => reflect(edit));
}

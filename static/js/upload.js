// Lists what was dropped on a drop zone, lets later drops add to it, and lets a file be taken out.

const UNITS = ["byte", "kilobyte", "megabyte"];

function size(bytes) {
  const power = Math.min(Math.floor(Math.log10(bytes || 1) / 3), UNITS.length - 1);
  const style = { style: "unit", unit: UNITS[power], maximumFractionDigits: 0 };
  return (bytes / 1000 ** power).toLocaleString("en", style);
}

function same(one, other) {
  return ["name", "size", "lastModified"].every((key) => one[key] === other[key]);
}

function enhance(zone) {
  const input = zone.querySelector("input");
  const list = zone.parentElement.querySelector(".chosen-files");
  const template = zone.parentElement.querySelector("template");
  let files = [];

  function row(file) {
    const item = template.content.cloneNode(true);
    item.querySelector("[data-name]").textContent = file.name;
    item.querySelector("[data-size]").textContent = size(file.size);
    const remove = item.querySelector("button");
    remove.ariaLabel = `Remove ${file.name}`;
    remove.addEventListener("click", () => {
      hold(files.filter((other) => other !== file));
      input.focus();
    });
    return item;
  }

  function hold(chosen) {
    files = chosen;
    const transfer = new DataTransfer();
    for (const file of files) transfer.items.add(file);
    input.files = transfer.files;
    list.replaceChildren(...files.map(row));
  }

  input.addEventListener("change", () => {
    const added = [...input.files];
    const kept = input.multiple || !added.length ? files : [];
    hold([...kept, ...added.filter((file) => !kept.some((other) => same(file, other)))]);
  });

  // Where the form saves itself as it changes, files leave the zone once the server has them.
  let sending = [];
  input.form.addEventListener("htmx:beforeSend", (event) => {
    sending = event.target === input.form ? files : [];
    for (const item of list.children) item.querySelector("[data-size]").textContent = "Reading…";
  });
  input.form.addEventListener("htmx:afterRequest", (event) => {
    hold(files.filter((file) => !(event.detail.successful && sending.includes(file))));
  });

  input.addEventListener("dragenter", () => zone.classList.add("is-over"));
  for (const type of ["dragleave", "drop"]) {
    input.addEventListener(type, () => zone.classList.remove("is-over"));
  }
}

document.querySelectorAll(".dropzone").forEach(enhance);

// A file dropped beside a zone would open in place of the page, and the form would be lost.
for (const type of ["dragover", "drop"]) {
  document.addEventListener(type, (event) => {
    if (event.dataTransfer.types.includes("Files") && event.target.type !== "file") {
      event.preventDefault();
    }
  });
}

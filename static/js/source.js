// Opens a source at its highlighted passage.

document.querySelector(".sheet :is(mark, rect)")?.scrollIntoView({ block: "center" });

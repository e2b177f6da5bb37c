// Downloads and printing. Without this script the page reads the same, and its links lead to the files beside it.

const decoded = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

// A browser shows a file on disk rather than download it, and a mailed page has no files beside it.
// So each download is made from the page's own copy.
async function contentOf(link, name) {
  const shown = name.endsWith(".svg") && link.closest("figure").querySelector("img").src.split(",")[1];
  const text = shown || JSON.parse(document.getElementById("packed-files").textContent)[name];
  const bytes = new Blob([decoded(text)]);
  return shown ? bytes : new Response(bytes.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

async function download(event) {
  event.preventDefault();
  const name = event.currentTarget.getAttribute("href");
  const file = new Blob([await contentOf(event.currentTarget, name)], { type: "application/octet-stream" });
  Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: name }).click();
}

if ("DecompressionStream" in window) {
  for (const link of document.querySelectorAll(".files a[download]")) link.addEventListener("click", download);
}

for (const link of document.querySelectorAll("a[data-page]")) {
  link.href = URL.createObjectURL(new Blob([decoded(link.dataset.page)], { type: "text/html" }));
}

let unfolded = [];

addEventListener("beforeprint", () => {
  unfolded.push(...document.querySelectorAll("details:not([open])"));
  for (const fold of unfolded) fold.open = true;
});

addEventListener("afterprint", () => {
  for (const fold of unfolded) fold.open = false;
  unfolded = [];
  document.querySelector(".printed-alone")?.classList.remove("printed-alone");
});

for (const button of document.querySelectorAll("button.print")) {
  button.hidden = false;
  button.addEventListener("click", () => {
    button.closest("article").classList.add("printed-alone");
    print();
  });
}

// Keeps the page for the wall up to date. While the server is away, it goes on showing what it has.

const REFRESH_MILLISECONDS = 3000;

async function refresh() {
  try {
    const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
    const [old, fresh] = [document, page].map((each) => each.getElementById("wall"));
    if (fresh && !fresh.isEqualNode(old)) old.replaceWith(fresh);
  } catch {
    // The next try may get through.
  }
  setTimeout(refresh, REFRESH_MILLISECONDS);
}

setTimeout(refresh, REFRESH_MILLISECONDS);

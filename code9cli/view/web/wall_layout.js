// Fits the wall to a projector: the largest type at which all is in view, with no name broken.
//
// A list of more than forty people is shown a page at a time. A phone scrolls instead, and paper has it all.

const PEOPLE_ON_A_PAGE = 40;
const PAGE_MILLISECONDS = 10_000;
const LARGEST_TYPE = 44;
// Where the type would be too small, the standings show only the points, if that makes it clearly larger.
const LINES_ON_A_SCREEN = 50;
const WORTHWHILE_GAIN = 1.08;
const TRIAL_TYPE = 20;
const PROJECTOR = matchMedia("screen and (min-width: 760px) and (min-height: 460px)");

let pageNumber = 0;

const theWall = () => document.getElementById("wall");
const pagedLists = () => [...theWall().querySelectorAll("[data-paged]")];
// `data-paged` is how many people each item of the list stands for.
const pageCount = (list) => Math.ceil(list.children.length / Math.floor(PEOPLE_ON_A_PAGE / list.dataset.paged));

function showPage() {
  for (const list of pagedLists()) {
    const [items, pages] = [[...list.children], pageCount(list)];
    const [length, page] = [Math.ceil(items.length / pages), pageNumber % pages];
    items.forEach((item, index) => item.classList.toggle("on-another-page", Math.floor(index / length) !== page));
    list.closest("section").querySelector("h2").dataset.page = pages > 1 ? `${page + 1}/${pages}` : "";
  }
}

// Every size on the wall is in ems, so one measurement tells how far a layout can be scaled.
function typeSizeOf([direction, tableColumns, nameColumns]) {
  const wall = theWall();
  const properties = { "--direction": direction, "--table-columns": tableColumns, "--name-columns": nameColumns };
  for (const [name, value] of Object.entries(properties)) wall.style.setProperty(name, value);
  wall.style.fontSize = `${TRIAL_TYPE}px`;
  return TRIAL_TYPE * roomFor(wall);
}

function roomFor(wall) {
  const { width, height } = wall.getBoundingClientRect();
  return Math.min(innerWidth / width, innerHeight / height);
}

// Returns the size of type.
function fitPage() {
  const wall = theWall();
  const layouts = ["row", "column"].flatMap((direction) =>
    [1, 2, 3, 4, 5].flatMap((tables) => [1, 2, 3, 4].map((names) => [direction, tables, names])),
  );
  const sizes = layouts.map((layout) => Math.min(typeSizeOf(layout), LARGEST_TYPE));
  let size = Math.max(...sizes);
  typeSizeOf(layouts[sizes.indexOf(size)]);
  // Letters and rules are rounded to whole pixels, so the scaled wall may be a little too large.
  do wall.style.fontSize = `${(size *= 0.985)}px`;
  while (roomFor(wall) < 1 && size > 4);
  return size;
}

export function fitWall() {
  if (!theWall()) return;
  document.documentElement.classList.toggle("projected", PROJECTOR.matches);
  if (!PROJECTOR.matches) return theWall().removeAttribute("style");
  showPage();
  theWall().classList.remove("points-only");
  const size = fitPage();
  if (size >= innerHeight / LINES_ON_A_SCREEN) return;
  theWall().classList.add("points-only");
  if (fitPage() >= size * WORTHWHILE_GAIN) return;
  theWall().classList.remove("points-only");
  fitPage();
}

setInterval(() => {
  pageNumber += 1;
  if (theWall() && pagedLists().some((list) => pageCount(list) > 1)) fitWall();
}, PAGE_MILLISECONDS);
addEventListener("resize", fitWall);
addEventListener("afterprint", fitWall);
fitWall();

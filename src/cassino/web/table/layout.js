/** Gives each loose card one cell of a grid, and each build two, and keeps them there. */

/** @typedef {{card: number, gap: number, pitch: number, columns: number, rows: number}} Grid Sizes are in pixels. */
/** @typedef {{key: string, span: number, parts: string[]}} Piece `parts` are the cards that it is made of. */
/** @typedef {{row: number, column: number, span: number, parts: string[]}} Place */

const LARGEST_CARD = 104;
const LARGE_CARD = 84;
const TOUCH = 44;
const READY_CELLS = 12;

/**
 * The roomiest grid with enough cells. Cards shrink to a fingertip, then to squares, then the table scrolls.
 * @param {number} width
 * @param {number} height
 * @param {number} cells
 * @returns {Grid}
 */
function gridFor(width, height, cells) {
  for (let card = LARGEST_CARD; ; card--) {
    const gap = Math.max(4, Math.round((card - 20) / 6));
    const fitting = Math.max(2, Math.floor((width + gap) / (card + gap)));
    // An even number centres the four opening cards, and holds whole builds.
    const columns = card > TOUCH ? fitting - (fitting % 2) : fitting;
    const pitch = Math.ceil(card * 1.4) + gap;
    const rows = Math.floor((height + gap) / pitch);
    // An odd number of rows has a middle one, which is worth a slightly smaller card.
    if (columns * rows >= cells && (rows % 2 === 1 || card <= LARGE_CARD))
      return { card, gap, pitch, columns, rows };
    if (card > TOUCH) continue;
    const needed = Math.ceil(cells / columns);
    const squeezed = Math.max(TOUCH + 2, Math.min(pitch, Math.floor(height / needed)));
    return { card, gap, pitch: squeezed, columns, rows: needed };
  }
}

/** Cells to keep ready for cards to come, but never so many that cards must be cut down. @param {number} width @param {number} height */
function readyCells(width, height) {
  const { columns, gap } = gridFor(width, 0, 1);
  const rows = Math.floor((height + gap) / (Math.ceil(TOUCH * 1.4) + gap));
  return Math.min(READY_CELLS, columns * Math.max(1, rows));
}

/** @param {Place} a @param {Place} b */
export const readingOrder = (a, b) => a.row - b.row || a.column - b.column;

/**
 * Adds the pieces that have no place yet: where their cards lay, or else near the middle. False if one won't fit.
 * @param {Grid} grid
 * @param {Map<string, Place>} places
 * @param {Piece[]} pieces
 * @param {Place[]} vacated
 */
function settle({ rows, columns }, places, pieces, vacated) {
  for (const { key, span, parts } of [...pieces].sort((a, b) => b.span - a.span)) {
    if (places.has(key)) continue;
    const origins = vacated.filter((place) => place.parts.some((card) => parts.includes(card)));
    const origin = origins.sort((a, b) => b.span - a.span)[0];
    const [y, x] = origin
      ? [origin.row, origin.column + origin.span / 2]
      : [Math.floor(rows / 2), columns / 2];
    const taken = [...places.values()];
    const free = Array.from({ length: rows * columns }, (_, cell) => ({
      row: Math.floor(cell / columns),
      column: cell % columns,
      span,
      parts,
    })).filter(
      ({ row, column }) =>
        column + span <= columns &&
        !taken.some((it) => it.row === row && it.column < column + span && column < it.column + it.span),
    );
    const distance = (/** @type {Place} */ { row, column }) =>
      Math.hypot((row - y) * 2.2, column + span / 2 - x);
    const [nearest] = free.sort((a, b) => distance(a) - distance(b));
    if (!nearest) return false;
    places.set(key, nearest);
  }
  return true;
}

/**
 * The places that stay. A larger grid grows round them, as if seen from further off; a smaller one keeps none.
 * @param {Map<string, Place>} places
 * @param {Grid} from
 * @param {Grid} to
 * @returns {Map<string, Place>}
 */
function carried(places, from, to) {
  const [down, across] = [to.rows - from.rows, to.columns - from.columns].map((more) => Math.floor(more / 2));
  if (down < 0 || across < 0) return new Map();
  return new Map(
    [...places].map(([key, it]) => [key, { ...it, row: it.row + down, column: it.column + across }]),
  );
}

/** Remembers where everything lies. */
export function createLayout() {
  /** @type {Map<string, Place>} */
  let places = new Map();
  let grid = gridFor(0, 0, READY_CELLS);
  let cells = 0;

  /** @param {Piece[]} pieces @param {number} width @param {number} height */
  return function layOut(pieces, width, height) {
    const [before, oldGrid] = [places, grid];
    const used = pieces.reduce((sum, piece) => sum + piece.span, 0);
    if (used * 4 < cells) cells = 0;
    const ready = readyCells(width, height);
    for (cells = Math.max(cells, used); ; cells = grid.columns * grid.rows + 1) {
      grid = gridFor(width, height, Math.max(cells, ready));
      const old = carried(before, oldGrid, grid);
      places = new Map();
      for (const { key, parts } of pieces) {
        const place = old.get(key);
        if (place) places.set(key, { ...place, parts });
        old.delete(key);
      }
      const afresh = places.size === 0;
      if (!settle(grid, places, pieces, [...old.values()])) continue;
      if (afresh) keepOrder(places, before);
      return { grid, places };
    }
  };
}

/** Reassigns the loose cards' cells so that they read in their earlier order. @param {Map<string, Place>} places @param {Map<string, Place>} before */
function keepOrder(places, before) {
  const loose = [...places].filter(([, place]) => place.span === 1);
  const cells = loose.map(([, place]) => place).sort(readingOrder);
  const last = { row: 999, column: 0, span: 1, parts: [] };
  loose.sort(([a], [b]) => readingOrder(before.get(a) ?? last, before.get(b) ?? last));
  for (const [index, [key, { parts }]] of loose.entries()) places.set(key, { ...cells[index], parts });
}

/**
 * Lays the table out in centred rows, as large as there is room for. A piece keeps its row and its neighbours,
 * and a taken card leaves a gap for the next. The table is tidied only when that makes the cards much larger.
 */

/** @typedef {{key: string, span: number, parts: string[]}} Piece `parts` are the cards that it is made of. */
/** @typedef {(Piece | null)[]} Row A cell for each card's width: a build has two, and null is a gap. */
/** @typedef {{width: number, height: number}} Room */
/** @typedef {{card: number, gap: number, pitch: number, rows: number}} Grid Sizes are in pixels. */
/** @typedef {{row: number, column: number, span: number}} Place Columns count from the middle, by halves. */

const LARGEST_CARD = 124;
/** On a narrow table, a larger card would dwarf those in the hand. */
const FEWEST_ACROSS = 3.6;
const TOUCH = 44;
const WORTH_TIDYING = 1.15;

/** @param {number} card */
const gapFor = (card) => Math.max(4, Math.round((card - 20) / 7));

/** How wide a card can be. Under a fingertip, cards keep their width and are cut down in height. @param {Row[]} rows @param {Room} room */
function sizeFor(rows, { width, height }) {
  const columns = Math.max(0, ...rows.map((row) => row.length));
  const largest = Math.min(LARGEST_CARD, Math.max(TOUCH, Math.floor(width / FEWEST_ACROSS)));
  const fitsAcross = (/** @type {number} */ card) => columns * (card + gapFor(card)) - gapFor(card) <= width;
  for (let card = largest; card >= TOUCH; card--) {
    const tall = rows.length * (Math.ceil(card * 1.4) + gapFor(card)) - gapFor(card);
    if (fitsAcross(card) && tall <= height) return card;
  }
  return fitsAcross(TOUCH) || columns <= 2 ? Math.min(TOUCH - 1, Math.max(1, height) / rows.length / 1.5) : 0;
}

/** @param {Piece} piece @returns {Row} */
const cellsOf = (piece) => Array(piece.span).fill(piece);

/** @param {Row[]} rows */
const piecesIn = (rows) => [...new Set(rows.flat())].filter((piece) => piece !== null);

/** The pieces in order, in the most even rows that make them largest. @param {Piece[]} pieces @param {Room} room */
function tidied(pieces, room) {
  let best = { rows: /** @type {Row[]} */ ([]), size: -1 };
  for (let columns = 2; columns === 2 || columns * TOUCH <= room.width; columns++) {
    /** @type {Row[]} */
    const rows = [];
    for (const piece of pieces) {
      // Only a crowded table is worth changing the order for, to fill a row that a build did not fit.
      const open = (pieces.length > 12 ? rows : rows.slice(-1)).find(
        (row) => row.length + piece.span <= columns,
      );
      if (open) open.push(...cellsOf(piece));
      else rows.push(cellsOf(piece));
    }
    const size = sizeFor(rows, room);
    if (size > best.size || (size === best.size && rows.length < best.rows.length)) best = { rows, size };
  }
  return best.rows;
}

/** Without the gaps at their ends. @param {Row[]} rows */
function trimmed(rows) {
  return rows
    .filter((row) => row.some(Boolean))
    .map((row) => row.slice(row.findIndex(Boolean), row.length - [...row].reverse().findIndex(Boolean)));
}

/** Puts a piece in the gap at a cell, pushing its neighbours apart if it is wider. @param {Row} row @param {number} cell @param {Piece} piece */
function fillGap(row, cell, piece) {
  const start = piece.span > 1 && row[cell + 1] !== null && row[cell - 1] === null ? cell - 1 : cell;
  row.splice(start, piece.span > 1 && row[start + 1] === null ? 2 : 1, ...cellsOf(piece));
}

/** In a gap, or else wherever it costs the least size: the shortest row, or a new one. @param {Row[]} rows @param {Piece} piece @param {Room} room */
function withPiece(rows, piece, room) {
  const gapped = rows.find((row) => row.includes(null));
  if (gapped) {
    fillGap(gapped, gapped.indexOf(null), piece);
    return rows;
  }
  const longer = [...rows]
    .sort((a, b) => a.length - b.length)
    .map((chosen) => rows.map((row) => (row === chosen ? [...row, ...cellsOf(piece)] : row)));
  return [...longer, [...rows, cellsOf(piece)]].sort((a, b) => sizeFor(b, room) - sizeFor(a, room))[0];
}

/** What stays keeps its cell, a build lies where its cards lay, and the rest are added. @param {Row[]} before @param {Piece[]} pieces @param {Room} room */
function continued(before, pieces, room) {
  const byKey = new Map(pieces.map((piece) => [piece.key, piece]));
  const rows = before.map((row) => row.map((old) => (old && byKey.get(old.key)) ?? null));
  const gone = piecesIn(before).filter(({ key }) => !byKey.has(key));
  for (const old of gone.sort((a, b) => b.span - a.span)) {
    const heir = pieces.find(({ parts }) => parts.some((card) => old.parts.includes(card)));
    const row = before.findIndex((cells) => cells.includes(old));
    const cell = before[row].indexOf(old);
    if (heir && !rows.flat().includes(heir) && rows[row][cell] === null) fillGap(rows[row], cell, heir);
  }
  const added = pieces.filter((piece) => !rows.flat().includes(piece));
  return added.reduce((laid, piece) => withPiece(laid, piece, room), trimmed(rows));
}

/** The least disturbance that leaves the cards nearly as large as they could be. @param {Row[]} rows @param {Room} room */
function settled(rows, room) {
  const tidy = tidied(piecesIn(rows), room);
  const enough = Math.max(sizeFor(tidy, room) / WORTH_TIDYING, Math.min(TOUCH, sizeFor(tidy, room)));
  return [rows, rows.map((row) => row.filter(Boolean))].find((it) => sizeFor(it, room) >= enough) ?? tidy;
}

/** @param {number} size @param {number} rows @param {Room} room @returns {Grid} */
function gridFor(size, rows, { height }) {
  const card = Math.max(TOUCH, size);
  const whole = Math.ceil(card * 1.4) + gapFor(card);
  const pitch = size < TOUCH ? Math.max(TOUCH + 2, Math.min(whole, Math.floor(height / rows))) : whole;
  return { card, gap: gapFor(card), pitch, rows };
}

/** Remembers where everything lies. */
export function createLayout() {
  /** @type {Row[]} */
  let rows = [];
  let size = 0;

  /** Answers with the places in reading order. @param {Piece[]} pieces @param {number} width @param {number} height */
  return function layOut(pieces, width, height) {
    const room = { width, height };
    const stays = piecesIn(rows).some(({ parts, key }) =>
      pieces.some((it) => it.key === key || it.parts.includes(parts[0])),
    );
    rows = stays ? settled(continued(rows, pieces, room), room) : tidied(pieces, room);
    // Cards grow only when one more would fit too, so that they don't swell and shrink at every move.
    const roomy = sizeFor(tidied([...piecesIn(rows), { key: "", span: 1, parts: [] }], room), room);
    size = Math.min(sizeFor(rows, room), stays ? Math.max(size, roomy, TOUCH) : LARGEST_CARD);
    /** @type {Map<string, Place>} */
    const places = new Map();
    for (const [row, cells] of rows.entries()) {
      for (const piece of piecesIn([cells]))
        places.set(piece.key, { row, column: cells.indexOf(piece) - cells.length / 2, span: piece.span });
    }
    return { grid: gridFor(size, rows.length, room), places };
  };
}

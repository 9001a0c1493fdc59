import { findFormulas, replaceFormulas } from './formulas.js';

const BAR = /(?<!\\)((?:\\\\)*)\|/g;
const CODE_SPAN = /(?<!`)(`+)(?!`).{1,500}?(?<!`)\1(?!`)/g;

const escapeBars = (text: string): string => text.replace(BAR, '$1\\|');

export const countCells = (row: string): number =>
  (row
    .trim()
    .replace(/^\||(?<!\\)\|$/g, '')
    .match(BAR)?.length ?? 0) + 1;

/** Escapes the bars that part no cells: those in code and formulas, unless the row needs them to fill its `columns`. */
export function escapeInnerBars(row: string, columns: number): string {
  const formulas = findFormulas(row).filter(({ closed }) => closed);
  const escaped = replaceFormulas(row, formulas, ({ raw }) => {
    // A pair of `\|` is a norm, which marked would take for two escaped bars.
    const isNorm = raw.split('\\|').length % 2 === 1;
    return escapeBars(isNorm ? raw.replaceAll('\\|', '‖') : raw);
  }).replace(CODE_SPAN, escapeBars);
  const isArriving = /^\s*\|/.test(row) && !/\|\s*$/.test(row);
  return isArriving || countCells(escaped) >= columns ? escaped : row;
}

/** Makes the cells past the last column part of it, where marked would drop them. */
export function keepSurplus(row: string, columns: number): string {
  if (countCells(row) <= columns) return row;
  let bars = /^\s*\|/.test(row) ? -1 : 0;
  return row.replace(/[\s|]{1,99}$/, '').replace(BAR, (bar) => (++bars < columns ? bar : escapeBars(bar)));
}

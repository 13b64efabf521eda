/** A spreadsheet evaluates a cell that starts so, even after blanks or at full width. */
export const EVALUATED = /^(?:\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])/;

/** The same but for a signed number, which is safe, and in a table of data must stay a number. */
export const FORMULA = new RegExp(String.raw`^(?![+-]?\d+(?:[.,]\d+)?$)${EVALUATED.source}`);

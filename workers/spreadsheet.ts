/** A spreadsheet runs a cell that starts so, even after blanks or at full width. A number is safe. */
export const FORMULA = /^(?![+-]?\d+(?:[.,]\d+)?$)(?:\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|[\t\r\n])/;

/** The factors that spare a matrix's weightiest columns in rounding, and leave the model as it was. */
import type { StoredTensor } from '../../models/weights/safetensors';

export type Balance = ReadonlyMap<string, StoredTensor> | undefined;

/** Multiplies a tensor's columns, and then its last rows, in place. A vector is one column. */
export function applyBalance(
  balance: Balance,
  name: string,
  values: Float32Array,
  columns: number,
): void {
  const byColumn = balance?.get(`${name}.columns`)?.values;
  const byRow = balance?.get(`${name}.rows`)?.values ?? [];
  const rows = values.length / columns;
  for (let row = 0, index = 0; row < rows; row++) {
    const factor = byRow[row - (rows - byRow.length)] ?? 1;
    for (let column = 0; column < columns; column++, index++)
      values[index] = Math.fround((values[index] as number) * (byColumn?.[column] ?? 1)) * factor;
  }
}

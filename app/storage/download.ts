/** Hands an export to the browser's downloads, and remembers the last whole one. */
import * as z from 'zod/mini';
import { createStore } from 'zustand/vanilla';
import { InputError } from '../../common/errors';
import { BRAND_NAME } from '../ui/Brand';
import { exportFile, type ExportKind } from './export';
import { preference } from './preferences';
import { download } from './save-file';

const lastExport = preference('exported.v1', z.number());

export const exportStore = createStore(() => ({ exportedAt: lastExport.get() }));

/** Gives what to tell the person. An incomplete export is downloaded too, and then throws. */
export async function downloadExport(kind: ExportKind, passphrase?: string): Promise<string> {
  const file = await exportFile(kind, passphrase);
  download(file);
  if (!file.isWhole) {
    throw new InputError(
      `This export is incomplete. ${BRAND_NAME} could not read what is stored, so ${file.name} has only what this tab has not yet saved. Try again in a moment.`,
    );
  }
  if (kind === 'json') {
    lastExport.set(file.lastModified);
    exportStore.setState({ exportedAt: file.lastModified });
  }
  const leftOut = file.leftOut
    ? ` It leaves out the records that are damaged or from a newer version (${file.leftOut}). The JSON export has them.`
    : '';
  return `Look for ${file.name} in your downloads.${leftOut}`;
}

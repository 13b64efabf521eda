/** The export's and the import's sections of "Your data". */
import { useState, type ChangeEvent, type JSX } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../common/errors';
import { refresh } from '../chat/conversation';
import { counted } from '../conversations/listing';
import { momentName } from '../journal/dates';
import { SecretForm } from '../lock/SecretForm';
import { downloadExport, exportStore } from '../storage/download';
import { isEncryptedExport } from '../storage/encrypted-export';
import type { ExportKind } from '../storage/export';
import { importFile } from '../storage/import';
import { MAX_IMPORT_MB } from '../storage/read-archive';
import { Dialog, Modal } from '../ui/Dialog';
import { Outcome, useOutcome } from '../ui/Outcome';

const EXPORTS: [ExportKind, string][] = [
  ['json', 'Export everything (JSON)'],
  ['md', 'Conversations (Markdown)'],
  ['csv', 'Journal (CSV)'],
];

export function Export(): JSX.Element {
  const { exportedAt } = useStore(exportStore);
  const [outcome, attempt] = useOutcome();
  return (
    <section>
      <h3>Export</h3>
      <p>
        Anyone who has the file can read it, unless it has a passphrase. The JSON and the encrypted
        one can be imported again.
      </p>
      <div className="actions">
        {EXPORTS.map(([kind, label]) => (
          <button
            key={kind}
            className={kind === 'json' ? 'solid' : 'outlined'}
            onClick={() => {
              attempt('Exporting…', () => downloadExport(kind));
            }}
          >
            {label}
          </button>
        ))}
        <Dialog label="Everything, encrypted" title="Export with a passphrase" className="outlined">
          <p>The file opens only with this passphrase, which can’t be recovered.</p>
          <SecretForm
            next="Passphrase"
            submit="Export"
            doing="Encrypting…"
            onSubmit={({ next }) => downloadExport('json', next)}
          />
        </Dialog>
      </div>
      <p className="small">Last full export: {exportedAt ? momentName(exportedAt) : 'never'}.</p>
      <Outcome {...outcome} />
    </section>
  );
}

async function bringIn(file: File, passphrase?: string): Promise<string> {
  const { added, updated, known, items, isIncomplete } = await importFile(file, passphrase).catch(
    (error: unknown) => {
      throw new Error(`Nothing was imported. ${messageOf(error)}`);
    },
  );
  await refresh();
  return [
    `Added ${counted(added, 'message')}${updated ? `, and updated ${updated}` : ''}.`,
    known > 0 && `Already here: ${known}.`,
    items > 0 && `Notes, check-ins and the like: ${items}.`,
    isIncomplete && 'The file says that it is incomplete.',
  ]
    .filter(Boolean)
    .join(' ');
}

export function Import(): JSX.Element {
  const [outcome, attempt] = useOutcome();
  const [encrypted, setEncrypted] = useState<File>();
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    // So that choosing the same file again is a change too.
    target.value = '';
    if (!file) return;
    attempt('Importing…', async () => {
      if (!(await isEncryptedExport(file))) return bringIn(file);
      setEncrypted(file);
      return '';
    });
  }
  return (
    <section>
      <h3>Import</h3>
      <label className="stacked">
        Add a JSON export or an encrypted one, of up to {MAX_IMPORT_MB} MB, to what is here
        <input type="file" onChange={choose} />
      </label>
      <Outcome {...outcome} />
      <p className="small">
        Daylio’s CSV has <a href="#daylio">an import of its own</a>.
      </p>
      {encrypted && (
        <Modal
          title="This file is encrypted"
          onClose={() => {
            setEncrypted(undefined);
          }}
        >
          <SecretForm
            current="Passphrase"
            submit="Import"
            doing="Importing…"
            onSubmit={async ({ current }) => {
              const result = await bringIn(encrypted, current);
              setEncrypted(undefined);
              attempt(result, () => result);
              return '';
            }}
          />
        </Modal>
      )}
    </section>
  );
}

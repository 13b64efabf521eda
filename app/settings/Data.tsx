/** Export, import, how safely it is kept, and erasing it all. */
import { useEffect, useState, type ChangeEvent, type JSX } from 'react';
import * as z from 'zod/mini';
import { messageOf } from '../../common/errors';
import { refresh } from '../chat/conversation';
import { Dialog } from '../ui/Dialog';
import { eraseEverything } from '../shell/erase';
import { momentName } from '../journal/dates';
import { exportFile, type ExportKind } from '../storage/export';
import { importFile, MAX_IMPORT_MB } from '../storage/import';
import { appleDevice, askToPersist, isPersistent } from '../storage/persistence';
import { preference } from '../storage/preferences';
import { counted } from '../conversations/listing';
import { Outcome, useOutcome } from '../ui/Outcome';

const lastExport = preference('exported.v1', z.number());

const EXPORTS: [ExportKind, string][] = [
  ['json', 'Export everything (JSON)'],
  ['md', 'Conversations (Markdown)'],
  ['csv', 'Journal (CSV)'],
];

/** Safari reads the file some time after the click. */
const DOWNLOAD_MS = 60_000;

function download(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  setTimeout(() => {
    URL.revokeObjectURL(href);
  }, DOWNLOAD_MS);
}

function Export(): JSX.Element {
  const [exportedAt, setExportedAt] = useState(() => lastExport.get());
  const [outcome, attempt] = useOutcome();
  async function save(kind: ExportKind): Promise<string> {
    const file = await exportFile(kind);
    download(file);
    if (kind === 'json') {
      lastExport.set(file.lastModified);
      setExportedAt(file.lastModified);
    }
    return `Look for ${file.name} in your downloads.`;
  }
  return (
    <section>
      <h3>Export</h3>
      <p>Anyone who has the file can read it. Only the JSON one can be imported again.</p>
      <p className="actions">
        {EXPORTS.map(([kind, label]) => (
          <button
            key={kind}
            className={kind === 'json' ? 'solid' : 'outlined'}
            onClick={() => {
              attempt('Exporting…', () => save(kind));
            }}
          >
            {label}
          </button>
        ))}
      </p>
      <p className="small">Last full export: {exportedAt ? momentName(exportedAt) : 'never'}.</p>
      <Outcome {...outcome} />
    </section>
  );
}

async function bringIn(file: File): Promise<string> {
  const { added, updated, known } = await importFile(file).catch((error: unknown) => {
    throw new Error(`Nothing was imported. ${messageOf(error)}`);
  });
  await refresh();
  return `Added ${counted(added, 'message')}${updated ? `, and updated ${updated}` : ''}.${known ? ` Already here: ${known}.` : ''}`;
}

function Import(): JSX.Element {
  const [outcome, attempt] = useOutcome();
  function choose({ target }: ChangeEvent<HTMLInputElement>): void {
    const file = target.files?.[0];
    // So that choosing the same file again is a change too.
    target.value = '';
    if (file) attempt('Importing…', () => bringIn(file));
  }
  return (
    <section>
      <h3>Import</h3>
      <label className="stacked">
        Add a JSON export of up to {MAX_IMPORT_MB} MB to what is here
        <input type="file" onChange={choose} />
      </label>
      <Outcome {...outcome} />
    </section>
  );
}

function MovingOnIos(): JSX.Element {
  return (
    <>
      <p>
        Safari clears a site that you haven’t used for seven days. An app on the Home Screen is
        spared that, but has storage of its own, so your conversations need moving:
      </p>
      <ol>
        <li>In Safari, come to this screen, tap “Export everything”, and save the file.</li>
        <li>Tap Share, then “Add to Home Screen”.</li>
        <li>Open Attune from the Home Screen, and import the file on this screen.</li>
      </ol>
    </>
  );
}

function Keeping(): JSX.Element {
  const [state, setState] = useState<'kept' | 'at-risk' | 'refused'>();
  useEffect(() => {
    void isPersistent().then((is) => {
      setState(is ? 'kept' : 'at-risk');
    });
  }, []);
  return (
    <section>
      <h3>Keeping it safe</h3>
      <p role="status">
        {state === 'kept' &&
          'This browser has agreed to keep your conversations until you clear its data.'}
        {state === 'at-risk' &&
          'This browser may clear your conversations when it is short of space, or if you stay away. Export now and then.'}
        {state === 'refused' &&
          'The browser said no, so it may still clear them. It is likelier to agree once Attune is installed from its menu.'}
      </p>
      {state && state !== 'kept' && (
        <button
          className="outlined"
          onClick={() =>
            void askToPersist().then((is) => {
              setState(is ? 'kept' : 'refused');
            })
          }
        >
          Ask it to keep them
        </button>
      )}
      {appleDevice() && <MovingOnIos />}
    </section>
  );
}

export default function Data(): JSX.Element {
  return (
    <>
      <p>
        Attune keeps your conversations in this browser alone. There is no account and no backup.
      </p>
      <Export />
      <Import />
      <Keeping />
      <section>
        <h3>Erase</h3>
        <Dialog label="Erase everything" title="Erase everything?" className="outlined">
          <p>
            This removes every conversation, the listener’s memory, your settings and key, and the
            downloaded models. It can’t be undone, and it can’t take back what a remote model was
            sent.
          </p>
          <button className="solid" onClick={() => void eraseEverything()}>
            Erase it all
          </button>
        </Dialog>
      </section>
    </>
  );
}

/** Which models write the replies on this device: Attune's own, or the paper's. */
import { useRef, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { messageOf } from '../../common/errors';
import type { Progress } from '../../workers/wire';
import { client, modelsStore, noteStatus } from '../chat/models';
import { choosePaper, paperStore } from '../chat/paper';
import { ModelsNotice } from '../chat/views/ModelsNotice';
import { PAPER_CAVEAT } from '../settings/form';

const NOT_KEPT = 'This browser had no room to keep them, so they will download again next time.';

export function WeightSet(): JSX.Element {
  const { isChosen } = useStore(paperStore);
  const isReady = useStore(modelsStore, ({ phase }) => phase === 'ready');
  const [loading, setLoading] = useState<Partial<Progress>>();
  const [problem, setProblem] = useState('');
  const latest = useRef(0);

  /** The choice is made only once the models are here, so that it holds offline. */
  async function choose(isPaper: boolean): Promise<void> {
    const own = ++latest.current;
    const isCurrent = (): boolean => own === latest.current;
    setProblem('');
    setLoading(isPaper ? {} : undefined);
    try {
      const isKept =
        !isPaper ||
        (await client.call({ type: 'load-paper' }, (update) => {
          noteStatus(update);
          if (update.type === 'progress' && isCurrent()) setLoading(update.progress);
        }));
      if (!isCurrent()) return;
      choosePaper(isPaper);
      if (!isKept) setProblem(NOT_KEPT);
    } catch (error) {
      if (!isCurrent()) return;
      setProblem(`The paper’s models could not be loaded. ${messageOf(error)}`);
    }
    setLoading(undefined);
  }

  const isPaper = isChosen || loading !== undefined;
  return (
    <section>
      <h3 id="weight-set">The models on this device</h3>
      <div role="radiogroup" aria-labelledby="weight-set" className="group">
        <label>
          <input
            type="radio"
            name="weight-set"
            checked={!isPaper}
            onChange={() => void choose(false)}
          />
          Attune’s own
        </label>
        <label>
          <input
            type="radio"
            name="weight-set"
            checked={isPaper}
            disabled={!isReady && !isPaper}
            aria-describedby="paper-caveat"
            onChange={() => void choose(true)}
          />
          The paper’s (8&nbsp;MB)
        </label>
      </div>
      <p className="small" id="paper-caveat">
        {PAPER_CAVEAT} The feeling that is shown and the watch for a crisis stay Attune’s own.
      </p>
      {!isReady && <ModelsNotice />}
      {loading && (
        <progress
          aria-label="Loading the paper’s models"
          max={loading.totalBytes ?? 1}
          value={loading.loadedBytes ?? 0}
        />
      )}
      {problem && (
        <p className="notice problem" role="alert">
          {problem}
        </p>
      )}
    </section>
  );
}

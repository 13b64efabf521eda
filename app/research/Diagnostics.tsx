/** Checks and times the models on this device, and gives a report to copy. */
import { useEffect, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { examine, RUNS } from '../../workers/diagnostics/client';
import type { BackendName } from '../../workers/wire';
import { modelsStore } from '../chat/models';
import { ModelsNotice } from '../chat/views/ModelsNotice';
import './diagnostics.css';
import { reportOf, type AllFindings } from './report';
import { Outcome, useOutcome } from '../ui/Outcome';

const BACKENDS: BackendName[] = ['webgpu', 'wasm'];
/** For each backend: the known answers, the warm-up, and the timed runs. */
const STEPS = 2 + RUNS;

function stepsDone(all: AllFindings): number {
  const findings = Object.values(all);
  const { knownAnswers, done = -1 } = findings.at(-1) ?? {};
  return STEPS * Math.max(0, findings.length - 1) + (knownAnswers ? 2 + done : 0);
}

async function copy(report: string): Promise<string> {
  await navigator.clipboard.writeText(report).catch(() => {
    throw new Error('This browser would not copy it. Select the report, and copy it yourself.');
  });
  return 'Copied.';
}

export default function Diagnostics(): JSX.Element {
  const models = useStore(modelsStore);
  const [all, setAll] = useState<AllFindings>();
  const [running, setRunning] = useState<AbortController>();
  const [outcome, attempt] = useOutcome();
  useEffect(() => () => running?.abort(), [running]);

  function start(): void {
    const stop = new AbortController();
    setRunning(stop);
    setAll({});
    attempt('Checking. Keep this tab in front.', async () => {
      for (const backend of BACKENDS) {
        if (stop.signal.aborted) break;
        await examine(backend, stop.signal, (findings) => {
          setAll((before) => ({ ...before, [backend]: findings }));
        });
      }
      setRunning(undefined);
      return stop.signal.aborted ? 'Stopped.' : 'The report is ready.';
    });
  }

  const report = all && reportOf(all, models.phase === 'ready' ? models.status.backend : undefined);
  return (
    <>
      <p className="lead">
        This checks that the models’ arithmetic is right on this device, and times a made-up turn:
        reading a message, and writing a reply of 24 tokens. It can take a minute, and loads a
        second copy of the models. The report holds none of your words, and is sent nowhere.
      </p>
      <ModelsNotice />
      <p className="actions">
        {/* While the models load, a check would fetch them twice and time the download. */}
        <button
          className={all ? 'outlined' : 'solid'}
          disabled={!running && ['loading', 'asking'].includes(models.phase)}
          onClick={() => {
            if (running) running.abort();
            else start();
          }}
        >
          {running ? 'Stop' : all ? 'Check again' : 'Check this device'}
        </button>
        {report && !running && (
          <button
            className="solid"
            onClick={() => {
              attempt('', () => copy(report));
            }}
          >
            Copy the report
          </button>
        )}
      </p>
      <Outcome {...outcome} />
      {running && all && (
        <progress aria-label="The check" max={STEPS * BACKENDS.length} value={stepsDone(all)} />
      )}
      {report && <pre className="report">{report}</pre>}
    </>
  );
}

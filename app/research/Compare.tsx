/** One message, answered side by side by the listener, by the paper's pair and under each prompt. */
import { useEffect, useState, type JSX } from 'react';
import { useStore } from 'zustand';
import { GROUP_NAMES } from '../../common/labels';
import { hostOf, PROMPTS } from '../../common/remote/endpoint';
import { compare, type Answer, type Writer } from './comparison';
import { gateByRules } from '../chat/gate';
import { setting } from '../chat/messages';
import { modelsStore } from '../chat/models';
import { paperStore } from '../chat/paper';
import { remoteStore } from '../chat/remote';
import { MessageForm } from '../chat/views/MessageForm';
import { ModelsNotice } from '../chat/views/ModelsNotice';
import { ReplyText } from '../chat/views/ReplyText';
import WhatWasSent from '../chat/views/WhatWasSent';
import { PAPER_CAVEAT, PROMPT_NAMES } from '../settings/form';

type Answers = Partial<Record<Writer, Answer>>;

const WRITERS: Writer[] = ['gate', 'listener', 'paper', ...PROMPTS];
const NAMES: Record<Writer, string> = {
  gate: 'Fixed wording',
  listener: 'Attune’s own listener',
  paper: 'The paper’s research models',
  ...PROMPT_NAMES,
};

function Card({ writer, answer }: { writer: Writer; answer: Answer }): JSX.Element {
  const { content, source, sent, paper, emotion, failure, isWriting } = answer;
  return (
    <section className="card">
      <h3>{NAMES[writer]}</h3>
      <div
        key={String(isWriting)}
        className={isWriting ? 'reply writing' : 'reply'}
        data-source={source}
        aria-hidden={isWriting}
        inert={isWriting}
      >
        {!failure && <ReplyText content={content} source={source} />}
      </div>
      {failure && <p className="notice problem">{failure}</p>}
      <p className="aside">
        {writer === 'gate' && (
          <span>
            Attune answers this itself, so no model was asked and there is nothing to compare.
          </span>
        )}
        {source === 'script' && writer !== 'gate' && (
          <span>None of its replies could be shown, so this is fixed wording.</span>
        )}
        {emotion && (
          <span>
            Reads as {emotion}
            {writer === 'b' && ', after its opening'}
          </span>
        )}
        {paper && <span>It took your message for {GROUP_NAMES[paper.group].toLowerCase()}</span>}
        {sent && <WhatWasSent sent={sent} />}
      </p>
    </section>
  );
}

export default function Compare(): JSX.Element {
  const { remote, isOn } = useStore(remoteStore);
  const isReady = useStore(modelsStore, ({ phase }) => phase === 'ready');
  const [text, setText] = useState('');
  const [withPaper, setWithPaper] = useState(paperStore.getState().isChosen);
  const [answers, setAnswers] = useState<Answers>({});
  const [running, setRunning] = useState<AbortController>();
  useEffect(() => () => running?.abort(), [running]);

  function start(): void {
    if (running) return;
    const content = text.trim();
    if (!isReady) {
      const guarded = gateByRules([{ role: 'user', content }], { ...setting(), kept: 'in-tab' });
      setAnswers(guarded ? { gate: { ...guarded, isWriting: false } } : {});
      return;
    }
    const stop = new AbortController();
    setRunning(stop);
    setAnswers({});
    void compare(
      content,
      { remote: isOn ? remote : undefined, withPaper },
      stop.signal,
      (writer, answer) => {
        setAnswers((all) => ({ ...all, [writer]: answer }));
      },
    ).finally(() => {
      setRunning(undefined);
    });
  }

  return (
    <>
      <p className="lead">
        See how the listener and each prompt answer one message. Nothing here is saved.{' '}
        {remote && isOn ? (
          `It goes to ${remote.model} at ${hostOf(remote.baseUrl)}, once for each of the four prompts.`
        ) : (
          <>
            The prompts need a remote model: <a href="#remote">turn one on</a>.
          </>
        )}
      </p>
      <label className="field">
        <input
          type="checkbox"
          checked={withPaper}
          onChange={({ target }) => {
            setWithPaper(target.checked);
          }}
        />
        Include the paper’s models (8&nbsp;MB)
      </label>
      {withPaper && <p className="small">{PAPER_CAVEAT}</p>}
      <ModelsNotice />
      <MessageForm
        className="comparer"
        label="Text to compare on"
        text={text}
        onChange={setText}
        onSubmit={start}
      >
        {running && (
          <button
            type="button"
            className="quiet"
            onClick={() => {
              running.abort();
            }}
          >
            Stop
          </button>
        )}
        <button className="solid" aria-disabled={!isReady || running !== undefined}>
          Compare
        </button>
      </MessageForm>
      <div className="cards" aria-live="polite">
        {WRITERS.map(
          (writer) =>
            answers[writer] && <Card key={writer} writer={writer} answer={answers[writer]} />,
        )}
      </div>
    </>
  );
}
